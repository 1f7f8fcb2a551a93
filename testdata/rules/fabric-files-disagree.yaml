# The outputs are constructed from what the tools print in ibsim.
tree: { leaves: 2, spines: 1, hosts: 2, cables: 1 }
cases:
  - name: two hosts changed places
    without_tree: true
    outputs:
      - |
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000201 2 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000301 3 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000201 "cn01 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
        0x0002c90300000301 "cn02 mlx5_0" 3 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
      - |
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000301 2 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000201 3 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000301 "cn02 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
        0x0002c90300000201 "cn01 mlx5_0" 3 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
    expect: finding
    says: [leaf1 port 1 leads to cn01 mlx5_0, but leads to cn02 mlx5_0, --baseline]
  - name: a link changed its rate
    without_tree: true
    outputs:
      - |
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000201 2 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000301 3 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000201 "cn01 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
        0x0002c90300000301 "cn02 mlx5_0" 3 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
      - |
        CA 3 1 0x0002c90300000301 4x EDR - SW 1 2 0x0002c90300000100 ( 'cn02 mlx5_0' - 'leaf1' )
        CA 2 1 0x0002c90300000201 4x EDR - SW 1 1 0x0002c90300000100 ( 'cn01 mlx5_0' - 'leaf1' )
        SW 1 2 0x0002c90300000100 4x EDR - CA 3 1 0x0002c90300000301 ( 'leaf1' - 'cn02 mlx5_0' )
        SW 1 1 0x0002c90300000100 4x EDR - CA 2 1 0x0002c90300000201 ( 'leaf1' - 'cn01 mlx5_0' )
    expect: finding
    says: [runs at 4X HDR in output1.txt, but runs at 4X EDR in output2.txt]
  - name: a host has another LID
    without_tree: true
    outputs:
      - |
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000201 2 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000301 3 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000201 "cn01 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
        0x0002c90300000301 "cn02 mlx5_0" 3 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
      - |
        CA 9 1 0x0002c90300000301 4x HDR - SW 1 2 0x0002c90300000100 ( 'cn02 mlx5_0' - 'leaf1' )
        CA 2 1 0x0002c90300000201 4x HDR - SW 1 1 0x0002c90300000100 ( 'cn01 mlx5_0' - 'leaf1' )
        SW 1 2 0x0002c90300000100 4x HDR - CA 9 1 0x0002c90300000301 ( 'leaf1' - 'cn02 mlx5_0' )
        SW 1 1 0x0002c90300000100 4x HDR - CA 2 1 0x0002c90300000201 ( 'leaf1' - 'cn01 mlx5_0' )
    expect: finding
    says: [cn02 mlx5_0 has LID 3, but has LID 9]
  - name: two forms of one moment
    without_tree: true
    outputs:
      - |
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000201 2 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000301 3 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000201 "cn01 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
        0x0002c90300000301 "cn02 mlx5_0" 3 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
      - |
        CA 3 1 0x0002c90300000301 4x HDR - SW 1 2 0x0002c90300000100 ( 'cn02 mlx5_0' - 'leaf1' )
        CA 2 1 0x0002c90300000201 4x HDR - SW 1 1 0x0002c90300000100 ( 'cn01 mlx5_0' - 'leaf1' )
        SW 1 2 0x0002c90300000100 4x HDR - CA 3 1 0x0002c90300000301 ( 'leaf1' - 'cn02 mlx5_0' )
        SW 1 1 0x0002c90300000100 4x HDR - CA 2 1 0x0002c90300000201 ( 'leaf1' - 'cn01 mlx5_0' )
    expect: not_applicable
  - name: two subnets
    without_tree: true
    outputs:
      - |
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000201 2 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000301 3 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000201 "cn01 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
        0x0002c90300000301 "cn02 mlx5_0" 3 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
      - |
        CA 3 1 0x0002c90400000301 4x HDR - SW 1 2 0x0002c90400000100 ( 'cn02 mlx5_1' - 'leaf2' )
        CA 2 1 0x0002c90400000201 4x HDR - SW 1 1 0x0002c90400000100 ( 'cn01 mlx5_1' - 'leaf2' )
        SW 1 2 0x0002c90400000100 4x HDR - CA 3 1 0x0002c90400000301 ( 'leaf2' - 'cn02 mlx5_1' )
        SW 1 1 0x0002c90400000100 4x HDR - CA 2 1 0x0002c90400000201 ( 'leaf2' - 'cn01 mlx5_1' )
    expect: not_applicable
  - { name: no topology is given, without_tree: true, expect: unknown, says: [needs the output of ibnetdiscover] }
