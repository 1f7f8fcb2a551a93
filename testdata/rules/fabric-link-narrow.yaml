# All output here is constructed.
tree: { leaves: 4, spines: 2, hosts: 6, cables: 2 }
cases:
  - name: a host on one lane
    cables: leaf2/3 = 1xHDR
    subject: leaf2/3
    severity: warning
    says: [leaf2 port 3 to cn09 mlx5_0 port 1, 1X HDR, 4X HDR, 25%]
    never_says: [waive]
    expect: finding
  - name: a server
    cables: leaf2/3 = 1xHDR
    servers: cn09
    severity: critical
    expect: finding
  - name: two lanes beside a parallel cable with four
    cables: leaf1/7 = 2xHDR
    says: [another cable between the two switches]
    expect: finding
  - name: one host on two lanes may have a slower card
    cables: leaf1/1 = 2xHDR
    severity: warning
    says: [HDR100]
    expect: finding
  - name: a host without namesakes on two lanes most likely has one
    cables: |
      leaf1/11 -- login mlx5_0/1
      leaf1/11 = 2xHDR
    severity: info
    says: [HDR100]
    expect: finding
  - name: as a server it is worth a look, and no more
    cables: |
      leaf1/11 -- nas mlx5_0/1
      leaf1/11 = 2xHDR
    servers: nas
    severity: warning
    expect: finding
  - name: no card has one lane
    cables: |
      leaf1/11 -- login mlx5_0/1
      leaf1/11 = 1xHDR
    severity: warning
    expect: finding
  - name: narrow and slow at once
    cables: leaf1/1 = 1xEDR
    says: [1X EDR, 4X HDR]
    expect: finding
  - name: both parallel cables on one lane
    cables: |
      leaf1/7 = 1xHDR
      leaf1/8 = 1xHDR
    says: [similar links]
    expect: finding
  - name: a lone link on one lane
    tree: { leaves: 1, spines: 0, hosts: 1, cables: 0 }
    cables: leaf1/1 = 1xHDR
    says: [4X HDR]
    expect: finding
  - name: a server on two lanes, among clients that all have two
    tree: { leaves: 1, spines: 0, hosts: 5, cables: 0 }
    cables: |
      leaf1/1 = 2xHDR
      leaf1/2 = 2xHDR
      leaf1/3 = 2xHDR
      leaf1/4 = 2xHDR
      leaf1/5 = 2xHDR
      leaf1/6 -- oss01 mlx5_0/1
      leaf1/7 -- oss02 mlx5_0/1
      leaf1/7 = 2xHDR
    subject: leaf1/7
    says: [similar hosts]
    expect: finding
  - name: every link of one leaf has two lanes
    cables: |
      leaf1/1 = 2xHDR
      leaf1/2 = 2xHDR
      leaf1/3 = 2xHDR
      leaf1/4 = 2xHDR
      leaf1/5 = 2xHDR
      leaf1/6 = 2xHDR
      leaf1/7 = 2xHDR
      leaf1/8 = 2xHDR
      leaf1/9 = 2xHDR
      leaf1/10 = 2xHDR
    subject: leaf1/1
    expect: finding
  - name: all is well
    expect: not_applicable
  - name: the hosts of one leaf all have two lanes
    cables: |
      leaf1/1 = 2xHDR
      leaf1/2 = 2xHDR
      leaf1/3 = 2xHDR
      leaf1/4 = 2xHDR
      leaf1/5 = 2xHDR
      leaf1/6 = 2xHDR
    expect: not_applicable
  - name: both login nodes have two lanes
    cables: |
      leaf1/11 -- login1 mlx5_0/1
      leaf2/11 -- login2 mlx5_0/1
      leaf1/11 = 2xHDR
      leaf2/11 = 2xHDR
    expect: not_applicable
  - name: two hosts share a splitter cable
    without_tree: true
    outputs:
      - |
        devid=0xd2f0
        Switch 81 "S-0002c90300000100" # "sw1" base port 0 lid 1 lmc 0
        [1] "H-0002c90300000200"[1](2c90300000201) # "cn1 mlx5_0" lid 2 4xHDR
        [3] "H-0002c90300000300"[1](2c90300000301) # "cn2 mlx5_0" lid 3 4xHDR
        [5] "H-0002c90300000400"[1](2c90300000401) # "cn3 mlx5_0" lid 4 2xHDR
        [6] "H-0002c90300000500"[1](2c90300000501) # "cn4 mlx5_0" lid 5 2xHDR
        devid=0x101b
        Ca 1 "H-0002c90300000200" # "cn1 mlx5_0"
        [1](2c90300000201) "S-0002c90300000100"[1] # lid 2 lmc 0 "sw1" lid 1 4xHDR
        devid=0x101b
        Ca 1 "H-0002c90300000300" # "cn2 mlx5_0"
        [1](2c90300000301) "S-0002c90300000100"[3] # lid 3 lmc 0 "sw1" lid 1 4xHDR
        devid=0x101b
        Ca 1 "H-0002c90300000400" # "cn3 mlx5_0"
        [1](2c90300000401) "S-0002c90300000100"[5] # lid 4 lmc 0 "sw1" lid 1 2xHDR
        devid=0x101b
        Ca 1 "H-0002c90300000500" # "cn4 mlx5_0"
        [1](2c90300000501) "S-0002c90300000100"[6] # lid 5 lmc 0 "sw1" lid 1 2xHDR
    expect: not_applicable
  - name: iblinkinfo's hint at twelve lanes
    without_tree: true
    outputs:
      - |
        Switch: 0x0002c90300000100 sw1:
        1 1[  ] ==( 4X 53.125 Gbps Active/  LinkUp)==> 2 1[  ] "cn1 mlx5_0" (Could be 12X )
        CA: cn1 mlx5_0:
        0x0002c90300000201 2 1[  ] ==( 4X 53.125 Gbps Active/  LinkUp)==> 1 1[  ] "sw1" (Could be 12X )
    expect: not_applicable
  - name: a lane of XDR may be a plane
    cables: leaf1/1 = 1xXDR
    says: [planes]
    expect: unknown
  - name: no topology
    without_tree: true
    expect: unknown
