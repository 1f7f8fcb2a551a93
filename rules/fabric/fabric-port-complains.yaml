id: fabric-port-complains
for: fabric
title: A port's firmware reports a problem with a link that is up
severity: warning
tags: [fabric, link, cable]
each: port_reading
when: port_reading.complaint != ""
summary: The firmware of {{ port_reading.label }} says "{{ port_reading.complaint }}"
why: The firmware watches the link and the module, and mlxlink shows what it finds under Troubleshooting Info.
fix:
  advice: >-
    Run `mlxlink -m -c` at both ends, to see the error rates and the modules. For a poor signal, clean and reseat the cable, and then swap it.
  takes_effect: maintenance
basis: source
references: [mstflint mlxlink/modules/mlxlink_commander.cpp]
