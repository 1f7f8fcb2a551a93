id: fabric-module-fault
for: fabric
title: A transceiver has set a fault flag
severity: warning
adjust:
  # A module keeps a flag until it is read, and a link that is up has a signal now.
  - { severity: info, when: port_reading.is_up and not port_reading.module.has_failed }
tags: [fabric, link, cable]
each: port_reading
applies: port_reading.module.has_failed or port_reading.module.out_of_range == ""
when: port_reading.module.flags != ""
summary: The transceiver at {{ port_reading.label }} reports {{ port_reading.module.flags }}
why: A module keeps such a flag until it is read, so it may be left from the last time that the link was down.
fix:
  advice: >-
    Read the module again. If the flag is still set,
    {% if port_reading.module.has_failed %}reseat this module, and then replace it.
    {% else %}clean and reseat the cable at both ends, and then swap it.{% endif %}
  takes_effect: maintenance
basis: judgement
