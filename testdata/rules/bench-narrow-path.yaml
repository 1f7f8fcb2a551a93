base: connectx7
cases:
  - name: a slow uplink on the way back
    results: &perftest "#bytes #iterations BW peak[Gb/sec] BW average[Gb/sec] MsgRate[Mpps]\n65536 1000 96.00 96.00 0.183"
    tree: &tree { leaves: 2, spines: 1, hosts: 1, cables: 2 }
    cables: leaf2/3 = 4xEDR
    outputs: &routes
      - &tables |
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
  - name: an uplink that is no slower than the older host
    results: *perftest
    tree: *tree
    cables: |
      leaf1/2 = 4xEDR
      leaf2/1 = 4xEDR
    outputs: *routes
    path: [cn01, cn02]
    expect: finding
    severity: info
    says: [leaf2 port 1 to cn02]
  - name: the test got more than the path carries
    results: *perftest
    tree: *tree
    cables: leaf2/3 = 1xHDR
    outputs: *routes
    path: [cn01, cn02]
    expect: finding
    says: [not of the same time]
  - name: adaptive routing may avoid the slow uplink
    results: *perftest
    tree: *tree
    cables: leaf2/3 = 4xEDR
    outputs:
      - *tables
      - |
        Dec 29 08:49:09 435439 [1A2B3C40] 0x02 -> osm_ucast_mgr_process: ar_updn tables configured on all switches
    path: [cn01, cn02]
    expect: unknown
    says: [routing is adaptive]
