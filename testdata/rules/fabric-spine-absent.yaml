tree: { leaves: 3, spines: 4, hosts: 2, cables: 1 }
cases:
  - name: a spine in the middle
    cables: |
      leaf1/4 = none
      leaf2/4 = none
      leaf3/4 = none
    expect: finding
    severity: warning
    says: ["spine2 seems to be absent: leaf[1-3] have no link at port 4", 3 of 4 uplinks]
  - name: the first spine
    cables: |
      leaf1/3 = none
      leaf2/3 = none
      leaf3/3 = none
    expect: finding
    says: [spine1 seems to be absent, port 3]
  - name: the first of two
    tree: { leaves: 2, spines: 2, hosts: 2, cables: 1 }
    cables: |
      leaf1/3 = none
      leaf2/3 = none
    expect: finding
    says: [spine1 seems to be absent, 1 of 2 uplinks]
  - name: spines whose names have no numbers
    tree: { leaves: 3, spines: 0, hosts: 2, cables: 0 }
    cables: |
      leaf1/3 -- east/1
      leaf2/3 -- east/2
      leaf3/3 -- east/3
      leaf1/5 -- west/1
      leaf2/5 -- west/2
      leaf3/5 -- west/3
    expect: finding
    severity: info
    says: [A spine may be absent]
  - name: ports were left free between spines whose numbers skip none
    cables: |
      leaf1/8 -- spine4/1
      leaf2/8 -- spine4/2
      leaf3/8 -- spine4/3
    expect: not_applicable
  - name: the baseline names it instead
    cables: |
      leaf1/4 = none
      leaf2/4 = none
      leaf3/4 = none
    baseline: ""
    expect: not_applicable
  - { name: every spine is there, expect: not_applicable }
  - { name: no topology, without_tree: true, expect: unknown }
