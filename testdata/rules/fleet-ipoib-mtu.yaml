base: connectx3
cases:
  - name: one node has a smaller MTU
    nodes: { "n[1-2]": "", n3: /sys/class/net/ib0/mtu = 32768 }
    expect: finding
    says: ["192.0.2.0/24, connected: 65520 on n[1-2], 32768 on n3"]
  - name: so have the members of a bond
    nodes:
      "n[1-2]": ""
      n3: |
        use parts/ib-bond
        /sys/class/net/ib{0..1}/mtu = 32768
    expect: finding
  - name: it has a second, lower address
    nodes:
      "n[1-2]": ""
      n3: |
        /sys/class/net/ib0/mtu = 32768
        /cmd/ip-address.txt += 4: ib0 inet 10.9.9.9/24 scope global ib0
    expect: finding
    says: ["192.0.2.0/24, connected: 65520 on n[1-2], 32768 on n3"]
  - name: it is in datagram mode
    nodes:
      "n[1-2]": ""
      n3: |
        /sys/class/net/ib0/mode = datagram
        /sys/class/net/ib0/mtu = 2044
    expect: pass
  - name: it is in another subnet
    nodes:
      "n[1-2]": ""
      n3: |
        /sys/class/net/ib0/mtu = 32768
        /cmd/ip-address.txt = 4: ib0 inet 198.51.100.11/24 scope global ib0
    expect: pass
  - name: it only sets up RDMA connections
    nodes:
      "n[1-2]": ""
      n3: |
        use lustre
        /sys/class/net/ib0/mtu = 32768
    expect: pass
  - name: the MTU cannot be read
    nodes: { "n[1-2]": "", n3: /sys/class/net/ib0/mtu ! denied }
    expect: unknown
