tree: { leaves: 2, spines: 1, hosts: 2, cables: 1 }
cases:
  - name: two cards on one leaf
    cables: leaf1/9 -- cn01 mlx5_1/1
    servers: CN01.example.org
    expect: finding
    subject: cn01
    says: [All 2 ports of cn01 lead to leaf1, cn01 mlx5_1 port 1 to leaf1 port 9]
  - { name: two ports of one card on one leaf, cables: leaf1/9 -- cn01 mlx5_0/2, servers: cn01, expect: finding }
  - { name: on two leaves, cables: leaf2/9 -- cn01 mlx5_1/1, servers: cn01, expect: pass }
  - { name: one port, servers: cn01, expect: not_applicable }
  - { name: a client, cables: leaf1/9 -- cn01 mlx5_1/1, servers: cn02, expect: not_applicable }
  - name: there is no other leaf
    tree: { leaves: 1, spines: 0, hosts: 2, cables: 0 }
    cables: leaf1/9 -- cn01 mlx5_1/1
    servers: cn01
    expect: not_applicable
  - { name: no topology, without_tree: true, servers: cn01, expect: unknown }
