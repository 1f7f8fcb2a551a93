# All output here is constructed.
tree: { leaves: 1, spines: 0, hosts: 2, cables: 0 }
cases:
  - name: one weak lane
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Rx Power Current [dBm] : 1.1,1.2,-12.5,1 [-10.4..6]
    severity: warning
    says: [received light of -12.5 dBm on lane 3, at least -10.4, Clean]
    never_says: [airflow]
    expect: finding
  - name: a dark lane that the port uses
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Rx Power Current [dBm] : 1.1,1.2,-40,1 [-10.4..6]
    severity: warning
    expect: finding
  - name: too hot
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Temperature [C] : 83 [-5..75]
    says: [a temperature of 83 C, airflow]
    never_says: [Clean]
    expect: finding
  - name: a failing laser
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Tx Power Current [dBm] : -11,1,1,1 [-8..5]
    says: [sent light, replace it]
    expect: finding
  - name: ethtool shows a weak lane
    outputs:
      - |
        root@cn01:~# ethtool -m ib0
        Identifier : 0x11 (QSFP28)
        Rcvr signal avg optical power(Channel 1) : 0.9 mW
        Rcvr signal avg optical power(Channel 2) : 0.05 mW
        Laser rx power high warning threshold : 1.7378 mW / 2.40 dBm
        Laser rx power low warning threshold : 0.1000 mW / -10.00 dBm
    severity: warning
    subject: cn01 ib0
    says: ["-13.01 dBm on lane 2", "output2.txt:4"]
    expect: finding
  - name: ethtool shows a lane that sends and receives nothing
    outputs:
      - |
        root@cn01:~# ethtool -m ib0
        Identifier : 0x11 (QSFP28)
        Rcvr signal avg optical power(Channel 1) : 0.9 mW
        Rcvr signal avg optical power(Channel 2) : 0.0001 mW
        Laser rx power high warning threshold : 1.7378 mW / 2.40 dBm
        Laser rx power low warning threshold : 0.1000 mW / -10.00 dBm
    severity: info
    expect: finding
  - name: ethtool shows a lane that is switched off
    outputs:
      - |
        root@cn01:~# ethtool -m ib0
        Identifier : 0x11 (QSFP28)
        Rcvr signal avg optical power(Channel 1) : 0.9 mW
        Rcvr signal avg optical power(Channel 2) : 0.0001 mW
        Transmit avg optical power (Channel 1) : 0.9 mW
        Transmit avg optical power (Channel 2) : 0.0001 mW
        Laser rx power high warning threshold : 1.7378 mW / 2.40 dBm
        Laser rx power low warning threshold : 0.1000 mW / -10.00 dBm
        Laser output power high warning threshold : 1.7378 mW / 2.40 dBm
        Laser output power low warning threshold : 0.1000 mW / -10.00 dBm
    expect: pass
  - name: within the limits
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Rx Power Current [dBm] : 1,1,-10.4,6 [-10.4..6]
    expect: pass
  - name: the lanes that a split port does not use
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 2x
        FEC : Standard LL RS-FEC - RS(271,257)
        Rx Power Current [dBm] : 1,1,-40,-40 [-10.4..6]
    expect: pass
  - name: a module that does not measure what it sends
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Tx Power Current [dBm] : -40,-40,-40,-40 [-8..5]
    expect: pass
  - name: copper
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Temperature [C] : N/A
        Voltage [mV] : 0 [0..0]
    expect: not_applicable
  - name: ethtool's output is cut before the thresholds
    outputs:
      - |
        root@cn01:~# ethtool -m ib0
        Identifier : 0x11 (QSFP28)
        Rcvr signal avg optical power(Channel 1) : 0.9 mW
    expect: unknown
  - name: a value that is no number
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Rx Power Current [dBm] : 1,x [-10.4..6]
    expect: unknown
  - name: no output of mlxlink
    says: [needs the output of mlxlink]
    expect: unknown
