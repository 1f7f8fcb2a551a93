# All output here is constructed.
tree: { leaves: 1, spines: 0, hosts: 2, cables: 0 }
cases:
  - name: one lane
    without_tree: true
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 1x
        FEC : Standard LL RS-FEC - RS(271,257)
        Enabled Link Speed : 0x00000071 (HDR,EDR,FDR,SDR)
        Supported Cable Speed : 0x00000071 (HDR,EDR,FDR,SDR)
    severity: warning
    says: [1X HDR]
    expect: finding
  - name: SDR
    without_tree: true
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-SDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Enabled Link Speed : 0x00000071 (HDR,EDR,FDR,SDR)
        Supported Cable Speed : 0x00000071 (HDR,EDR,FDR,SDR)
    severity: warning
    says: [allow HDR]
    expect: finding
  - name: EDR may be the other end's limit
    without_tree: true
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-EDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Enabled Link Speed : 0x00000071 (HDR,EDR,FDR,SDR)
        Supported Cable Speed : 0x00000071 (HDR,EDR,FDR,SDR)
    severity: info
    expect: finding
  - name: all that the cable allows
    without_tree: true
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-EDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Enabled Link Speed : 0x00000071 (HDR,EDR,FDR,SDR)
        Supported Cable Speed : 0x00000071 (EDR,FDR,SDR)
    expect: pass
  - name: a split port
    without_tree: true
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 2x
        FEC : Standard LL RS-FEC - RS(271,257)
        Enabled Link Speed : 0x00000071 (HDR,EDR,FDR,SDR)
        Supported Cable Speed : 0x00000071 (HDR,EDR,FDR,SDR)
    expect: pass
  - name: Ethernet
    without_tree: true
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : 25G
        Width : 1x
        FEC : Standard LL RS-FEC - RS(271,257)
    expect: not_applicable
  - name: the topology knows both ends
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-EDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Enabled Link Speed : 0x00000071 (HDR,EDR,FDR,SDR)
        Supported Cable Speed : 0x00000071 (HDR,EDR,FDR,SDR)
    expect: not_applicable
  - name: no output of mlxlink
    says: [needs the output of mlxlink]
    expect: unknown
