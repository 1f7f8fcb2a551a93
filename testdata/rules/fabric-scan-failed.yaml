# The outputs are constructed from what the tools print. cn01 has LID 7, and cn05 LID 11.
tree: { leaves: 4, spines: 2, hosts: 4, cables: 2 }
cases:
  - name: two tools timed out
    outputs: ["advisor scan ran dump_fts -n: timed_out: stopped after 300 s", "advisor scan ran iblinkinfo: timed_out: stopped after 300 s"]
    expect: finding
    says: [dump_fts -n and iblinkinfo, larger --timeout]
  - name: both queries fail for want of a manager
    outputs: ["advisor scan ran sminfo: failed: query", "advisor scan ran saquery -s: failed: timed out"]
    expect: not_applicable
  - name: no scan
    expect: not_applicable
  - name: the scan's own line is cut short
    outputs: ["advisor scan ran dump_fts -n: timed_"]
    expect: unknown
