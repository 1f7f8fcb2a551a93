id: fabric-no-subnet-manager
for: fabric
title: No subnet manager has set up the fabric
severity: critical
tags: [fabric]
each: subnet
when: subnet.is_unmanaged
summary: >-
  No subnet manager has set up {% if subnet.name == "fabric" %}the fabric{% else %}the subnet of {{ subnet.name }}{% endif %}: its links are up,
  but none is active
why: >-
  A port carries data only after a subnet manager has given it a LID and made it active. Either no manager runs on this subnet, or it cannot
  finish its sweep, as when two nodes have one GUID.
fix:
  advice: >-
    Look at the manager on the host or switch that should run it; for OpenSM, with `systemctl status opensm` and in its log. Start it if it is
    stopped. One OpenSM serves one port, so each subnet needs its own.
  takes_effect: live
basis: measured
