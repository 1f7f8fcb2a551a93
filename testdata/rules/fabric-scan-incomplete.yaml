# The outputs are constructed from what the tools print in ibsim.
tree: { leaves: 2, spines: 1, hosts: 2, cables: 1 }
cases:
  - name: a query for the node behind a port times out
    outputs:
      - |
        query_smp.c:186; umad (DR path slid 0; dlid 0; 0,1,3,2,9 Attr 0x11:0) bad status 110; Connection timed out
        # Topology file: generated on Tue Dec 29 08:59:03 2026
        # Initiated from node 0002c90300000400 port 0002c90300000401
    expect: finding
    subject: leaf2/9
    says: [the node behind leaf2 port 9 did not answer]
  - name: several silent nodes are one finding
    outputs:
      - |
        query_smp.c:186; umad (DR path slid 0; dlid 0; 0,1,3,3 Attr 0x11:0) bad status 110; Connection timed out
        query_smp.c:186; umad (DR path slid 0; dlid 0; 0,1,3,4 Attr 0x11:0) bad status 110; Connection timed out
        # Topology file: generated on Tue Dec 29 08:59:03 2026
        # Initiated from node 0002c90300000400 port 0002c90300000401
    expect: finding
    subject: spine1
    says: [spine1 port 3 and the node behind spine1 port 4]
  - name: the route cannot be followed without its start
    outputs:
      - |
        query_smp.c:186; umad (DR path slid 0; dlid 0; 0,1,3,2,9 Attr 0x11:0) bad status 110; Connection timed out
    expect: finding
    subject: fabric
    says: ["directed route 0,1,3,2,9"]
  - name: iblinkinfo shows a link without a peer
    without_tree: true
    outputs:
      - |
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000201 2 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000301 3 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 3[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> "Port not available"
        0x0002c90300000201 "cn01 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
        0x0002c90300000301 "cn02 mlx5_0" 3 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
    expect: finding
    subject: leaf1/3
    says: [does not show the node behind leaf1 port 3, another's GUID]
  - name: the file is cut
    without_tree: true
    outputs:
      - |
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000201 2 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000301 3 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000201 "cn01 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
    expect: finding
    says: [output1.txt is cut short or filtered, cn02 mlx5_0]
  - name: the tool ran on a port that is down
    without_tree: true
    outputs:
      - |
        # Topology file: generated on Tue Dec 29 08:59:03 2026
        # Initiated from node 0002c90300000400 port 0002c90300000401
    expect: finding
    says: [shows no link, ibstat]
  - name: iblinkinfo ran on a port that is down, and another scan is whole
    outputs:
      - |
        CA: cn09 mlx5_1:
        0x0002c90300009901 65535 1[  ] ==( Down/ Polling)==> [  ] "" ( )
    expect: finding
    subject: fabric
    says: [shows no link, ibstat]
  - name: the node answered another time
    outputs:
      - |
        query_smp.c:186; umad (DR path slid 0; dlid 0; 0,1,3,2,1 Attr 0x11:0) bad status 110; Connection timed out
        # Topology file: generated on Tue Dec 29 08:59:03 2026
        # Initiated from node 0002c90300000400 port 0002c90300000401
    expect: not_applicable
  - name: a failed query for a vendor's details hides nothing
    outputs:
      - |
        query_smp.c:186; umad (DR path slid 0; dlid 0; 0,1 Attr 0xff90:3) bad status 110; Connection timed out
    expect: not_applicable
  - name: a whole scan
    expect: not_applicable
  - { name: no topology is given, without_tree: true, expect: unknown, says: [needs the output of ibnetdiscover] }
