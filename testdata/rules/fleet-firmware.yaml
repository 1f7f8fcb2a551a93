base: connectx3
cases:
  - name: one card is behind
    nodes: { "n[1-2]": "", n3: /sys/class/infiniband/mlx4_0/fw_ver = 2.40.7000 }
    expect: finding
    says: ["MT_1090120019: 2.42.5000 on n[1-2], 2.40.7000 on n3"]
  - name: it is another board
    nodes:
      "n[1-2]": ""
      n3: |
        /sys/class/infiniband/mlx4_0/fw_ver = 2.40.7000
        /sys/class/infiniband/mlx4_0/board_id = MT_1100120019
    expect: pass
  - name: two cards of a single node, which its own check reports
    nodes:
      n1: |
        use parts/connectx7-card hca=mlx5_0 bus=04
        use parts/connectx7-card hca=mlx5_1 bus=05
        /sys/class/infiniband/mlx5_1/fw_ver = 28.39.1002
    expect: not_applicable
  - name: the version cannot be read
    nodes: { "n[1-2]": "", n3: /sys/class/infiniband/mlx4_0/fw_ver ! invalid }
    expect: unknown
