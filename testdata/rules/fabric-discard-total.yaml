# The outputs are constructed, without the lines that do not matter.
tree: { leaves: 2, spines: 2, hosts: 2, cables: 1 }
cases:
  - name: many, and the link was once down
    outputs:
      - |
        GUID 0x2c90300000300 port 1: [PortXmitDiscards == 20000] [LinkDownedCounter == 1]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: finding
    says: ["20000 packets on their way to cn01 mlx5_0 port 1", "may explain them all", "no sign of a bad cable"]
  - name: a few
    outputs:
      - |
        GUID 0x2c90300000300 port 1: [PortXmitDiscards == 999]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: pass
  - name: no more than its link-downs explain
    outputs:
      - |
        GUID 0x2c90300000300 port 1: [LinkDownedCounter == 6] [PortXmitDiscards == 3000]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: pass
  - name: no counters are given
    expect: unknown
    says: ["needs the output of ibqueryerrors"]
