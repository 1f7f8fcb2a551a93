id: fabric-servers-share-link
title: The routes put the traffic of several servers on one link, while others are free
for: fabric
severity: warning
tags: [fabric, storage]
each: shared_link
thresholds: { least_slowdown: 2 }
applies: not routing_is_adaptive
when:
  - shared_link.receiver_count > 1
  - shared_link.slowdown >= thresholds.least_slowdown
adjust:
  - { severity: info, when: shared_link.has_lmc }
  # Among many ports, some two meet by chance.
  - severity: info
    when: shared_link.receiver_count < 3 and (shared_link.server_count > 4 or shared_link.direction == "reads")
summary: >-
  {% if shared_link.direction == "writes" %}Writes to {{ shared_link.receivers }}
  {% else %}Reads by {{ shared_link.receivers }} from the servers on {{ shared_link.switch }}{% endif %}
  share one link, {{ shared_link.link }}
why: >-
  {{ shared_link.switch }} has {{ shared_link.link_count }} links that lead as directly, so none need carry more than
  {{ shared_link.even_count }} of the {% if shared_link.direction == "writes" %}servers{% else %}clients{% endif %}. Striped
  {{ shared_link.direction }} through this switch can reach only {{ shared_link.gbps | int }} Gb/s, where {{ shared_link.even_gbps | int }} is possible.
  {% if shared_link.alike_count > 0 %}It is the same at {{ shared_link.alike }}.{% endif %}
  Routing engines even out the number of destinations on each link, and do not know which of them carry storage traffic.
  {% if shared_link.has_lmc %}These ports have several LIDs (LMC), and traffic to the others may take other links.{% endif %}
  {% if shared_link.engine == "" %}With adaptive routing this does not hold; add OpenSM's log to tell.{% endif %}
fix:
  advice: >-
    {% if shared_link.engine != "ftree" %}If OpenSM routes with minhop or updn, list the
    {% if shared_link.direction == "writes" %}servers'{% else %}clients'{% endif %} port GUIDs, one a line, in the file that
    guid_routing_order_file names, and restart it at a quiet time, since most routes change. ftree ignores that file.
    With any engine, you can{% else %}ftree picks the link by a host's place among its leaf's hosts, so{% endif %}
    move these hosts' cables so that their ports count on: the first host port of one leaf, the second of the same or the next leaf, and so on.
    Each host is offline while its cable moves. Then run dump_fts and this check again.
  takes_effect: maintenance
basis: measured
