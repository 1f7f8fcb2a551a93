id: bench-storage-weak-test
title: A storage test kept too few requests in flight to show the storage's limit
severity: info
tags: [benchmark]
each: ladder
thresholds: { least_percent: 70, least_depth: 4 }
applies: [ladder.has_storage, ladder.storage_shows_depth]
when:
  - ladder.storage_percent < thresholds.least_percent
  - ladder.storage_depth < thresholds.least_depth
summary: >-
  The storage test{% if ladder.name != "results" %} over {{ ladder.name }}{% endif %} cannot show the storage's limit:
  it kept only {{ ladder.storage_depth }} request{% if ladder.storage_depth != 1 %}s{% endif %} in flight
why: It reaches {{ ladder.storage_percent }}% of what verbs do. With so few requests the link waits for each answer, so the test measures latency and not bandwidth.
fix:
  advice: Run the storage test again with more requests in flight, as with fio's --ioengine=libaio --direct=1 --iodepth=32.
basis: judgement
