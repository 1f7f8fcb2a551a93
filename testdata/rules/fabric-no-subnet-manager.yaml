# The outputs are constructed from what the tools print in ibsim.
tree: { leaves: 2, spines: 1, hosts: 2, cables: 1 }
cases:
  - name: no port has a LID
    without_tree: true
    outputs:
      - |
        CA 65535 1 0x0002c90300000301 4x HDR - SW 0 2 0x0002c90300000100 ( 'cn02 mlx5_0' - 'leaf1' )
        CA 0 1 0x0002c90300000201 4x HDR - SW 0 1 0x0002c90300000100 ( 'cn01 mlx5_0' - 'leaf1' )
        SW 0 2 0x0002c90300000100 4x HDR - CA 65535 1 0x0002c90300000301 ( 'leaf1' - 'cn02 mlx5_0' )
        SW 0 1 0x0002c90300000100 4x HDR - CA 0 1 0x0002c90300000201 ( 'leaf1' - 'cn01 mlx5_0' )
    expect: finding
    subject: fabric
    severity: critical
  - name: the ports kept their LIDs, but every link waits
    without_tree: true
    outputs:
      - |
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Initialize/ LinkUp)==> 0x0002c90300000201 2 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Initialize/ LinkUp)==> 0x0002c90300000301 3 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000201 "cn01 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Initialize/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
        0x0002c90300000301 "cn02 mlx5_0" 3 1[ ] ==( 4X 53.125 Gbps Initialize/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
    expect: finding
  - name: one of two subnets has no manager
    without_tree: true
    outputs:
      - |
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000201 2 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000301 3 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000201 "cn01 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
        0x0002c90300000301 "cn02 mlx5_0" 3 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
      - |
        CA 0 1 0x0002c90400000301 4x HDR - SW 0 2 0x0002c90400000100 ( 'cn02 mlx5_1' - 'leaf2' )
        CA 0 1 0x0002c90400000201 4x HDR - SW 0 1 0x0002c90400000100 ( 'cn01 mlx5_1' - 'leaf2' )
        SW 0 2 0x0002c90400000100 4x HDR - CA 0 1 0x0002c90400000301 ( 'leaf2' - 'cn02 mlx5_1' )
        SW 0 1 0x0002c90400000100 4x HDR - CA 0 1 0x0002c90400000201 ( 'leaf2' - 'cn01 mlx5_1' )
    expect: finding
    subject: leaf2
    says: [the subnet of leaf2]
  - name: one link waits
    without_tree: true
    outputs:
      - |
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000201 2 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Initialize/ LinkUp)==> 0x0002c90300000301 0 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000201 "cn01 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
        0x0002c90300000301 "cn02 mlx5_0" 0 1[ ] ==( 4X 53.125 Gbps Initialize/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
    expect: pass
  - name: grep kept only the link that waits
    without_tree: true
    outputs:
      - |
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Initialize/ LinkUp)==> 0x0002c90300000301 0 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000301 "cn02 mlx5_0" 0 1[ ] ==( 4X 53.125 Gbps Initialize/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
    expect: pass
  - name: the form shows no states, but has LIDs
    expect: pass
  - { name: no topology is given, without_tree: true, expect: unknown, says: [needs the output of ibnetdiscover] }
