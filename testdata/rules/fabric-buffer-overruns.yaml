# The outputs are constructed, without the lines that do not matter.
tree: { leaves: 2, spines: 2, hosts: 2, cables: 1 }
cases:
  - name: overruns rise
    outputs:
      - |
        # saved 2026-12-31T08:00:00Z
        GUID 0x2c90300000300 port 1: [ExcessiveBufferOverrunErrors == 1]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
      - |
        # saved 2026-12-31T08:10:00Z
        GUID 0x2c90300000300 port 1: [ExcessiveBufferOverrunErrors == 3]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: finding
    subject: leaf1/1
    says: ["leaf1 port 1 receives more from cn01 mlx5_0 port 1", "from 1 to 3"]
  - name: old overruns
    outputs:
      - |
        # saved 2026-12-31T08:00:00Z
        GUID 0x2c90300000300 port 1: [ExcessiveBufferOverrunErrors == 3]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
      - |
        # saved 2026-12-31T08:10:00Z
        GUID 0x2c90300000300 port 1: [ExcessiveBufferOverrunErrors == 3]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: not_applicable
  - name: the link bounced
    outputs:
      - |
        # saved 2026-12-31T08:00:00Z
        ## Summary: 8 nodes checked, 0 bad nodes found
        ## Suppressed:
      - |
        # saved 2026-12-31T08:10:00Z
        GUID 0x2c90300000300 port 1: [ExcessiveBufferOverrunErrors == 1] [LinkDownedCounter == 1]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: not_applicable
  - name: no counters are given
    expect: unknown
    says: ["needs the output of ibqueryerrors"]
