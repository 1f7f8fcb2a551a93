id: fabric-module-out-of-range
for: fabric
title: A transceiver's reading is outside its own limits
severity: warning
adjust:
  - { severity: info, when: port_reading.module.is_only_dark }
tags: [fabric, link, cable]
each: port_reading
applies: port_reading.module.has_limits
when: port_reading.module.out_of_range != ""
summary: The transceiver at {{ port_reading.label }} reports {{ port_reading.module.out_of_range }}
why: >-
  {% if port_reading.module.is_only_dark %}A lane without light is dead or not in use. A module in low-power mode may show the same.
  {% else %}Outside its limits a module makes bit errors, and then drops the link.{% endif %}
fix:
  advice: >-
    {% if port_reading.module.is_only_dark %}If the link is up at its full width, nothing needs doing. Otherwise see that the other end is on.{% endif %}
    {% if port_reading.module.has_bad_temperature %}Check the airflow: the fans, missing blanks, and cables in front of the outlet. If the modules beside it read normal, replace this one.{% endif %}
    {% if port_reading.module.has_bad_transmitter %}Reseat this module, and replace it if the reading stays.{% endif %}
    {% if port_reading.module.has_weak_light %}Clean and reseat the fibre at both ends, and look for a sharp bend. Then replace the cable, and then the other end's transceiver.{% endif %}
    {% if port_reading.module.has_strong_light %}Check that both ends have the same kind of transceiver. One made for long distances needs an attenuator on a short fibre.{% endif %}
  takes_effect: maintenance
basis: judgement
