# The outputs are constructed, without the lines that do not matter.
tree: { leaves: 2, spines: 2, hosts: 2, cables: 1 }
cases:
  - name: an adapter's counter
    outputs:
      - |
        GUID 0x2c90300000501 port 1: [SymbolErrorCounter == 65535]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: finding
    subject: leaf1/1
    says: ["cn01 mlx5_0 port 1, linked to leaf1 port 1,", "SymbolErrorCounter at 65535", "unknown, not zero", "perfquery -R -G 0x0002c90300000501 1 0x0fff", "erases"]
  - name: counters of 4 and 8 bits, at both ends
    outputs:
      - |
        GUID 0x2c90300000300 port 1: [LocalLinkIntegrityErrors == 15]
        GUID 0x2c90300000501 port 1: [LinkDownedCounter == 255]
        ## Summary: 8 nodes checked, 2 bad nodes found
        ## Suppressed:
    expect: finding
    says: ["LocalLinkIntegrityErrors at 15", "cn01 mlx5_0 port 1 has LinkDownedCounter at 255"]
  - name: a 64-bit counter passes that value
    outputs:
      - |
        GUID 0x2c90300000300 port 3: [SymbolErrorCounter == 65535 (63.999K)]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: not_applicable
  - name: the 64-bit form was read too
    outputs:
      - |
        # Port counters: Lid 3 port 3
        SymbolErrorCounter:..............65535
      - |
        # Port extended counters: Lid 3 port 3
        SymbolErrorCounter:..............90000
      - |
        ## Summary: 8 nodes checked, 0 bad nodes found
        ## Suppressed:
    expect: not_applicable
  - name: waits and relay errors fill up on healthy fabrics
    outputs:
      - |
        GUID 0x2c90300000300 port 1: [PortRcvSwitchRelayErrors == 65535] [PortXmitWait == 4294967295]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: not_applicable
  - name: no counters are given
    expect: unknown
    says: ["needs the output of ibqueryerrors"]
