id: fabric-counters-incomplete
for: fabric
title: ibqueryerrors has not read every port
severity: warning
tags: [fabric, scan]
# Counters are read by LID, so without a subnet manager every query fails.
applies: not counter_readings.lacks_lids
when: counter_readings.has_flaw
summary: "{{ counter_readings.flaw }}"
why: >-
  It lists only ports with errors, so a port that it has not read looks like a clean one. The errors of the ports that it leaves
  out are unknown.
fix:
  advice: >-
    Run "ibqueryerrors --report-port" again, and keep all that it prints, with its standard error. That names each node that does
    not answer. If none answers, see whether a subnet manager runs.
basis: source
