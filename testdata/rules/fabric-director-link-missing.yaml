tree: { leaves: 0, spines: 0, hosts: 0, cables: 0 }
cables: |
  MF0;core:CS7500/L01/U1/1 -- cn01 mlx5_0/1
  MF0;core:CS7500/L02/U1/1 -- cn02 mlx5_0/1
  MF0;core:CS7500/L03/U1/1 -- cn03 mlx5_0/1
  MF0;core:CS7500/L01/U1/19 -- MF0;core:CS7500/S01/U1/1
  MF0;core:CS7500/L02/U1/19 -- MF0;core:CS7500/S01/U1/2
  MF0;core:CS7500/L03/U1/19 -- MF0;core:CS7500/S01/U1/3
  MF0;core:CS7500/L01/U1/20 -- MF0;core:CS7500/S02/U1/1
  MF0;core:CS7500/L02/U1/20 -- MF0;core:CS7500/S02/U1/2
  MF0;core:CS7500/L03/U1/20 -- MF0;core:CS7500/S02/U1/3
cases:
  - name: a link between two modules
    cables: MF0;core:CS7500/L02/U1/20 = none
    expect: finding
    says: ["1 of 2 links inside its director: none to core/S02", port 20]
    never_says: [reseat both ends]
  - { name: all links are up, expect: not_applicable }
  - name: a cable between two switches
    tree: { leaves: 4, spines: 2, hosts: 2, cables: 2 }
    cables: leaf1/3 = none
    expect: not_applicable
  - { name: no topology, without_tree: true, expect: unknown }
