# All output here is constructed.
tree: { leaves: 1, spines: 0, hosts: 2, cables: 0 }
cases:
  - name: symbol errors on HDR
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Time Since Last Clear [Min] : 60
        Symbol BER : 3E-14
        Effective Physical BER : 15E-255
        Raw Physical BER : 1E-8
    subject: leaf1/1
    severity: warning
    says: [cn01 mlx5_0 port 1 (cabled to leaf1 port 1) is 3e-14, 60 minutes]
    expect: finding
  - name: many of them
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Time Since Last Clear [Min] : 60
        Symbol BER : 3E-12
        Effective Physical BER : 15E-255
        Raw Physical BER : 1E-8
    severity: critical
    expect: finding
  - name: fewer, over a long time
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Time Since Last Clear [Min] : 200
        Symbol BER : 3E-15
        Effective Physical BER : 15E-255
        Raw Physical BER : 1E-8
    severity: warning
    expect: finding
  - name: EDR goes by the effective rate
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-EDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Time Since Last Clear [Min] : 60
        Symbol BER : 15E-255
        Effective Physical BER : 2E-13
        Raw Physical BER : 1E-8
    severity: warning
    expect: finding
  - name: a short count is only a note
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Time Since Last Clear [Min] : 2
        Symbol BER : 3E-12
        Effective Physical BER : 15E-255
        Raw Physical BER : 1E-8
    severity: info
    expect: finding
  - name: unless the rate is enormous
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Time Since Last Clear [Min] : 2
        Symbol BER : 3E-8
        Effective Physical BER : 15E-255
        Raw Physical BER : 1E-8
    severity: critical
    expect: finding
  - name: a line from grep
    without_tree: true
    outputs:
      - |
        cn07: Effective Physical BER : 4E-11
    says: [cn07]
    expect: finding
  - name: no errors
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
  - name: fewer, over an hour
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Time Since Last Clear [Min] : 60
        Symbol BER : 3E-15
        Effective Physical BER : 15E-255
        Raw Physical BER : 1E-8
    expect: pass
  - name: a few in a short count
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Time Since Last Clear [Min] : 2
        Symbol BER : 1E-13
        Effective Physical BER : 15E-255
        Raw Physical BER : 1E-8
    expect: pass
  - name: what HDR sends again on the link is not lost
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
        Effective Physical BER : 1E-11
        Raw Physical BER : 1E-8
    expect: pass
  - name: FDR has a looser limit
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-FDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Time Since Last Clear [Min] : 60
        Effective Physical BER : 2E-13
        Raw Physical BER : 1E-8
    expect: pass
  - name: run without -c
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
    expect: unknown
  - name: no output of mlxlink
    says: [needs the output of mlxlink]
    expect: unknown
