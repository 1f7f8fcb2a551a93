tree: { leaves: 2, spines: 2, hosts: 0, cables: 1 }
cables: |
  leaf3/1 -- spine1/3
  leaf3/2 -- spine2/3
  leaf4/1 -- spine1/4
  leaf4/2 -- spine2/4
  leaf1/11 -- gpu1 mlx5_0/1
  leaf1/12 -- gpu2 mlx5_0/1
  leaf2/11 -- gpu1 mlx5_1/1
  leaf2/12 -- gpu2 mlx5_1/1
  leaf3/11 -- gpu3 mlx5_0/1
  leaf3/12 -- gpu4 mlx5_0/1
  leaf3/13 -- gpu5 mlx5_0/1
  leaf3/14 -- gpu6 mlx5_0/1
  leaf4/11 -- gpu3 mlx5_1/1
  leaf4/12 -- gpu4 mlx5_1/1
  leaf4/13 -- gpu5 mlx5_1/1
  leaf4/14 -- gpu6 mlx5_1/1
cases:
  - name: one host
    cables: leaf4/12 = none
    expect: finding
    severity: warning
    says: ["gpu4 has 1 of 2 rails, without mlx5_1 port 1: no link to leaf4 port 12"]
  - name: hosts that lack the same leaf are one finding
    cables: |
      leaf4/12 = none
      leaf4/13 = none
    subject: gpu[4-5]
    expect: finding
    says: [leaf4 ports 12-13]
  - name: an absent leaf
    cables: |
      leaf2/1 = none
      leaf2/2 = none
      leaf2/11 = none
      leaf2/12 = none
    subject: gpu[1-2]
    expect: finding
    severity: warning
    says: [a leaf seems to be absent, "port 2 of spine[1-2]"]
  - name: a whole leaf of hosts may have been built with one rail
    cables: |
      leaf2/11 = none
      leaf2/12 = none
    expect: finding
    severity: info
  - name: many hosts on a working leaf may have been built with one rail
    cables: |
      leaf4/14 = none
      leaf4/24 -- gpu6 mlx5_1/1
      leaf4/13 = none
      leaf4/23 -- gpu5 mlx5_1/1
      leaf3/31 -- gpu11 mlx5_0/1
      leaf3/32 -- gpu12 mlx5_0/1
      leaf3/33 -- gpu13 mlx5_0/1
      leaf3/34 -- gpu14 mlx5_0/1
      leaf3/35 -- gpu15 mlx5_0/1
      leaf4/12 = none
      leaf4/22 -- gpu4 mlx5_1/1
    expect: finding
    severity: info
    says: [may never have been cabled]
  - name: the second card bears no host's name
    cables: leaf4/12 -- MT4123 ConnectX6 Mellanox Technologies/1
    expect: not_applicable
  - name: hosts of another role have one port
    cables: leaf1/20 -- login1 mlx5_0/1
    expect: not_applicable
  - name: the baseline names the lost port instead
    cables: leaf4/12 = none
    baseline: ""
    expect: not_applicable
  - { name: no topology, without_tree: true, expect: unknown }
