id: fabric-loopback-cable
title: A switch is cabled to itself
for: fabric
severity: info
tags: [fabric]
each: loopback
when: loopback.cables | length > 0
summary: "{{ loopback.name }} is cabled to itself: {{ loopback.cables | join(', ') }}"
why: No route uses such a cable, so it does no harm. It may be left from a test, or be an uplink that was plugged into the wrong switch.
fix:
  advice: If it was meant for another switch, move one end there.
basis: judgement
