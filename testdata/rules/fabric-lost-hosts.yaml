tree: { leaves: 3, spines: 2, hosts: 2, cables: 1 }
cases:
  - name: hosts that are off are one finding
    cables: |
      leaf1/1 = none
      leaf3/2 = none
    baseline: ""
    expect: finding
    severity: info
    says: ["2 hosts, cn[01,06], are gone", leaf3/2]
  - name: a server
    cables: leaf1/1 = none
    baseline: ""
    servers: cn01
    expect: finding
    severity: critical
    says: [The server cn01 is gone]
  - name: another host has taken its port
    cables: leaf1/1 -- login1 mlx5_0/1
    baseline: ""
    expect: finding
  - { name: it was moved, cables: leaf2/20 -- cn01 mlx5_0/1, baseline: "", expect: not_applicable }
  - name: it went with its leaf
    cables: |
      leaf2/1 = none
      leaf2/2 = none
      leaf2/3 = none
      leaf2/4 = none
    baseline: ""
    expect: not_applicable
  - { name: no topology, without_tree: true, baseline: "", expect: unknown }
