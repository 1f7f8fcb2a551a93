# All output here is constructed.
tree: { leaves: 1, spines: 0, hosts: 2, cables: 0 }
cases:
  - name: little margin
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Time Since Last Clear [Min] : 60
        Symbol BER : 15E-255
        Effective Physical BER : 15E-255
        Raw Physical BER : 3E-6
    severity: info
    says: [3e-6 before correction]
    expect: finding
  - name: hardly any
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Time Since Last Clear [Min] : 60
        Symbol BER : 15E-255
        Effective Physical BER : 15E-255
        Raw Physical BER : 4E-5
    severity: warning
    expect: finding
  - name: grep has left only the rates
    outputs:
      - |
        Effective Physical BER : 15E-255
        Raw Physical BER : 2E-4
    says: [2e-4 before correction]
    expect: finding
  - name: a usual rate
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Time Since Last Clear [Min] : 60
        Symbol BER : 15E-255
        Effective Physical BER : 15E-255
        Raw Physical BER : 1E-8
    expect: pass
  - name: errors after correction say more
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Time Since Last Clear [Min] : 60
        Symbol BER : 1E-11
        Effective Physical BER : 15E-255
        Raw Physical BER : 4E-5
    expect: not_applicable
  - name: no output of mlxlink
    says: [needs the output of mlxlink]
    expect: unknown
