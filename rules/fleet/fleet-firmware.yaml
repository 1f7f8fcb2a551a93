id: fleet-firmware
title: Cards of one board run different firmware
severity: info
tags: [fleet, hca]
each: hca
where:
  hca.is_software: false
  hca.is_virtual_function: false
  hca.has_board_id: true
within: [hca.board_id]
same: hca.firmware
summary: cards of one board run different firmware
why: Like cards with different firmware can behave differently, which makes faults harder to place.
fix:
  advice: Bring them to the version that your vendor qualifies.
  takes_effect: reboot
basis: judgement
