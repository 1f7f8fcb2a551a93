id: fabric-lost-switch
title: A switch of the baseline is gone
for: fabric
severity: warning
tags: [fabric]
each: lost_switch
when: lost_switch.count > 0
adjust:
  - { severity: critical, when: lost_switch.servers != "" }
summary: >-
  {% if lost_switch.count == 1 %}The switch {{ lost_switch.name }} is{% else %}{{ lost_switch.count }} switches, {{ lost_switch.name }}, are{% endif %}
  gone since the baseline, with {{ lost_switch.link_count }} link{% if lost_switch.link_count > 1 %}s{% endif %} to other switches
  {%- if lost_switch.hosts != "" %} and the links of {{ lost_switch.hosts }}{% endif %}
why: >-
  A switch that is off, or has lost every link to the others, does not show in a scan.
  {% if lost_switch.servers != "" %}Storage is affected: it had links to {{ lost_switch.servers }}.
  {%- elif lost_switch.hosts != "" %}Its hosts are cut off, unless they have another port.
  {%- else %}Any traffic that it carried now crowds onto the remaining links.{% endif %}
fix:
  advice: >-
    Check its power and status lights, and then the cables that led to it from {{ lost_switch.reached_by }}.
    If it was taken out on purpose, save a new baseline.
basis: judgement
