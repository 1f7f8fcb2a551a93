# The outputs are constructed from what the tools print in ibsim.
tree: { leaves: 2, spines: 1, hosts: 2, cables: 1 }
cases:
  - name: a link stays in Initialize
    without_tree: true
    outputs:
      - |
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000201 2 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Initialize/ LinkUp)==> 0x0002c90300000301 0 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000201 "cn01 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
        0x0002c90300000301 "cn02 mlx5_0" 0 1[ ] ==( 4X 53.125 Gbps Initialize/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
    expect: finding
    subject: leaf1/2
    says: ["leaf1 port 2 to cn02 mlx5_0 port 1 is up, but stays in Initialize"]
  - name: a link stays in Armed
    without_tree: true
    outputs:
      - |
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000201 2 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Armed/ LinkUp)==> 0x0002c90300000301 3 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000201 "cn01 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
        0x0002c90300000301 "cn02 mlx5_0" 3 1[ ] ==( 4X 53.125 Gbps Armed/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
    expect: finding
    says: [stays in Armed]
  - name: a port has no LID
    without_tree: true
    outputs:
      - |
        CA 65535 1 0x0002c90300000301 4x HDR - SW 1 2 0x0002c90300000100 ( 'cn02 mlx5_0' - 'leaf1' )
        CA 2 1 0x0002c90300000201 4x HDR - SW 1 1 0x0002c90300000100 ( 'cn01 mlx5_0' - 'leaf1' )
        SW 1 2 0x0002c90300000100 4x HDR - CA 65535 1 0x0002c90300000301 ( 'leaf1' - 'cn02 mlx5_0' )
        SW 1 1 0x0002c90300000100 4x HDR - CA 2 1 0x0002c90300000201 ( 'leaf1' - 'cn01 mlx5_0' )
    expect: finding
    subject: leaf1/2
    says: [one end has no LID]
  - name: several ports are one finding
    without_tree: true
    outputs:
      - |
        CA 0 1 0x0002c90300000401 4x HDR - SW 1 3 0x0002c90300000100 ( 'cn03 mlx5_0' - 'leaf1' )
        CA 0 1 0x0002c90300000301 4x HDR - SW 1 2 0x0002c90300000100 ( 'cn02 mlx5_0' - 'leaf1' )
        CA 2 1 0x0002c90300000201 4x HDR - SW 1 1 0x0002c90300000100 ( 'cn01 mlx5_0' - 'leaf1' )
        SW 1 3 0x0002c90300000100 4x HDR - CA 0 1 0x0002c90300000401 ( 'leaf1' - 'cn03 mlx5_0' )
        SW 1 2 0x0002c90300000100 4x HDR - CA 0 1 0x0002c90300000301 ( 'leaf1' - 'cn02 mlx5_0' )
        SW 1 1 0x0002c90300000100 4x HDR - CA 2 1 0x0002c90300000201 ( 'leaf1' - 'cn01 mlx5_0' )
    expect: finding
    subject: leaf1
    says: [2 links in all are not active, leaf1 port 3 to cn03]
  - name: every link waits, which is for another rule
    without_tree: true
    outputs:
      - |
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Initialize/ LinkUp)==> 0x0002c90300000201 2 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Initialize/ LinkUp)==> 0x0002c90300000301 3 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000201 "cn01 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Initialize/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
        0x0002c90300000301 "cn02 mlx5_0" 3 1[ ] ==( 4X 53.125 Gbps Initialize/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
    expect: not_applicable
  - name: every link is active
    without_tree: true
    outputs:
      - |
        0x0002c90300000100 "leaf1" 1 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000201 2 1[ ] "cn01 mlx5_0" ( )
        0x0002c90300000100 "leaf1" 1 2[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000301 3 1[ ] "cn02 mlx5_0" ( )
        0x0002c90300000201 "cn01 mlx5_0" 2 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 1[ ] "leaf1" ( )
        0x0002c90300000301 "cn02 mlx5_0" 3 1[ ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 0x0002c90300000100 1 2[ ] "leaf1" ( )
    expect: not_applicable
  - name: the form shows no states
    expect: unknown
    says: [iblinkinfo --line]
  - { name: no topology is given, without_tree: true, expect: unknown, says: [needs the output of ibnetdiscover] }
