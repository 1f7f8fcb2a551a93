# All output here is constructed.
tree: { leaves: 4, spines: 2, hosts: 6, cables: 2 }
cases:
  - name: an uplink beside a faster one
    cables: leaf3/7 = 4xEDR
    severity: warning
    says: [leaf3 port 7, spine1 port 5, 4X EDR, another cable between the two switches runs at 4X HDR]
    expect: finding
  - name: the only cable of its pair
    tree: { leaves: 2, spines: 2, hosts: 2, cables: 1 }
    cables: leaf1/3 = 4xEDR
    says: [similar links]
    expect: finding
  - name: a server
    cables: leaf1/1 = 4xFDR
    servers: cn01
    severity: critical
    expect: finding
  - name: a host without namesakes at half the speed most likely has a slower card
    cables: |
      leaf1/11 -- login mlx5_0/1
      leaf1/11 = 4xEDR
    severity: info
    expect: finding
  - name: unless its PortInfo supports more
    cables: |
      leaf1/11 -- login mlx5_0/1
      leaf1/11 = 4xEDR
    outputs:
      - |
        # Port info: Lid 31 port 1
        LinkWidthEnabled:................1X or 4X
        LinkWidthSupported:..............1X or 4X or 2X
        LinkSpeedExtSupported:...........14.0625 Gbps or 25.78125 Gbps or 53.125 Gbps
        LinkSpeedExtEnabled:.............14.0625 Gbps or 25.78125 Gbps or 53.125 Gbps
    severity: warning
    never_says: [slower model]
    expect: finding
  - name: enabled speeds that lack the active one are not the cause
    cables: |
      leaf1/11 -- login mlx5_0/1
      leaf1/11 = 4xEDR
    outputs:
      - |
        # Port info: Lid 31 port 1
        LinkWidthEnabled:................1X or 4X
        LinkWidthSupported:..............1X or 4X or 2X
        LinkSpeedExtSupported:...........14.0625 Gbps or 25.78125 Gbps or 53.125 Gbps
        LinkSpeedExtEnabled:.............14.0625 Gbps
    expect: finding
  - name: no model of a card is that much slower
    cables: |
      leaf1/11 -- login mlx5_0/1
      leaf1/11 = 4xQDR
    severity: warning
    expect: finding
  - name: every link of one leaf
    cables: |
      leaf1/1 = 4xEDR
      leaf1/2 = 4xEDR
      leaf1/3 = 4xEDR
      leaf1/4 = 4xEDR
      leaf1/5 = 4xEDR
      leaf1/6 = 4xEDR
      leaf1/7 = 4xEDR
      leaf1/8 = 4xEDR
      leaf1/9 = 4xEDR
      leaf1/10 = 4xEDR
    subject: leaf1/1
    expect: finding
  - name: a host among others, without device ids
    without_tree: true
    outputs:
      - |
        SW 1 1 0x0002c90300000100 4x QDR - CA 2 1 0x0002c90300000201 ( 'sw1' - 'a mlx5_0' )
        SW 1 2 0x0002c90300000100 4x DDR - CA 3 1 0x0002c90300000301 ( 'sw1' - 'b mlx5_0' )
        SW 1 3 0x0002c90300000100 4x QDR - CA 4 1 0x0002c90300000401 ( 'sw1' - 'c mlx5_0' )
    subject: sw1/2
    says: [similar links of sw1, older or slower model]
    expect: finding
  - name: a lone new card at SDR
    without_tree: true
    outputs:
      - |
        devid=0xc738
        Switch 12 "S-0002c90300000100" # "sw1" base port 0 lid 1 lmc 0
        [1] "H-0002c90300000200"[1](2c90300000201) # "cn1 mlx5_0" lid 2 4xSDR
        devid=0x1017
        Ca 1 "H-0002c90300000200" # "cn1 mlx5_0"
        [1](2c90300000201) "S-0002c90300000100"[1] # lid 2 lmc 0 "sw1" lid 1 4xSDR
    says: [can do up to 4X FDR]
    expect: finding
  - name: iblinkinfo knows that it could be faster
    without_tree: true
    outputs:
      - |
        Switch: 0x0002c90300000100 sw1:
        1 1[  ] ==( 4X 14.0625 Gbps Active/  LinkUp)==> 2 1[  ] "cn1 mlx5_0" ( )
        1 2[  ] ==( 4X 14.0625 Gbps Active/  LinkUp)==> 3 1[  ] "cn2 mlx5_0" ( )
        1 3[  ] ==( 4X 14.0625 Gbps Active/  LinkUp)==> 4 1[  ] "cn3 mlx5_0" (Could be 25.78125 Gbps )
        CA: cn1 mlx5_0:
        0x0002c90300000201 2 1[  ] ==( 4X 14.0625 Gbps Active/  LinkUp)==> 1 1[  ] "sw1" ( )
        CA: cn2 mlx5_0:
        0x0002c90300000301 3 1[  ] ==( 4X 14.0625 Gbps Active/  LinkUp)==> 1 2[  ] "sw1" ( )
        CA: cn3 mlx5_0:
        0x0002c90300000401 4 1[  ] ==( 4X 14.0625 Gbps Active/  LinkUp)==> 1 3[  ] "sw1" (Could be 25.78125 Gbps )
    subject: sw1/3
    says: [both ends support 4X EDR]
    never_says: [slower model]
    expect: finding
  - name: PortInfo of both ends allows more
    tree: { leaves: 1, spines: 0, hosts: 1, cables: 0 }
    cables: leaf1/1 = 4xEDR
    outputs:
      - |
        # Port info: Lid 1 port 1
        Mkey:............................0x00000000feedf00d
        LinkWidthEnabled:................1X or 4X
        LinkWidthSupported:..............1X or 4X or 2X
        LinkSpeedSupported:..............2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedEnabled:................2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedExtSupported:...........14.0625 Gbps or 25.78125 Gbps or 53.125 Gbps
        LinkSpeedExtEnabled:.............14.0625 Gbps or 25.78125 Gbps or 53.125 Gbps
      - |
        # Port info: Lid 2 port 0
        Mkey:............................0x00000000feedf00d
        LinkWidthEnabled:................1X or 4X
        LinkWidthSupported:..............1X or 4X or 2X
        LinkSpeedSupported:..............2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedEnabled:................2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedExtSupported:...........14.0625 Gbps or 25.78125 Gbps or 53.125 Gbps
        LinkSpeedExtEnabled:.............14.0625 Gbps or 25.78125 Gbps or 53.125 Gbps
    says: [both ends support 4X HDR]
    never_says: [feedf00d]
    expect: finding
  - name: a narrow link is not reported twice
    cables: leaf1/1 = 1xEDR
    expect: not_applicable
  - name: two lanes of NDR carry as much as four of HDR
    cables: |
      leaf1/1 = 2xNDR
      leaf1/2 = 2xNDR
      leaf1/3 = 2xNDR
      leaf1/4 = 2xNDR
      leaf1/5 = 2xNDR
    expect: not_applicable
  - name: all hosts at one rate, and the uplinks at another
    tree: { leaves: 2, spines: 1, hosts: 2, cables: 1 }
    cables: |
      leaf1/1 = 4xFDR
      leaf1/2 = 4xFDR
      leaf2/1 = 4xFDR
      leaf2/2 = 4xFDR
    expect: not_applicable
  - name: a host at the usual rate is not blamed for its one namesake's fault
    tree: { leaves: 1, spines: 0, hosts: 2, cables: 0 }
    cables: |
      leaf1/5 -- oss01 mlx5_0/1
      leaf1/6 -- oss02 mlx5_0/1
      leaf1/1 = 4xFDR
      leaf1/2 = 4xFDR
      leaf1/5 = 4xFDR
      leaf1/6 = 4xQDR
    says: [oss02]
    never_says: [port 5]
    expect: finding
  - name: an older card, by its device id
    without_tree: true
    outputs:
      - |
        devid=0xd2f0
        Switch 40 "S-0002c90300000100" # "sw1" base port 0 lid 1 lmc 0
        [1] "H-0002c90300000200"[1](2c90300000201) # "cn1 mlx5_0" lid 2 4xHDR
        [2] "H-0002c90300000300"[1](2c90300000301) # "cn2 mlx5_0" lid 3 4xHDR
        [3] "H-0002c90300000400"[1](2c90300000401) # "cn3 mlx5_0" lid 4 4xEDR
        devid=0x101b
        Ca 1 "H-0002c90300000200" # "cn1 mlx5_0"
        [1](2c90300000201) "S-0002c90300000100"[1] # lid 2 lmc 0 "sw1" lid 1 4xHDR
        devid=0x101b
        Ca 1 "H-0002c90300000300" # "cn2 mlx5_0"
        [1](2c90300000301) "S-0002c90300000100"[2] # lid 3 lmc 0 "sw1" lid 1 4xHDR
        devid=0x1017
        Ca 1 "H-0002c90300000400" # "cn3 mlx5_0"
        [1](2c90300000401) "S-0002c90300000100"[3] # lid 4 lmc 0 "sw1" lid 1 4xEDR
    expect: not_applicable
  - name: an older card, since iblinkinfo gives no hint
    without_tree: true
    outputs:
      - |
        Switch: 0x0002c90300000100 sw1:
        1 1[  ] ==( 4X 53.125 Gbps Active/  LinkUp)==> 2 1[  ] "cn1 mlx5_0" ( )
        1 2[  ] ==( 4X 53.125 Gbps Active/  LinkUp)==> 3 1[  ] "cn2 mlx5_0" ( )
        1 3[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==> 4 1[  ] "cn3 mlx5_0" ( )
        CA: cn1 mlx5_0:
        0x0002c90300000201 2 1[  ] ==( 4X 53.125 Gbps Active/  LinkUp)==> 1 1[  ] "sw1" ( )
        CA: cn2 mlx5_0:
        0x0002c90300000301 3 1[  ] ==( 4X 53.125 Gbps Active/  LinkUp)==> 1 2[  ] "sw1" ( )
        CA: cn3 mlx5_0:
        0x0002c90300000401 4 1[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==> 1 3[  ] "sw1" ( )
    expect: not_applicable
  - name: iblinkinfo without a hint does not excuse a speed that no model of the card has
    tree: { leaves: 1, spines: 0, hosts: 3, cables: 0 }
    cables: leaf1/3 = 4xQDR
    outputs:
      - |
        Switch: 0x0002c90300000100 leaf1:
        1 1[  ] ==( 4X 53.125 Gbps Active/  LinkUp)==> 2 1[  ] "cn01 mlx5_0" ( )
        1 2[  ] ==( 4X 53.125 Gbps Active/  LinkUp)==> 3 1[  ] "cn02 mlx5_0" ( )
        1 3[  ] ==( 4X 10.0 Gbps Active/  LinkUp)==> 4 1[  ] "cn03 mlx5_0" ( )
    severity: warning
    says: [similar hosts run at 4X HDR]
    never_says: [slower model]
    expect: finding
  - name: it does excuse one that a model has
    tree: { leaves: 1, spines: 0, hosts: 3, cables: 0 }
    cables: leaf1/3 = 4xEDR
    outputs:
      - |
        Switch: 0x0002c90300000100 leaf1:
        1 1[  ] ==( 4X 53.125 Gbps Active/  LinkUp)==> 2 1[  ] "cn01 mlx5_0" ( )
        1 2[  ] ==( 4X 53.125 Gbps Active/  LinkUp)==> 3 1[  ] "cn02 mlx5_0" ( )
        1 3[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==> 4 1[  ] "cn03 mlx5_0" ( )
    expect: not_applicable
  - name: an older card, by its PortInfo
    cables: leaf1/1 = 4xEDR
    outputs:
      - |
        # Port info: Lid 7 port 1
        Mkey:............................0x00000000feedf00d
        LinkWidthEnabled:................1X or 4X
        LinkWidthSupported:..............1X or 4X or 2X
        LinkSpeedSupported:..............2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedEnabled:................2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedExtSupported:...........14.0625 Gbps or 25.78125 Gbps
        LinkSpeedExtEnabled:.............14.0625 Gbps or 25.78125 Gbps
    expect: not_applicable
  - name: a rate that the tool cannot name
    without_tree: true
    outputs:
      - |
        devid=0xd2f2
        Switch 64 "S-0002c90300000100" # "sw1" base port 0 lid 1 lmc 0
        [1] "H-0002c90300000200"[1](2c90300000201) # "cn1 mlx5_0" lid 2 4x???
        devid=0x1021
        Ca 1 "H-0002c90300000200" # "cn1 mlx5_0"
        [1](2c90300000201) "S-0002c90300000100"[1] # lid 2 lmc 0 "sw1" lid 1 4x???
    says: [sw1 port 1, infiniband-diags 34]
    expect: unknown
  - name: an old tool may print NDR as SDR
    without_tree: true
    outputs:
      - |
        devid=0xd2f2
        Switch 64 "S-0002c90300000100" # "sw1" base port 0 lid 1 lmc 0
        [1] "H-0002c90300000200"[1](2c90300000201) # "cn1 mlx5_0" lid 2 4xSDR
        [2] "H-0002c90300000300"[1](2c90300000301) # "cn2 mlx5_0" lid 3 4xHDR
        devid=0x1021
        Ca 1 "H-0002c90300000200" # "cn1 mlx5_0"
        [1](2c90300000201) "S-0002c90300000100"[1] # lid 2 lmc 0 "sw1" lid 1 4xSDR
        devid=0x101b
        Ca 1 "H-0002c90300000300" # "cn2 mlx5_0"
        [1](2c90300000301) "S-0002c90300000100"[2] # lid 3 lmc 0 "sw1" lid 1 4xHDR
    expect: unknown
  - name: no topology
    without_tree: true
    expect: unknown
