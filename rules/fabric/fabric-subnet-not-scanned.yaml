id: fabric-subnet-not-scanned
for: fabric
title: The host has ports on subnets that were not scanned
severity: info
tags: [fabric, scan]
applies: scan_had_other_ports
when: unscanned_port | length > 0
summary: "The scan did not reach {{ unscanned_port | join(', ') }} of the host that it ran on"
why: A scan sees only the subnet of one port, so this report says nothing about the others.
fix:
  advice: Scan again with `--port {{ unscanned_port | first }}`, and likewise for each other subnet.
basis: source
