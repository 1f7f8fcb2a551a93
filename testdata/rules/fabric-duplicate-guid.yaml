# The outputs are constructed from what the tools print in ibsim.
tree: { leaves: 2, spines: 1, hosts: 2, cables: 1 }
cases:
  - name: two ports lead to one GUID
    without_tree: true
    outputs:
      - |
        CA 2 1 0x0002c90300000201 4x HDR - SW 1 2 0x0002c90300000100 ( 'cn02 mlx5_0' - 'leaf1' )
        CA 2 1 0x0002c90300000201 4x HDR - SW 1 1 0x0002c90300000100 ( 'cn01 mlx5_0' - 'leaf1' )
        SW 1 2 0x0002c90300000100 4x HDR - CA 2 1 0x0002c90300000201 ( 'leaf1' - 'cn02 mlx5_0' )
        SW 1 1 0x0002c90300000100 4x HDR - CA 2 1 0x0002c90300000201 ( 'leaf1' - 'cn01 mlx5_0' )
    expect: finding
    severity: critical
    says: [they are behind leaf1 port 1 and leaf1 port 2]
  - name: the scan reports it, and hides the peer of one port
    without_tree: true
    outputs:
      - |
        ibnetdisc.c:667; Duplicate Port: Port with guid 0x0002c90300000201 already exists in ports DB
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000201 2 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000301 3 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 3[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> "Port not available"
        0x0002c90300000201 "cn01 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
        0x0002c90300000301 "cn02 mlx5_0" 3 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
    expect: finding
    severity: critical
    says: [one is behind leaf1 port 1, look for the other behind leaf1 port 3]
  - name: OpenSM's log and the scan's error are one finding
    outputs:
      - |
        Dec 29 08:14:05 315211 [9663B6C0] 0x81 -> report_duplicated_guid: ERR 0D01: Found duplicated node GUID.
        Node 0x2c90300000500 port 1 is reachable from remote node 0x2c90300000200 port 2 and remote node 0x2c90300000300 port 9.
      - |
        ibnetdisc.c:667; Duplicate Port: Port with guid 0x0002c90300000501 already exists in ports DB
    expect: finding
    severity: critical
    says: [that of cn02 mlx5_0, leaf1 port 2 and leaf2 port 9]
    never_says: [seem]
  - name: only the log is given
    without_tree: true
    outputs:
      - |
        Dec 29 08:14:05 315211 [9663B6C0] 0x81 -> report_duplicated_guid: ERR 0D01: Found duplicated node GUID.
        Node 0x2c90300000500 port 1 is reachable from remote node 0x2c90300000200 port 2 and remote node 0x2c90300000300 port 9.
    expect: finding
    says: [port 9 of the switch 0x0002c90300000300]
  - name: an error from an unknown tool
    outputs:
      - |
        ibnetdisc.c:667; Duplicate Port: Port with guid 0x0002c90300000501 already exists in ports DB
    expect: finding
    severity: warning
    says: [seem to have, iblinkinfo --line]
  - name: a whole iblinkinfo refutes the error
    without_tree: true
    outputs:
      - |
        ibnetdisc.c:667; Duplicate Port: Port with guid 0x0002c90300000201 already exists in ports DB
      - |
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000201 2 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000301 3 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000201 "cn01 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
        0x0002c90300000301 "cn02 mlx5_0" 3 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
    expect: not_applicable
  - name: the planes of an XDR port share its GUID
    without_tree: true
    outputs:
      - |
        CA 2 1 0x0002c90300000201 4x XDR - SW 1 2 0x0002c90300000100 ( 'cn02 mlx5_0' - 'leaf1' )
        CA 2 1 0x0002c90300000201 4x XDR - SW 1 1 0x0002c90300000100 ( 'cn01 mlx5_0' - 'leaf1' )
        SW 1 2 0x0002c90300000100 4x XDR - CA 2 1 0x0002c90300000201 ( 'leaf1' - 'cn02 mlx5_0' )
        SW 1 1 0x0002c90300000100 4x XDR - CA 2 1 0x0002c90300000201 ( 'leaf1' - 'cn01 mlx5_0' )
    expect: unknown
  - name: a cable loops back into its switch
    cables: leaf1/8 -- leaf1/9
    expect: not_applicable
  - { name: no topology is given, without_tree: true, expect: unknown, says: [needs the output of ibnetdiscover] }
