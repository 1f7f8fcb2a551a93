id: fabric-discard-total
for: fabric
title: A port has discarded far more packets than the others
severity: info
tags: [fabric, link]
each: discard_total
thresholds: { least_packets: 1000, times_usual: 10, most_links: 10 }
applies:
  - discard_total.rank <= thresholds.most_links
  # A port discards what comes for it while its link is down.
  - not discard_total.is_down
  - not discard_total.has_bounced
when:
  - discard_total.count >= thresholds.least_packets
  - discard_total.count >= thresholds.times_usual * discard_total.usual
summary: >-
  {{ discard_total.port }} has discarded {{ discard_total.count }} packets{% if discard_total.peer != "" %} on their way to {{ discard_total.peer }}{% endif %}, at an unknown time
why: >-
  The total is of unknown age.
  {% if discard_total.rise is not known %}It does not show that this still happens.
  {% elif discard_total.rise == 0 %}It did not rise {{ discard_total.period }}.
  {% else %}It rose by {{ discard_total.rise }} {{ discard_total.period }}.{% endif %}
  {% if discard_total.cause is not known %}A port discards a packet while its link is down, when the packet is larger than the link's MTU, or when the receiver gives no credit for too long.
  {% if discard_total.link_downs > 0 %}This link has been down, which may explain them all.{% endif %}
  {% elif discard_total.cause == "mtu" %}Most were larger than the link's MTU.
  {% elif discard_total.cause == "port_down" %}Most came while the port was not active.
  {% else %}Most had waited too long for credit from the receiver.{% endif %}
  Discards are no sign of a bad cable.
  {% if discard_total.rank == thresholds.most_links %}Links with lower totals are not reported.{% endif %}
fix:
  advice: >-
    Save "date; ibqueryerrors --report-port" now and after some minutes of load, and give both files. If the count rises, look for
    a stalled receiver behind this port.
basis: judgement
