tree: { leaves: 3, spines: 2, hosts: 2, cables: 1 }
cases:
  - name: a narrow link
    cables: leaf1/2 = 1xHDR
    baseline: ""
    subject: leaf1/2
    expect: finding
    severity: warning
    says: ["leaf1 port 2 and cn02 mlx5_0 port 1 runs at 1X HDR, down from 4X HDR", The same two ports]
  - { name: a server's link, cables: leaf1/2 = 4xEDR, baseline: "", servers: cn02, expect: finding, severity: critical }
  - name: it was moved besides
    cables: |
      leaf2/20 -- cn02 mlx5_0/1
      leaf2/20 = 4xEDR
    baseline: ""
    expect: finding
    says: [it was moved]
  - { name: it is faster, baseline: leaf1/2 = 4xEDR, expect: not_applicable }
  - { name: it was as slow before, cables: leaf1/2 = 4xEDR, baseline: leaf1/2 = 4xEDR, expect: not_applicable }
  - { name: no topology, without_tree: true, baseline: "", expect: unknown }
