# All output here is constructed.
tree: { leaves: 4, spines: 2, hosts: 6, cables: 2 }
cases:
  - name: all hosts of one leaf
    cables: |
      leaf1/1 = 4xEDR
      leaf1/2 = 4xEDR
      leaf1/3 = 4xEDR
      leaf1/4 = 4xEDR
      leaf1/5 = 4xEDR
      leaf1/6 = 4xEDR
    subject: leaf1
    says: ["6 links from leaf1 to cn[01-06] run at 4X EDR, while others run at 4X HDR"]
    expect: finding
  - name: every link could be faster
    without_tree: true
    outputs:
      - |
        Switch: 0x0002c90300000100 sw1:
        1 1[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==> 2 1[  ] "cn1 mlx5_0" (Could be 53.125 Gbps )
        1 2[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==> 3 1[  ] "cn2 mlx5_0" (Could be 53.125 Gbps )
        CA: cn1 mlx5_0:
        0x0002c90300000201 2 1[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==> 1 1[  ] "sw1" (Could be 53.125 Gbps )
        CA: cn2 mlx5_0:
        0x0002c90300000301 3 1[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==> 1 2[  ] "sw1" (Could be 53.125 Gbps )
    says: [their ends support 4X HDR]
    expect: finding
  - name: split ports are no news
    cables: |
      leaf1/1 = 2xHDR
      leaf1/2 = 2xHDR
      leaf1/3 = 2xHDR
      leaf1/4 = 2xHDR
      leaf1/5 = 2xHDR
      leaf1/6 = 2xHDR
    expect: not_applicable
  - name: one slow link is a fault
    cables: leaf1/1 = 4xEDR
    expect: not_applicable
  - name: no topology
    without_tree: true
    expect: unknown
