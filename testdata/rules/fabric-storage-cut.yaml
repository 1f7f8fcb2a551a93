tree: { leaves: 3, spines: 2, hosts: 6, cables: 1 }
cases:
  - name: six servers behind two uplinks
    servers: cn[01-06]
    expect: finding
    subject: leaf1/7
    says: ["400 of the servers' 1200 Gb/s", leaf1 port 7 to spine1 port 1 and leaf1 port 8 to spine2 port 1, 2 links of leaf1]
  - name: clients on the servers' leaf do not hide the cut from the others
    tree: { leaves: 6, spines: 1, hosts: 8, cables: 1 }
    servers: cn[01-04]
    expect: finding
    says: ["273 of the servers' 800 Gb/s", It carries 200 Gb/s]
  - name: the cut is between two islands
    tree: { leaves: 1, spines: 1, hosts: 4, cables: 4 }
    cables: |
      spine1/9 -- spine9/9
      spine9/1 -- leaf9/5
      spine9/2 -- leaf9/6
      leaf9/1 -- oss01 mlx5_0/1
      leaf9/2 -- oss02 mlx5_0/1
      leaf9/3 -- oss03 mlx5_0/1
    servers: oss[01-03]
    expect: finding
    says: ["200 of the servers' 600 Gb/s, limited by spine9 port 9 to spine1 port 9"]
  - { name: the same servers spread over the leaves, servers: "cn[01-02,07-08,13-14]", expect: pass }
  - name: exactly half
    tree: { leaves: 3, spines: 2, hosts: 4, cables: 1 }
    servers: cn[01-04]
    expect: pass
  - { name: the clients are slower still, servers: "cn[01-16]", expect: pass }
  - { name: no servers are named, expect: not_applicable }
  - { name: none of the servers is there, servers: "oss[01-06]", expect: unknown, says: [no host of --servers] }
  - { name: no topology, without_tree: true, servers: "cn[01-06]", expect: unknown, says: [needs the output of ibnetdiscover] }
