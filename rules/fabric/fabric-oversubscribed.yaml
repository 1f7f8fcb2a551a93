id: fabric-oversubscribed
title: A leaf has far less uplink for each host than its twins
for: fabric
severity: info
tags: [fabric]
each: leaf
thresholds:
  times_twins: 1.5
  # Real designs reach 2.4:1.
  warning_ratio: 3
when:
  - leaf.design_ratio > 1
  - leaf.design_ratio > thresholds.times_twins * leaf.twins_ratio
adjust:
  - { severity: warning, when: leaf.design_ratio > thresholds.warning_ratio }
summary: >-
  {{ leaf.name }} is oversubscribed {{ leaf.ratio }}:1, where its twins are at {{ leaf.twins_ratio }}:1:
  {{ leaf.host_links }} host link{% if leaf.host_links > 1 %}s{% endif %} on {{ leaf.uplinks }} uplink{% if leaf.uplinks > 1 %}s{% endif %}
why: >-
  When its hosts all talk to other leaves, each gets less than a host elsewhere does.
  {%- if leaf.uplinks == 1 %} If its one uplink fails, they are cut off.{% endif %}
  Hosts that are switched off are not counted, which can make the twins look better than they are.
fix:
  advice: If these hosts need their full rate at the same time, as storage servers do, add uplinks evenly over the spines, or move hosts to an emptier leaf.
  takes_effect: maintenance
basis: judgement
