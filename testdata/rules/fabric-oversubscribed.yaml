tree: { leaves: 4, spines: 2, hosts: 8, cables: 4 }
cases:
  - name: a leaf with a quarter of the uplinks
    cables: |
      leaf1/10 = none
      leaf1/11 = none
      leaf1/12 = none
      leaf1/14 = none
      leaf1/15 = none
      leaf1/16 = none
    subject: leaf1
    expect: finding
    severity: warning
    says: ["4:1, against 1:1 on other leaves of the same spines: 8 host links on 2 uplinks"]
  - name: half the uplinks is a usual design
    cables: |
      leaf1/11 = none
      leaf1/12 = none
      leaf1/15 = none
      leaf1/16 = none
    expect: finding
    severity: info
  - name: the other leaves' hosts may be off
    tree: { leaves: 3, spines: 1, hosts: 2, cables: 1 }
    cables: |
      leaf1/11 -- cn11 mlx5_0/1
      leaf1/12 -- cn12 mlx5_0/1
    expect: finding
    severity: info
  - name: a full leaf beside half-empty ones
    tree: { leaves: 3, spines: 2, hosts: 2, cables: 2 }
    cables: |
      leaf1/11 -- cn11 mlx5_0/1
      leaf1/12 -- cn12 mlx5_0/1
      leaf1/13 -- cn13 mlx5_0/1
    expect: pass
  - name: missing cables are reported as such
    cables: |
      leaf1/9 = none
      leaf1/10 = none
      leaf1/11 = none
      leaf1/12 = none
    expect: pass
  - name: so are slow uplinks
    tree: { leaves: 4, spines: 2, hosts: 2, cables: 1 }
    cables: leaf1/3 = 1xSDR
    expect: pass
  - { name: all leaves are at 4:1, tree: { leaves: 4, spines: 2, hosts: 8, cables: 1 }, expect: pass }
  - { name: one switch, tree: { leaves: 1, spines: 0, hosts: 8, cables: 0 }, expect: not_applicable }
  - { name: no topology, without_tree: true, expect: unknown }
