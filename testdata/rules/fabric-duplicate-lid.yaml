# The outputs are constructed from what the tools print in ibsim.
tree: { leaves: 2, spines: 1, hosts: 2, cables: 1 }
cases:
  - name: two adapters have one LID
    without_tree: true
    outputs:
      - |
        CA 2 1 0x0002c90300000301 4x HDR - SW 1 2 0x0002c90300000100 ( 'cn02 mlx5_0' - 'leaf1' )
        CA 2 1 0x0002c90300000201 4x HDR - SW 1 1 0x0002c90300000100 ( 'cn01 mlx5_0' - 'leaf1' )
        SW 1 2 0x0002c90300000100 4x HDR - CA 2 1 0x0002c90300000301 ( 'leaf1' - 'cn02 mlx5_0' )
        SW 1 1 0x0002c90300000100 4x HDR - CA 2 1 0x0002c90300000201 ( 'leaf1' - 'cn01 mlx5_0' )
    expect: finding
    subject: leaf1/1
    says: [cn01 mlx5_0 port 1 (on leaf1 port 1) and cn02 mlx5_0 port 1 (on leaf1 port 2) both have LID 2]
  - name: an adapter has the LID of a switch
    without_tree: true
    outputs:
      - |
        CA 2 1 0x0002c90300000301 4x HDR - SW 1 2 0x0002c90300000100 ( 'cn02 mlx5_0' - 'leaf1' )
        CA 1 1 0x0002c90300000201 4x HDR - SW 1 1 0x0002c90300000100 ( 'cn01 mlx5_0' - 'leaf1' )
        SW 1 2 0x0002c90300000100 4x HDR - CA 2 1 0x0002c90300000301 ( 'leaf1' - 'cn02 mlx5_0' )
        SW 1 1 0x0002c90300000100 4x HDR - CA 1 1 0x0002c90300000201 ( 'leaf1' - 'cn01 mlx5_0' )
    expect: finding
    subject: leaf1
  - name: unassigned LIDs
    without_tree: true
    outputs:
      - |
        CA 0 1 0x0002c90300000501 4x HDR - SW 1 4 0x0002c90300000100 ( 'cn04 mlx5_0' - 'leaf1' )
        CA 0 1 0x0002c90300000401 4x HDR - SW 1 3 0x0002c90300000100 ( 'cn03 mlx5_0' - 'leaf1' )
        CA 65535 1 0x0002c90300000301 4x HDR - SW 1 2 0x0002c90300000100 ( 'cn02 mlx5_0' - 'leaf1' )
        CA 65535 1 0x0002c90300000201 4x HDR - SW 1 1 0x0002c90300000100 ( 'cn01 mlx5_0' - 'leaf1' )
        SW 1 4 0x0002c90300000100 4x HDR - CA 0 1 0x0002c90300000501 ( 'leaf1' - 'cn04 mlx5_0' )
        SW 1 3 0x0002c90300000100 4x HDR - CA 0 1 0x0002c90300000401 ( 'leaf1' - 'cn03 mlx5_0' )
        SW 1 2 0x0002c90300000100 4x HDR - CA 65535 1 0x0002c90300000301 ( 'leaf1' - 'cn02 mlx5_0' )
        SW 1 1 0x0002c90300000100 4x HDR - CA 65535 1 0x0002c90300000201 ( 'leaf1' - 'cn01 mlx5_0' )
    expect: not_applicable
  - name: a port that is not active yet holds an old LID
    without_tree: true
    outputs:
      - |
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000201 2 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Initialize/ LinkUp)==> 0x0002c90300000301 2 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000201 "cn01 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
        0x0002c90300000301 "cn02 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Initialize/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
    expect: not_applicable
  - name: two subnets use the same LIDs
    without_tree: true
    outputs:
      - |
        CA 3 1 0x0002c90300000301 4x HDR - SW 1 2 0x0002c90300000100 ( 'cn02 mlx5_0' - 'leaf1' )
        CA 2 1 0x0002c90300000201 4x HDR - SW 1 1 0x0002c90300000100 ( 'cn01 mlx5_0' - 'leaf1' )
        SW 1 2 0x0002c90300000100 4x HDR - CA 3 1 0x0002c90300000301 ( 'leaf1' - 'cn02 mlx5_0' )
        SW 1 1 0x0002c90300000100 4x HDR - CA 2 1 0x0002c90300000201 ( 'leaf1' - 'cn01 mlx5_0' )
      - |
        CA 3 1 0x0002c90400000301 4x HDR - SW 1 2 0x0002c90400000100 ( 'cn02 mlx5_1' - 'leaf2' )
        CA 2 1 0x0002c90400000201 4x HDR - SW 1 1 0x0002c90400000100 ( 'cn01 mlx5_1' - 'leaf2' )
        SW 1 2 0x0002c90400000100 4x HDR - CA 3 1 0x0002c90400000301 ( 'leaf2' - 'cn02 mlx5_1' )
        SW 1 1 0x0002c90400000100 4x HDR - CA 2 1 0x0002c90400000201 ( 'leaf2' - 'cn01 mlx5_1' )
    expect: not_applicable
  - { name: no topology is given, without_tree: true, expect: unknown, says: [needs the output of ibnetdiscover] }
