# The outputs are constructed, without the lines that do not matter.
tree: { leaves: 2, spines: 2, hosts: 2, cables: 1 }
cases:
  - name: discards rise
    outputs:
      - |
        # saved 2026-12-31T08:00:00Z
        GUID 0x2c90300000300 port 1: [PortXmitDiscards == 5]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
      - |
        # saved 2026-12-31T08:10:00Z
        GUID 0x2c90300000300 port 1: [PortXmitDiscards == 505]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: finding
    subject: leaf1/1
    severity: warning
    says: ["leaf1 port 1 keeps discarding packets on their way to cn01 mlx5_0 port 1: 3000 an hour", "perfquery -D -G 0x0002c90300000300 1"]
  - name: --details prints timeouts as errors of mapping
    outputs:
      - |
        # saved 2026-12-31T08:00:00Z
        ## Summary: 8 nodes checked, 0 bad nodes found
        ## Suppressed:
      - |
        # saved 2026-12-31T08:10:00Z
        GUID 0x2c90300000300 port 1: [PortXmitDiscards == 500] [PortDLIDMappingErrors == 500]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: finding
    says: ["waited too long for credit"]
    never_says: ["perfquery -D"]
  - name: perfquery -D shows packets above the MTU
    outputs:
      - |
        # saved 2026-12-31T08:00:00Z
        ## Summary: 8 nodes checked, 0 bad nodes found
        ## Suppressed:
      - |
        # saved 2026-12-31T08:10:00Z
        GUID 0x2c90300000300 port 1: [PortXmitDiscards == 500]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
      - |
        # PortXmitDiscardDetails counters: Lid 3 port 1
        PortInactiveDiscards:............0
        PortNeighborMTUDiscards:.........500
        PortSwLifetimeLimitDiscards:.....0
        PortSwHOQLifetimeLimitDiscards:..0
    expect: finding
    says: ["Most were larger than the link's MTU"]
  - name: a stalled host is one finding
    outputs:
      - |
        # saved 2026-12-31T08:00:00Z
        ## Summary: 8 nodes checked, 0 bad nodes found
        ## Suppressed:
      - |
        # saved 2026-12-31T08:10:00Z
        GUID 0x2c90300000300 port 1: [PortXmitDiscards == 500]
        GUID 0x2c90300000100 port 1: [PortXmitDiscards == 900]
        ## Summary: 8 nodes checked, 2 bad nodes found
        ## Suppressed:
    expect: finding
    says: ["leaf1 port 1 keeps"]
    never_says: ["spine1"]
  - name: a few
    outputs:
      - |
        # saved 2026-12-31T08:00:00Z
        GUID 0x2c90300000300 port 1: [PortXmitDiscards == 5]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
      - |
        # saved 2026-12-31T08:10:00Z
        GUID 0x2c90300000300 port 1: [PortXmitDiscards == 14]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: pass
  - name: the link went down
    outputs:
      - |
        # saved 2026-12-31T08:00:00Z
        ## Summary: 8 nodes checked, 0 bad nodes found
        ## Suppressed:
      - |
        # saved 2026-12-31T08:10:00Z
        GUID 0x2c90300000300 port 1: [PortXmitDiscards == 500] [LinkDownedCounter == 1]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: not_applicable
  - name: the port has no link
    outputs:
      - |
        # saved 2026-12-31T08:00:00Z
        ## Summary: 8 nodes checked, 0 bad nodes found
        ## Suppressed:
      - |
        # saved 2026-12-31T08:10:00Z
        GUID 0x2c90300000300 port 9: [PortXmitDiscards == 500]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: not_applicable
  - name: waiting alone
    outputs:
      - |
        # saved 2026-12-31T08:00:00Z
        ## Summary: 8 nodes checked, 0 bad nodes found
        ## Suppressed:
      - |
        # saved 2026-12-31T08:10:00Z
        GUID 0x2c90300000300 port 1: [PortXmitWait == 4294967295] [PortRcvSwitchRelayErrors == 900] [VL15Dropped == 90]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: not_applicable
  - name: no counters are given
    expect: unknown
    says: ["needs the output of ibqueryerrors"]
