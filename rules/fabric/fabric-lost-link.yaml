id: fabric-lost-link
title: A link of the baseline is gone
for: fabric
severity: warning
tags: [fabric]
each: lost_link
when: lost_link.near != ""
summary: The link between {{ lost_link.near }} and {{ lost_link.far }} is gone since the baseline
why: >-
  {% if lost_link.is_to_host %}The host is still there by another port, so it was not switched off. It has lost bandwidth and a spare path
  {%- if lost_link.is_to_server %}, and it is a storage server{% endif %}.
  {%- else %}Both switches are still there, and their traffic now crowds onto fewer links.{% endif %}
fix:
  advice: >-
    {% if lost_link.is_to_host %}See with `ibstat` that the host still has the card. {% endif -%}
    Reseat both ends of the cable, and replace it if the link stays down. If it was taken out on purpose, save a new baseline.
basis: judgement
