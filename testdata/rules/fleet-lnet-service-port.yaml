base: lustre
cases:
  - name: one node listens elsewhere
    nodes: { "n[1-2]": "", n3: /sys/module/ko2iblnd/parameters/service = 988 }
    expect: finding
    says: ["o2ib: 987 on n[1-2], 988 on n3"]
  - name: o2ib0 is o2ib
    nodes:
      n1: ""
      n2: |
        use parts/lustre version=2.15.5 networks=o2ib0(ib0)
        /sys/module/ko2iblnd/parameters/service = 988
    expect: finding
  - name: the other port is on another network
    nodes:
      "n[1-2]": ""
      n3: |
        use parts/lustre version=2.15.5 networks=o2ib5(ib0)
        use parts/lnet-up network=o2ib5 credits=8
        /sys/module/ko2iblnd/parameters/service = 988
    expect: pass
  - name: a single node
    nodes: { n1: /sys/module/ko2iblnd/parameters/service = 988 }
    expect: not_applicable
  - name: the port cannot be read
    nodes: { "n[1-2]": "", n3: /sys/module/ko2iblnd/parameters/service ! denied }
    expect: unknown
