tree: { leaves: 2, spines: 1, hosts: 2, cables: 1 }
cables: |
  leaf1/9 -- oss01 mlx5_0/1
  leaf2/9 -- oss02 mlx5_0/1
cases:
  - name: two of four are not there, and those already named are not suggested
    servers: oss[01-04]
    expect: finding
    subject: oss[03-04]
    never_says: [did you mean]
  - { name: a misspelling, servers: "oss01,os02", expect: finding, says: ["did you mean `oss02`?"] }
  - { name: the name of its IPoIB address, servers: oss01-ib0, expect: finding, says: ["did you mean `oss01`?"] }
  - { name: another case and a domain, servers: "OSS01,oss02.example.org", expect: not_applicable }
  - { name: no topology, without_tree: true, servers: oss01, expect: unknown }
