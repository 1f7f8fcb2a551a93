# The outputs are constructed from what the tools print. cn01 has LID 7, and cn05 LID 11.
tree: { leaves: 4, spines: 2, hosts: 8, cables: 2 }
cases:
  - name: the only manager of 32 ports
    outputs:
      - |
        IsSM ports
        PortInfoRecord dump:
        EndPortLid..............7
        master_sm_base_lid......7
        IsSMdisabled ports
        sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER
    expect: finding
    says: [cn01 mlx5_0, 32 ports]
  - name: a tiny fabric
    cables: leaf4/8 = none
    outputs:
      - |
        IsSM ports
        PortInfoRecord dump:
        EndPortLid..............7
        master_sm_base_lid......7
        IsSMdisabled ports
        sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER
    expect: not_applicable
  - name: one stands by
    outputs: ["sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER", "sminfo: sm lid 11 sm guid 0x2c90300000b01, activity count 20 priority 1 state 2 SMINFO_STANDBY"]
    expect: pass
  - name: the list is cut short
    outputs:
      - |
        IsSM ports
        PortInfoRecord dump:
        EndPortLid..............7
        master_sm_base_lid......7
      - "sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER"
    expect: unknown
  - name: the list lacks the master that its ports obey
    outputs:
      - |
        IsSM ports
        PortInfoRecord dump:
        EndPortLid..............7
        master_sm_base_lid......11
        IsSMdisabled ports
        sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER
    expect: unknown
  - name: a port whose manager is switched off is no standby
    outputs:
      - |
        IsSM ports
        PortInfoRecord dump:
        EndPortLid..............7
        master_sm_base_lid......7
        IsSMdisabled ports
        PortInfoRecord dump:
        EndPortLid..............11
        sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER
    expect: finding
  - name: sminfo alone shows only the master
    outputs: ["sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER"]
    expect: unknown
