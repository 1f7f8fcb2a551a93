# The outputs are constructed, without the lines that do not matter.
tree: { leaves: 2, spines: 2, hosts: 2, cables: 1 }
cases:
  - name: queries failed
    outputs:
      - |
        ## Summary: 8 nodes checked, 0 bad nodes found
        ## 172 PMA query failures
        ## Suppressed:
    expect: finding
    says: ["output2.txt says that 172 of its queries failed"]
  - name: it is cut
    outputs:
      - |
        GUID 0x2c90300000300 port 3: [SymbolErrorCounter == 1]
    expect: finding
    says: ["ends without a summary"]
  - name: the end of its summary was not pasted
    outputs:
      - |
        GUID 0x2c90300000300 port 3: [SymbolErrorCounter == 1]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## 24 ports checked, 1 ports have errors beyond threshold
    expect: finding
    says: ["lacks the last lines of its summary"]
  - name: lines were filtered out
    outputs:
      - |
        GUID 0x2c90300000300 port 3: [SymbolErrorCounter == 1]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## 24 ports checked, 5 ports have errors beyond threshold
        ## Suppressed:
    expect: finding
    says: ["only 1 of the 5 ports"]
  - name: it is whole
    outputs:
      - |
        ## Summary: 8 nodes checked, 0 bad nodes found
        ## (null)
        ## Suppressed:
    expect: pass
  - name: --counters reads no errors
    outputs:
      - |
        Data Counters for 0x2c90300000300 "leaf1"
        GUID 0x2c90300000300 port 1: [PortXmitData == 72 (288.000B)]
        ## Summary: 8 nodes checked, 1 bad nodes found
        ## Suppressed:
    expect: unknown
  - name: no counters are given
    expect: unknown
    says: ["needs the output of ibqueryerrors"]
