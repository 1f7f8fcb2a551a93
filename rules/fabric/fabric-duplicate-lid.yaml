id: fabric-duplicate-lid
for: fabric
title: Two ports of one subnet have the same LID
severity: critical
tags: [fabric]
each: duplicate_lid
when: duplicate_lid.lid > 0
summary: >-
  {{ duplicate_lid.ports }} both have LID {{ duplicate_lid.lid }}
  {%- if duplicate_lid.others == 1 %}, and one more pair of ports shares a LID
  {%- elif duplicate_lid.others > 1 %}, and {{ duplicate_lid.others }} more pairs of ports share a LID{% endif %}
why: >-
  Switches forward by LID, so only one of the two gets its packets. It happens when two subnets are cabled together, when two managers both act as
  master, or when a port brings an old LID and no manager sweeps.
fix:
  advice: >-
    List the managers with `saquery -s`, and ask each for its state with `sminfo LID`. There must be one master. If there is, make it sweep again:
    for OpenSM, send it SIGHUP. A port that gets a new LID loses its connections.
  takes_effect: live
basis: measured
