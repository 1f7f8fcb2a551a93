# The outputs are constructed, without the lines that do not matter.
tree: { leaves: 2, spines: 2, hosts: 2, cables: 1 }
cases:
  - name: both ends are one finding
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
    expect: finding
    subject: leaf1/1
    says: ["between leaf1 port 1 and cn01 mlx5_0 port 1 has gone down 7 times", "unknown age", "did not rise"]
  - name: the switch's end alone is a host that reboots
    outputs:
      - |
        GUID 0x2c90300000300 port 1: [LinkDownedCounter == 40]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: not_applicable
  - name: a few
    outputs:
      - |
        GUID 0x2c90300000300 port 1: [LinkDownedCounter == 4]
        GUID 0x2c90300000501 port 1: [LinkDownedCounter == 4]
        ## Summary: 8 nodes checked, 2 bad nodes found
        ## Suppressed:
    expect: pass
  - name: every link has as many
    tree: { leaves: 2, spines: 2, hosts: 2, cables: 3 }
    outputs:
      - |
        GUID 0x2c90300000300 port 3: [LinkDownedCounter == 8]
        GUID 0x2c90300000300 port 4: [LinkDownedCounter == 8]
        GUID 0x2c90300000300 port 5: [LinkDownedCounter == 8]
        GUID 0x2c90300000300 port 6: [LinkDownedCounter == 8]
        GUID 0x2c90300000300 port 7: [LinkDownedCounter == 8]
        GUID 0x2c90300000300 port 8: [LinkDownedCounter == 8]
        GUID 0x2c90300000400 port 3: [LinkDownedCounter == 8]
        GUID 0x2c90300000400 port 4: [LinkDownedCounter == 8]
        GUID 0x2c90300000400 port 5: [LinkDownedCounter == 8]
        GUID 0x2c90300000400 port 6: [LinkDownedCounter == 8]
        GUID 0x2c90300000400 port 7: [LinkDownedCounter == 8]
        GUID 0x2c90300000400 port 8: [LinkDownedCounter == 8]
        ## Summary: 8 nodes checked, 2 bad nodes found
        ## Suppressed:
    expect: pass
  - name: no counters are given
    expect: unknown
    says: ["needs the output of ibqueryerrors"]
