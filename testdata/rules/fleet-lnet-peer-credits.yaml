base: lustre
cases:
  - name: one node has more credits
    nodes:
      "n[1-2]": ""
      n3: |
        /sys/module/ko2iblnd/parameters/peer_credits = 32
        use parts/lnet-up network=o2ib credits=32
    expect: finding
    says: ["o2ib: 8 on n[1-2], 32 on n3"]
  - name: it is on another network
    nodes:
      "n[1-2]": ""
      n3: |
        use parts/lustre version=2.15.5 networks=o2ib5(ib0)
        /sys/module/ko2iblnd/parameters/peer_credits = 32
        use parts/lnet-up network=o2ib5 credits=32
    expect: pass
  - name: a single node
    nodes: { n1: "" }
    expect: not_applicable
  - name: the credits cannot be read
    nodes:
      "n[1-2]": ""
      n3: |
        /sys/module/ko2iblnd/parameters/peer_credits ! denied
        /sys/kernel/debug/lnet/nis ! denied
    expect: unknown
