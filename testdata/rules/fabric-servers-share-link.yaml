# The tables are constructed, as `ibroute -n` prints them, and leave out the switches' LIDs.
tree: { leaves: 2, spines: 1, hosts: 6, cables: 3 }
cases:
  - name: the servers are on links of their own
    outputs:
      - &leaf1 |
        Unicast lids [0x0-0xf] of switch Lid 2 guid 0x0002c90300000200 (leaf1):
        0x0004 001
        0x0005 002
        0x0006 003
        0x0007 004
        0x0008 005
        0x0009 006
        0x000a 007
        0x000b 008
        0x000c 009
        0x000d 007
        0x000e 008
        0x000f 009
        12 valid lids dumped
      - &leaf2 |
        Unicast lids [0x0-0xf] of switch Lid 3 guid 0x0002c90300000300 (leaf2):
        0x0004 007
        0x0005 008
        0x0006 009
        0x0007 007
        0x0008 008
        0x0009 009
        0x000a 001
        0x000b 002
        0x000c 003
        0x000d 004
        0x000e 005
        0x000f 006
        12 valid lids dumped
      - &spine1 |
        Unicast lids [0x0-0xf] of switch Lid 1 guid 0x0002c90300000100 (spine1):
        0x0004 001
        0x0005 002
        0x0006 003
        0x0007 001
        0x0008 002
        0x0009 003
        0x000a 004
        0x000b 005
        0x000c 006
        0x000d 004
        0x000e 005
        0x000f 006
        12 valid lids dumped
    servers: cn[07-09]
    expect: pass
  - name: three leave the clients' leaf by one uplink
    outputs:
      - &crowded |
        Unicast lids [0x0-0xf] of switch Lid 2 guid 0x0002c90300000200 (leaf1):
        0x0004 001
        0x0005 002
        0x0006 003
        0x0007 004
        0x0008 005
        0x0009 006
        0x000a 007
        0x000b 007
        0x000c 007
        0x000d 008
        0x000e 009
        0x000f 008
        12 valid lids dumped
      - *leaf2
      - *spine1
    servers: cn[07-09]
    expect: finding
    severity: warning
    subject: leaf1/7
    says: ["Writes to cn07 mlx5_0, cn08 mlx5_0 and cn09 mlx5_0 share one link, leaf1 port 7 to spine1 port 1", "200 Gb/s, where 600", leaf1 sends LID 10 (0x000a) to port 7, guid_routing_order_file]
  - name: three enter their own leaf by one link
    outputs:
      - |
        Unicast lids [0x0-0xf] of switch Lid 1 guid 0x0002c90300000100 (spine1):
        0x0004 001
        0x0005 002
        0x0006 003
        0x0007 001
        0x0008 002
        0x0009 003
        0x000a 005
        0x000b 005
        0x000c 005
        0x000d 004
        0x000e 006
        0x000f 004
        12 valid lids dumped
      - *leaf1
      - *leaf2
    servers: cn[07-09]
    expect: finding
    severity: warning
    says: [spine1 port 5 to leaf2 port 8, leaf2 has 3 links, fewer cables to each spine]
    never_says: [guid_routing_order_file]
  - name: all reads leave the servers' leaf by one uplink
    outputs:
      - |
        Unicast lids [0x0-0xf] of switch Lid 3 guid 0x0002c90300000300 (leaf2):
        0x0004 009
        0x0005 009
        0x0006 009
        0x0007 009
        0x0008 009
        0x0009 009
        0x000a 001
        0x000b 002
        0x000c 003
        0x000d 004
        0x000e 005
        0x000f 006
        12 valid lids dumped
      - *leaf1
      - *spine1
    servers: cn[07-09]
    expect: finding
    says: [Reads by cn01 mlx5_0, from the servers on leaf2, leaf2 port 9 to spine1 port 6]
  - name: three share a link between two spines
    tree: { leaves: 1, spines: 1, hosts: 3, cables: 3 }
    cables: |
      spine1/4 -- spine9/4
      spine1/5 -- spine9/5
      spine1/6 -- spine9/6
      spine9/1 -- leaf9/4
      spine9/2 -- leaf9/5
      spine9/3 -- leaf9/6
      leaf9/1 -- oss01 mlx5_0/1
      leaf9/2 -- oss02 mlx5_0/1
      leaf9/3 -- oss03 mlx5_0/1
    outputs:
      - |
        Unicast lids [0x0-0xa] of switch Lid 2 guid 0x0002c90300000200 (leaf1):
        0x0003 001
        0x0004 002
        0x0005 003
        0x0008 004
        0x0009 005
        0x000a 006
        6 valid lids dumped
      - |
        Unicast lids [0x0-0xa] of switch Lid 1 guid 0x0002c90300000100 (spine1):
        0x0003 001
        0x0004 002
        0x0005 003
        0x0008 005
        0x0009 005
        0x000a 005
        6 valid lids dumped
      - |
        Unicast lids [0x0-0xa] of switch Lid 6 guid 0x0002c90300000600 (spine9):
        0x0003 004
        0x0004 005
        0x0005 006
        0x0008 001
        0x0009 002
        0x000a 003
        6 valid lids dumped
      - |
        Unicast lids [0x0-0xa] of switch Lid 7 guid 0x0002c90300000700 (leaf9):
        0x0003 004
        0x0004 005
        0x0005 006
        0x0008 001
        0x0009 002
        0x000a 003
        6 valid lids dumped
    servers: oss[01-03]
    expect: finding
    subject: spine1/5
    says: [spine1 port 5 to spine9 port 5, "200 Gb/s, where 600"]
  - name: six servers on three links must share
    outputs:
      - *leaf1
      - *leaf2
      - *spine1
    servers: cn[07-12]
    expect: pass
  - name: slow servers do not fill the link
    outputs:
      - *crowded
      - *leaf2
      - *spine1
    cables: |
      leaf2/1 = 4xFDR
      leaf2/2 = 4xFDR
      leaf2/3 = 4xFDR
    servers: cn[07-09]
    expect: pass
  - name: ftree is not told of a file that it ignores
    outputs:
      - *crowded
      - *leaf2
      - *spine1
      - |
        Dec 29 08:49:09 435439 [1A2B3C40] 0x02 -> osm_ucast_mgr_process: ftree tables configured on all switches
    servers: cn[07-09]
    expect: finding
    says: [the first host port of one leaf, does not count empty ports]
    never_says: [guid_routing_order_file, adaptive]
  - name: adaptive routing
    outputs:
      - *crowded
      - *leaf2
      - *spine1
      - |
        Dec 29 08:49:09 435439 [1A2B3C40] 0x02 -> osm_ucast_mgr_process: ar_updn tables configured on all switches
    servers: cn[07-09]
    expect: not_applicable
  - name: no servers are named
    outputs:
      - *crowded
      - *leaf2
      - *spine1
    expect: not_applicable
  - name: none of the servers is there
    outputs:
      - *crowded
      - *leaf2
      - *spine1
    servers: oss[1-2]
    expect: unknown
    says: [no host of --servers]
  - name: no tables
    servers: cn[07-09]
    expect: unknown
    says: [needs the output of dump_fts]
  - name: ftree pairs the servers of two storage leaves on the clients' uplinks
    tree: { leaves: 3, spines: 1, hosts: 4, cables: 4 }
    cables: |
      leaf2/3 = none
      leaf2/4 = none
      leaf3/3 = none
      leaf3/4 = none
    outputs:
      - |
        Unicast lids [0x0-0xe] of switch Lid 2 guid 0x0002c90300000200 (leaf1):
        0x0009 005
        0x000a 006
        0x000d 005
        0x000e 006
        4 valid lids dumped
    servers: cn[05-06,09-10]
    expect: finding
    severity: info
