# The tables are constructed, as `ibroute -n` prints them, and leave out the switches' LIDs.
tree: { leaves: 2, spines: 2, hosts: 2, cables: 1 }
cases:
  - name: every route arrives
    outputs:
      - &spine1 |
        Unicast lids [0x0-0x8] of switch Lid 1 guid 0x0002c90300000100 (spine1):
        0x0005 001
        0x0006 001
        0x0007 002
        0x0008 002
        4 valid lids dumped
      - &spine2 |
        Unicast lids [0x0-0x8] of switch Lid 2 guid 0x0002c90300000200 (spine2):
        0x0005 001
        0x0006 001
        0x0007 002
        0x0008 002
        4 valid lids dumped
      - &leaf1 |
        Unicast lids [0x0-0x8] of switch Lid 3 guid 0x0002c90300000300 (leaf1):
        0x0005 001
        0x0006 002
        0x0007 003
        0x0008 004
        4 valid lids dumped
      - &leaf2 |
        Unicast lids [0x0-0x8] of switch Lid 4 guid 0x0002c90300000400 (leaf2):
        0x0005 003
        0x0006 004
        0x0007 001
        0x0008 002
        4 valid lids dumped
    expect: not_applicable
  - name: a spine sends a LID back
    outputs:
      - |
        Unicast lids [0x0-0x8] of switch Lid 1 guid 0x0002c90300000100 (spine1):
        0x0005 001
        0x0006 001
        0x0007 001
        0x0008 002
        4 valid lids dumped
      - *spine2
      - *leaf1
      - *leaf2
    expect: finding
    subject: leaf1/3
    says: ["Routes to cn03 mlx5_0 go round in a loop", leaf1 port 3 to spine1 port 1 and spine1 port 1 to leaf1 port 3, hosts on leaf1 do not]
  - name: a lost cable that was not routed around is one finding for both ends
    outputs:
      - *spine1
      - *spine2
      - *leaf1
      - *leaf2
    cables: leaf1/3 = none
    expect: finding
    subject: leaf1/3
    says: ["leave by leaf1 port 3 and spine1 port 1, which have no link", cn01 mlx5_0 and cn03 mlx5_0]
  - name: a whole table lacks a LID
    outputs:
      - |
        Unicast lids [0x0-0x8] of switch Lid 3 guid 0x0002c90300000300 (leaf1):
        0x0005 001
        0x0006 002
        0x0008 004
        3 valid lids dumped
      - *spine1
      - *spine2
      - *leaf2
    expect: finding
    subject: leaf1
    says: [Routes to cn03 mlx5_0 are missing on leaf1, leaf1 has no port for LID 7]
  - name: a table without a footer lacks a LID
    outputs:
      - |
        Unicast lids [0x0-0x8] of switch Lid 3 guid 0x0002c90300000300 (leaf1):
        0x0005 001
        0x0006 002
      - *spine1
      - *spine2
      - *leaf2
    expect: unknown
    says: [the table of leaf1, is cut short]
  - name: a switch has no table
    outputs:
      - *spine1
      - *leaf1
      - *leaf2
    expect: unknown
    says: [no file has the forwarding table of spine2]
  - name: the LIDs were given out anew
    outputs:
      - |
        Unicast lids [0x0-0x8] of switch Lid 3 guid 0x0002c90300000300 (leaf1):
        0x0005 003
        0x0006 004
        0x0007 001
        0x0008 002
        4 valid lids dumped
      - *spine1
      - *spine2
      - *leaf2
    expect: unknown
    says: [of another time]
  - name: a host joined after the tables were saved
    outputs:
      - *spine1
      - *spine2
      - *leaf1
      - *leaf2
    cables: leaf1/9 -- cn09 mlx5_0/1
    expect: unknown
    says: [does not cover LID 9 of cn09]
  - name: a spine that the topology lacks may only have been silent
    outputs:
      - *spine1
      - *spine2
      - *leaf1
      - *leaf2
    cables: |
      leaf1/3 = none
      leaf2/3 = none
    expect: unknown
    says: [whose link the topology lacks]
  - name: no tables
    expect: unknown
    says: [needs the output of dump_fts]
  - name: updn gives no route between hosts on two spines
    cables: &on_spines |
      spine1/9 -- mgt01 mlx5_0/1
      spine2/9 -- mgt02 mlx5_0/1
    outputs: &updn
      - |
        Unicast lids [0x0-0xa] of switch Lid 1 guid 0x0002c90300000100 (spine1):
        0x0005 001
        0x0006 001
        0x0007 002
        0x0008 002
        0x0009 009
        5 valid lids dumped
      - |
        Unicast lids [0x0-0xa] of switch Lid 2 guid 0x0002c90300000200 (spine2):
        0x0005 001
        0x0006 001
        0x0007 002
        0x0008 002
        0x000a 009
        5 valid lids dumped
      - |
        Unicast lids [0x0-0xa] of switch Lid 3 guid 0x0002c90300000300 (leaf1):
        0x0005 001
        0x0006 002
        0x0007 003
        0x0008 003
        0x0009 003
        0x000a 004
        6 valid lids dumped
      - |
        Unicast lids [0x0-0xa] of switch Lid 4 guid 0x0002c90300000400 (leaf2):
        0x0005 003
        0x0006 003
        0x0007 001
        0x0008 002
        0x0009 003
        0x000a 004
        6 valid lids dumped
    expect: finding
    severity: info
    says: [move their cables to leaves]
    never_says: [SIGHUP]
  - { name: one of those is a server, cables: *on_spines, outputs: *updn, servers: mgt01, expect: finding, severity: warning }
