tree: { leaves: 3, spines: 2, hosts: 2, cables: 1 }
cases:
  - name: a leaf with its hosts
    cables: &without_leaf2 |
      leaf2/1 = none
      leaf2/2 = none
      leaf2/3 = none
      leaf2/4 = none
    baseline: ""
    subject: leaf2
    expect: finding
    severity: warning
    says: ["with 2 links to other switches and the links of cn[03-04]", "spine[1-2]/2"]
  - { name: a leaf with a server, cables: *without_leaf2, baseline: "", servers: cn03, expect: finding, severity: critical }
  - name: the last spine, which only a baseline shows
    cables: |
      leaf1/4 = none
      leaf2/4 = none
      leaf3/4 = none
    baseline: ""
    expect: finding
    says: [The switch spine2 is gone, "leaf[1-3]/4"]
  - name: a spine was replaced
    cables: |
      leaf1/4 -- spine9/1
      leaf2/4 -- spine9/2
      leaf3/4 -- spine9/3
    baseline: ""
    expect: not_applicable
  - { name: no baseline, cables: *without_leaf2, expect: not_applicable }
  - { name: no topology, without_tree: true, baseline: "", expect: unknown }
