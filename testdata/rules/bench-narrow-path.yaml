base: connectx7
cases:
  - name: a slow uplink on the way back
    results: &perftest "#bytes #iterations BW peak[Gb/sec] BW average[Gb/sec] MsgRate[Mpps]\n65536 1000 96.00 96.00 0.183"
    tree: &tree { leaves: 2, spines: 1, hosts: 1, cables: 2 }
    cables: leaf2/3 = 4xEDR
    outputs: &routes
      - |
        Unicast lids [0x0-0x5] of switch Lid 1 guid 0x0002c90300000100 (spine1):
        0x0004 001
        0x0005 003
        2 valid lids dumped
        Unicast lids [0x0-0x5] of switch Lid 2 guid 0x0002c90300000200 (leaf1):
        0x0004 001
        0x0005 002
        2 valid lids dumped
        Unicast lids [0x0-0x5] of switch Lid 3 guid 0x0002c90300000300 (leaf2):
        0x0004 003
        0x0005 001
        2 valid lids dumped
    path: [cn01, cn02]
    expect: finding
    severity: warning
    says: [at most 100 Gb/s, leaf2 port 3 to spine1 port 4 runs at 4X EDR]
  - { name: a slow uplink that the routes avoid, results: *perftest, tree: *tree, cables: leaf1/3 = 4xEDR, outputs: *routes, path: [cn01, cn02], expect: pass }
  - { name: a host with an older card, results: *perftest, tree: *tree, cables: leaf2/1 = 4xEDR, path: [cn01, cn02], expect: finding, severity: info }
  - { name: no routes, results: *perftest, tree: *tree, path: [cn01, cn02], expect: unknown }
  - { name: no path, results: *perftest, expect: not_applicable }
