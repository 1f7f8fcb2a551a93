tree: { leaves: 3, spines: 2, hosts: 2, cables: 2 }
cases:
  - name: the baseline shows what too few twins cannot
    tree: { leaves: 2, spines: 2, hosts: 2, cables: 2 }
    cables: leaf2/3 = none
    baseline: ""
    expect: finding
    severity: warning
    says: [leaf2 port 3 and spine1 port 3]
  - name: an uplink that the twins never had
    baseline: leaf1/20 -- spine1/20
    expect: finding
    says: [leaf1 port 20, spine1 port 20, Both switches]
  - name: one port of a host that is still there
    baseline: leaf2/20 -- cn01 mlx5_0/2
    subject: leaf2/20
    expect: finding
    says: [cn01 mlx5_0 port 2, not switched off]
  - { name: it is reported as a missing cable, cables: leaf1/3 = none, baseline: "", expect: not_applicable }
  - { name: it was moved to other ports, cables: leaf1/21 -- spine1/21, baseline: leaf1/20 -- spine1/20, expect: not_applicable }
  - { name: the whole host is gone, cables: leaf1/1 = none, baseline: "", expect: not_applicable }
  - { name: no topology, without_tree: true, baseline: "", expect: unknown }
