id: fabric-spine-absent
title: All leaves have unlinked ports where a spine belongs
for: fabric
severity: info
tags: [fabric]
each: absent_spine
when: absent_spine.present < absent_spine.usual
adjust:
  - { severity: warning, when: absent_spine.skipped_names != "" }
summary: >-
  {% if absent_spine.skipped_names != "" %}{{ absent_spine.skipped_names }} seems to be absent{% else %}A spine may be absent{% endif %}:
  {{ absent_spine.leaves }} have no link at {{ absent_spine.ports }}, which leaves each with {{ absent_spine.present }} of {{ absent_spine.usual }} uplinks
why: >-
  A switch that is off does not show in a scan, but it leaves the same ports unlinked on all of its neighbours.
  Ports that are kept for a later spine look the same.
fix:
  advice: >-
    See whether {{ absent_spine.name }} has a cable at {{ absent_spine.ports }}. If so, follow it, and check that switch's power and status lights.
    An earlier scan, given with --baseline, names a lost switch for certain.
basis: judgement
