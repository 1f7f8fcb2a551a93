# All output here is constructed.
tree: { leaves: 1, spines: 0, hosts: 2, cables: 0 }
cases:
  - name: a poor signal
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Status Opcode : 15
        Recommendation : Bad signal integrity.
    says: [says "Bad signal integrity"]
    expect: finding
  - name: no issue
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Status Opcode : 0
        Recommendation : No issue was observed
    expect: pass
  - name: no information
    outputs:
      - |
        [root@cn01 ~]# mlxlink -d mlx5_0 -m -c
        Operational Info
        State : Active
        Speed : IB-HDR
        Width : 4x
        FEC : Standard LL RS-FEC - RS(271,257)
        Status Opcode : 1023
    expect: pass
  - name: a port that is down is one finding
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
    expect: not_applicable
  - name: no output of mlxlink
    says: [needs the output of mlxlink]
    expect: unknown
