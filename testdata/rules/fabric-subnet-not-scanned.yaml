# The outputs are constructed from what the tools print. cn01 has LID 7, and cn05 LID 11.
tree: { leaves: 4, spines: 2, hosts: 4, cables: 2 }
cases:
  - name: the second port is on another subnet
    outputs: ["advisor scan ran on a host with the active port mlx5_0/1 0x0002c90300000701", "advisor scan ran on a host with the active port mlx5_1/1 0x0002c90399990001"]
    expect: finding
    says: [--port mlx5_1/1]
  - name: both are on the one that was scanned
    cables: leaf2/9 -- cn01 mlx5_1/1
    outputs: ["advisor scan ran on a host with the active port mlx5_0/1 0x0002c90300000701", "advisor scan ran on a host with the active port mlx5_1/1 0x0002c90300001701"]
    expect: pass
  - name: the scan gave no topology
    without_tree: true
    outputs: ["advisor scan ran on a host with the active port mlx5_0/1 0x0002c90300000701", "advisor scan ran on a host with the active port mlx5_1/1 0x0002c90399990001"]
    expect: unknown
