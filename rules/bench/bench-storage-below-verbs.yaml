id: bench-storage-below-verbs
title: A storage test is well below verbs
severity: info
adjust:
  - severity: warning
    when:
      - ladder.storage_is_direct
      - ladder.storage_block_bytes >= 65536
      - not ladder.storage_shows_depth or ladder.storage_depth >= thresholds.least_depth
tags: [benchmark]
each: ladder
# With fewer requests in flight than least_depth, the test is blamed and not the storage. The ladder's sentence reads it too.
thresholds: { least_percent: 70, least_depth: 4 }
applies:
  - ladder.has_storage
  # Storage is not blamed where it keeps up with a slow network or slow disks.
  - >-
    (ladder.storage_shows_depth and ladder.storage_depth < thresholds.least_depth) or not (
    (ladder.network.is_measured and ladder.network.percent_of_verbs < thresholds.least_percent and ladder.network.storage_percent >= thresholds.least_percent) or
    (ladder.disks.is_measured and ladder.disks.percent_of_verbs < thresholds.least_percent and ladder.disks.storage_percent >= thresholds.least_percent))
when: ladder.storage_percent < thresholds.least_percent
summary: >-
  {% if not ladder.storage_shows_depth or ladder.storage_depth >= thresholds.least_depth %}Storage over {{ ladder.name }} reaches {{ ladder.storage_percent }}% of what verbs do{% else %}The
  storage test{% if ladder.name != "results" %} over {{ ladder.name }}{% endif %} cannot show the storage's limit:
  it kept only {{ ladder.storage_depth }} request{% if ladder.storage_depth != 1 %}s{% endif %} in flight{% endif %}
why: >-
  {% if not ladder.storage_shows_depth or ladder.storage_depth >= thresholds.least_depth %}That suggests a loss above the fabric, in the protocol, the target or its disks.
  But the two tests differ in size{% if ladder.storage_is_direct is not known or not ladder.storage_is_direct %} and perhaps in buffering{% endif %}, so it is no proof.{% else %}It
  reaches {{ ladder.storage_percent }}% of what verbs do. With so few requests the link waits for each answer, so the test measures latency and not bandwidth.{% endif %}
fix:
  advice: >-
    {% if not ladder.storage_shows_depth or ladder.storage_depth >= thresholds.least_depth %}Repeat with direct I/O and large blocks, and watch the target's CPUs meanwhile; one at 100% is the limit.
    For FILE name a large file or a disk on that storage, which is only read.{% else %}Run
    the storage test again with more requests in flight, as with fio's --ioengine=libaio --direct=1 --iodepth={{ [32, thresholds.least_depth] | max }}.{% endif %}
  actions:
    - measure: fio --name=direct --filename=FILE --readonly --rw=read --direct=1 --bs=1M --ioengine=libaio --iodepth={{ [32, thresholds.least_depth] | max }} --runtime=30 --time_based
      when: not ladder.storage_shows_depth or ladder.storage_depth >= thresholds.least_depth
basis: judgement
