# All output here is constructed.
tree: { leaves: 1, spines: 0, hosts: 2, cables: 0 }
cases:
  - name: a transmitter fault
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Tx Fault [per lane] : 0,1,0,0
    severity: warning
    says: [a transmitter fault, replace it]
    expect: finding
  - name: an old loss of signal on a link that is up
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Temperature [C] : 50 [-5..75]
        Rx LOS [per lane] : 1,1,1,1
    severity: info
    expect: finding
  - name: ethtool shows an alarm
    outputs:
      - |
        root@cn01:~# ethtool -m ib0
        Identifier : 0x11 (QSFP28)
        Module temperature high alarm : On
    says: [a module temperature high alarm]
    expect: finding
  - name: no flag
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Temperature [C] : 50 [-5..75]
        Rx LOS [per lane] : 0,0,0,0
        Module FW Fault : 0
    expect: pass
  - name: the alarm of a lane that is not in use
    outputs:
      - |
        root@cn01:~# ethtool -m ib0
        Identifier : 0x11 (QSFP28)
        Laser rx power low alarm (Channel 4) : On
    expect: pass
  - name: the reading says more than its flag
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Rx Power Current [dBm] : 1,-15 [-10.4..6]
        Rx LOS [per lane] : 0,1
    expect: not_applicable
  - name: no output of mlxlink
    says: [needs the output of mlxlink]
    expect: unknown
