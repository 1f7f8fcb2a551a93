# All output here is constructed.
tree: { leaves: 4, spines: 2, hosts: 6, cables: 2 }
cases:
  - name: a switch port without HDR enabled
    cables: leaf1/1 = 4xEDR
    outputs:
      - |
        # Port info: Lid 3 port 1
        Mkey:............................0x00000000feedf00d
        LinkWidthEnabled:................1X or 4X
        LinkWidthSupported:..............1X or 4X or 2X
        LinkSpeedSupported:..............2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedEnabled:................2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedExtSupported:...........14.0625 Gbps or 25.78125 Gbps or 53.125 Gbps
        LinkSpeedExtEnabled:.............14.0625 Gbps or 25.78125 Gbps
    severity: warning
    says: [because leaf1 port 1 supports 4X HDR, LinkSpeedExtEnabled]
    never_says: [feedf00d]
    expect: finding
  - name: a server's card set to one lane
    cables: leaf1/1 = 1xHDR
    servers: cn01
    outputs:
      - |
        # Port info: Lid 7 port 0
        Mkey:............................0x00000000feedf00d
        LinkWidthEnabled:................1X
        LinkWidthSupported:..............1X or 4X or 2X
        LinkSpeedSupported:..............2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedEnabled:................2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedExtSupported:...........14.0625 Gbps or 25.78125 Gbps or 53.125 Gbps
        LinkSpeedExtEnabled:.............14.0625 Gbps or 25.78125 Gbps or 53.125 Gbps
    severity: critical
    says: [because cn01 mlx5_0 port 1]
    expect: finding
  - name: no link like it is faster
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
        LinkSpeedExtEnabled:.............14.0625 Gbps or 25.78125 Gbps
      - |
        # Port info: Lid 2 port 1
        Mkey:............................0x00000000feedf00d
        LinkWidthEnabled:................1X or 4X
        LinkWidthSupported:..............1X or 4X or 2X
        LinkSpeedSupported:..............2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedEnabled:................2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedExtSupported:...........14.0625 Gbps or 25.78125 Gbps or 53.125 Gbps
        LinkSpeedExtEnabled:.............14.0625 Gbps or 25.78125 Gbps or 53.125 Gbps
    severity: info
    expect: finding
  - name: the link is even slower than the setting
    cables: leaf1/1 = 4xFDR
    outputs:
      - |
        # Port info: Lid 3 port 1
        Mkey:............................0x00000000feedf00d
        LinkWidthEnabled:................1X or 4X
        LinkWidthSupported:..............1X or 4X or 2X
        LinkSpeedSupported:..............2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedEnabled:................2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedExtSupported:...........14.0625 Gbps or 25.78125 Gbps or 53.125 Gbps
        LinkSpeedExtEnabled:.............14.0625 Gbps or 25.78125 Gbps
    expect: pass
  - name: all is enabled
    cables: leaf1/1 = 4xEDR
    outputs:
      - |
        # Port info: Lid 3 port 1
        Mkey:............................0x00000000feedf00d
        LinkWidthEnabled:................1X or 4X
        LinkWidthSupported:..............1X or 4X or 2X
        LinkSpeedSupported:..............2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedEnabled:................2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedExtSupported:...........14.0625 Gbps or 25.78125 Gbps or 53.125 Gbps
        LinkSpeedExtEnabled:.............14.0625 Gbps or 25.78125 Gbps or 53.125 Gbps
    expect: pass
  - name: the record is cut before what is enabled
    cables: leaf1/1 = 4xEDR
    outputs:
      - |
        # Port info: Lid 3 port 1
        Mkey:............................0x00000000feedf00d
        LinkWidthEnabled:................1X or 4X
        LinkWidthSupported:..............1X or 4X or 2X
        LinkSpeedSupported:..............2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedEnabled:................2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedExtSupported:...........14.0625 Gbps or 25.78125 Gbps or 53.125 Gbps
    expect: pass
  - name: no topology
    without_tree: true
    outputs:
      - |
        # Port info: Lid 3 port 1
        Mkey:............................0x00000000feedf00d
        LinkWidthEnabled:................1X or 4X
        LinkWidthSupported:..............1X or 4X or 2X
        LinkSpeedSupported:..............2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedEnabled:................2.5 Gbps or 5.0 Gbps or 10.0 Gbps
        LinkSpeedExtSupported:...........14.0625 Gbps or 25.78125 Gbps or 53.125 Gbps
        LinkSpeedExtEnabled:.............14.0625 Gbps or 25.78125 Gbps
    expect: unknown
