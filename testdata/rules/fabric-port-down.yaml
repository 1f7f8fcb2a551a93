# All output here is constructed.
tree: { leaves: 1, spines: 0, hosts: 2, cables: 0 }
cases:
  - name: no signal
    without_tree: true
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Polling
        Speed : N/A
        Width : N/A
        FEC : N/A
        Status Opcode : 57
        Recommendation : Signal not detected.
        Rx Power Current [dBm] : -40,-40 [-10.4..6]
        Rx LOS [per lane] : 1,1
    subject: cn01 mlx5_0
    severity: warning
    says: [Polling, Signal not detected, loss of signal, -40 dBm, other end is on]
    expect: finding
  - name: on a server
    without_tree: true
    servers: cn01
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Polling
        Speed : N/A
        Width : N/A
        FEC : N/A
        Status Opcode : 2
        Recommendation : Negotiation failure
    severity: critical
    expect: finding
  - name: the one port that was asked about has no cable
    without_tree: true
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Disable
        Speed : N/A
        Width : N/A
        FEC : N/A
        Status Opcode : 1024
        Recommendation : Cable is unplugged.
    severity: warning
    says: [Plug a cable in]
    expect: finding
  - name: a spare among others
    without_tree: true
    servers: cn01
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Disable
        Speed : N/A
        Width : N/A
        FEC : N/A
        Status Opcode : 1024
        Recommendation : Cable is unplugged.
      - |
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
    severity: info
    expect: finding
  - name: up
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
    expect: pass
  - name: mlxlink failed
    outputs:
      - |
        {"result": {"output": {"Operational Info": {"State": "Polling"}}}, "status": {"code": 1, "message": "no access"}}
    says: [no access]
    expect: unknown
  - name: mlxlink failed, as text
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_9
        -E- Failed to open device
    says: [Failed to open device]
    expect: unknown
  - name: no output of mlxlink
    says: [needs the output of mlxlink]
    expect: unknown
