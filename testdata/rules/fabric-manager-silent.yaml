# The outputs are constructed from what the tools print. cn01 has LID 7, and cn05 LID 11.
tree: { leaves: 4, spines: 2, hosts: 4, cables: 2 }
cases:
  - name: neither the manager nor its database answers
    outputs: ["advisor scan ran sminfo: failed: query", "advisor scan ran saquery -s: failed: timed out"]
    expect: finding
  - name: a standby took over during the scan
    outputs:
      - "advisor scan ran saquery -s: failed: timed out"
      - |
        advisor scan ran sminfo: failed: query
        sminfo: sm lid 11 sm guid 0x2c90300000b01, activity count 20 priority 9 state 3 SMINFO_MASTER
    expect: not_applicable
  - name: the tools are missing
    outputs: ["advisor scan ran sminfo: missing: not found", "advisor scan ran saquery -s: missing: not found"]
    expect: not_applicable
  - name: no node answered either
    without_tree: true
    outputs: ["advisor scan ran sminfo: failed: query", "advisor scan ran saquery -s: failed: timed out"]
    expect: unknown
