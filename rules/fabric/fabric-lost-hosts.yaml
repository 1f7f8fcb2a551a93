id: fabric-lost-hosts
title: Hosts of the baseline are gone
for: fabric
severity: info
tags: [fabric]
each: lost_hosts
when: lost_hosts.count > 0
adjust:
  - { severity: critical, when: lost_hosts.are_servers }
summary: >-
  {% if lost_hosts.count == 1 %}The {% if lost_hosts.are_servers %}server{% else %}host{% endif %} {{ lost_hosts.name }} is
  {%- else %}{{ lost_hosts.count }} {% if lost_hosts.are_servers %}servers{% else %}hosts{% endif %}, {{ lost_hosts.name }}, are{% endif %}
  gone since the baseline, from {{ lost_hosts.ports }}
why: >-
  {% if lost_hosts.are_servers %}No client can reach a server without a link. {% endif -%}
  A host that is switched off or rebooting looks the same as one whose cable or card has failed.
fix:
  advice: If such a host is running, run `advisor check` on it, and check its cable.
basis: judgement
