tree: { leaves: 3, spines: 2, hosts: 2, cables: 1 }
cases:
  - name: two loops on one switch are one finding
    cables: |
      leaf2/20 -- leaf2/21
      leaf2/30 -- leaf2/25
    subject: leaf2
    expect: finding
    says: ["port 20 to port 21, port 25 to port 30"]
  - { name: a cable between two leaves, cables: leaf1/20 -- leaf2/20, expect: not_applicable }
  - { name: no topology, without_tree: true, expect: unknown }
