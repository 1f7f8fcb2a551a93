id: srp-request-size-changed
title: The same SRP configuration allows other requests than in the baseline
severity: info
tags: [srp, baseline]
each: change
applies: change.fact == "srp_host.request_kib"
when: change.is_unasked
summary: "The largest request of the SRP {{ change.subject }} went from {{ change.old }} to {{ change.new }} without an edit"
why: >-
  The same configuration{% if change.configuration %} ({{ change.configuration }}){% endif %}
  now allows requests of {{ change.new }} where it allowed {{ change.old }}.
fix:
  # max_sect counts sectors of 512 bytes.
  advice: That need not be the cause of any fault; as a trial, set max_sect={{ 2 * change.old_number }} on one path and log in again.
  takes_effect: reconnect
basis: source
