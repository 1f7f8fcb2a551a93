# The outputs are constructed, without the lines that do not matter.
tree: { leaves: 2, spines: 2, hosts: 2, cables: 1 }
cases:
  - name: both ends count
    outputs:
      - |
        # saved 2026-12-31T08:00:00Z
        GUID 0x2c90300000300 port 1: [LinkDownedCounter == 1]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
      - |
        # saved 2026-12-31T08:10:00Z
        GUID 0x2c90300000300 port 1: [LinkDownedCounter == 4]
        GUID 0x2c90300000501 port 1: [LinkDownedCounter == 3]
        ## Summary: 8 nodes checked, 2 bad nodes found
        ## Suppressed:
    expect: finding
    subject: leaf1/1
    severity: warning
    says: ["between leaf1 port 1 and cn01 mlx5_0 port 1 keeps going down: 3 more times", "not a reboot"]
  - name: the switch's end alone is a host that reboots
    outputs:
      - |
        # saved 2026-12-31T08:00:00Z
        GUID 0x2c90300000300 port 1: [LinkDownedCounter == 1]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
      - |
        # saved 2026-12-31T08:10:00Z
        GUID 0x2c90300000300 port 1: [LinkDownedCounter == 14]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: pass
  - name: between switches one end is enough
    outputs:
      - |
        # saved 2026-12-31T08:00:00Z
        ## Summary: 8 nodes checked, 0 bad nodes found
        ## Suppressed:
      - |
        # saved 2026-12-31T08:10:00Z
        GUID 0x2c90300000100 port 1: [LinkDownedCounter == 2]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: finding
    subject: leaf1/3
  - name: once
    outputs:
      - |
        # saved 2026-12-31T08:00:00Z
        ## Summary: 8 nodes checked, 0 bad nodes found
        ## Suppressed:
      - |
        # saved 2026-12-31T08:10:00Z
        GUID 0x2c90300000300 port 1: [LinkDownedCounter == 1]
        GUID 0x2c90300000501 port 1: [LinkDownedCounter == 1]
        ## Summary: 8 nodes checked, 2 bad nodes found
        ## Suppressed:
    expect: pass
  - name: twice in a week
    outputs:
      - |
        # saved 2026-12-24T08:00:00Z
        ## Summary: 8 nodes checked, 0 bad nodes found
        ## Suppressed:
      - |
        # saved 2026-12-31T08:00:00Z
        GUID 0x2c90300000300 port 1: [LinkDownedCounter == 2]
        GUID 0x2c90300000501 port 1: [LinkDownedCounter == 2]
        ## Summary: 8 nodes checked, 2 bad nodes found
        ## Suppressed:
    expect: finding
    severity: info
    says: ["in 7 days"]
  - name: old link-downs
    outputs:
      - |
        # saved 2026-12-31T08:00:00Z
        GUID 0x2c90300000300 port 1: [LinkDownedCounter == 7]
        GUID 0x2c90300000501 port 1: [LinkDownedCounter == 7]
        ## Summary: 8 nodes checked, 2 bad nodes found
        ## Suppressed:
      - |
        # saved 2026-12-31T08:10:00Z
        GUID 0x2c90300000300 port 1: [LinkDownedCounter == 7]
        GUID 0x2c90300000501 port 1: [LinkDownedCounter == 7]
        ## Summary: 8 nodes checked, 2 bad nodes found
        ## Suppressed:
    expect: not_applicable
  - name: the host's end was not read
    outputs:
      - |
        # Port counters: Lid 3 port 1
        LinkDownedCounter:...............1
      - |
        # Port counters: Lid 3 port 1
        LinkDownedCounter:...............4
    expect: unknown
    subject: leaf1/1
    says: ["the other end of the link"]
  - name: more than a few reboots
    outputs:
      - |
        # Port counters: Lid 3 port 1
        LinkDownedCounter:...............1
      - |
        # Port counters: Lid 3 port 1
        LinkDownedCounter:...............40
    expect: finding
  - name: no counters are given
    expect: unknown
    says: ["needs the output of ibqueryerrors"]
