id: fabric-bit-errors
for: fabric
title: A port receives too many bit errors that cannot be corrected
severity: warning
adjust:
  # A few errors while a link comes up weigh heavily in a short count.
  - severity: info
    when: port_reading.minutes_since_clear < thresholds.short_minutes and port_reading.errors.ratio <= thresholds.general_critical
  - severity: critical
    when: port_reading.errors.ratio > thresholds.general_critical
  - severity: critical
    when: port_reading.error_standard != "general" and port_reading.errors.ratio > thresholds.critical
tags: [fabric, link, cable]
each: port_reading
thresholds:
  limit: 1.0e-14
  critical: 1.0e-12
  long_limit: 1.0e-15
  general_limit: 1.0e-12
  general_critical: 1.0e-10
  short_minutes: 12
  long_minutes: 125
when: >-
  port_reading.errors.ratio > thresholds.general_limit
  or (port_reading.error_standard != "general" and port_reading.errors.ratio > thresholds.limit
  and port_reading.minutes_since_clear >= thresholds.short_minutes)
  or (port_reading.error_standard == "hdr" and port_reading.errors.ratio > thresholds.long_limit
  and port_reading.minutes_since_clear >= thresholds.long_minutes)
supersedes: [fabric-raw-bit-errors, fabric-port-complains]
summary: >-
  The bit error rate at {{ port_reading.label }} is {{ port_reading.errors.text }} after correction
  {%- if port_reading.minutes_since_clear is known %}, averaged over {{ port_reading.minutes_since_clear | round | int }} minutes{% endif %}
why: >-
  Each such error costs a packet, which must be sent again. The errors are in what this port receives, so the cause is the other end's
  transmitter, the cable or this port's receiver.
fix:
  advice: >-
    The rate is an average since the counters were cleared, so run `mlxlink -c` again in a quarter of an hour. If the count of errors still
    rises, clean and reseat the cable at both ends, then swap it, and then try another port.
  takes_effect: maintenance
basis: judgement
