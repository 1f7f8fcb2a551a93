tree: { leaves: 3, spines: 2, hosts: 8, cables: 2 }
cases:
  - name: beyond the limit
    thresholds: { max_ratio: 1.5 }
    expect: finding
    says: ["oversubscribed 2:1, beyond the site's limit of 1.5:1"]
  - { name: at the limit, thresholds: { max_ratio: 2 }, expect: pass }
  - { name: beyond it only for a missing cable, thresholds: { max_ratio: 2 }, cables: leaf1/9 = none, expect: pass }
  - { name: no limit is set, expect: not_applicable }
  - { name: no topology, thresholds: { max_ratio: 2 }, without_tree: true, expect: unknown }
