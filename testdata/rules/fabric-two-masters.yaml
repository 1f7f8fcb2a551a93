# The outputs are constructed from what the tools print. cn01 has LID 7, and cn05 LID 11.
tree: { leaves: 4, spines: 2, hosts: 4, cables: 2 }
cases:
  - name: two masters, each asked once
    outputs: ["sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER", "sminfo: sm lid 11 sm guid 0x2c90300000b01, activity count 20 priority 9 state 3 SMINFO_MASTER"]
    expect: finding
    subject: cn05 mlx5_0
    severity: warning
    says: [cn01 mlx5_0 port 1 (on leaf1 port 1) with LID 7 and priority 5, on leaf2 port 1, Ask each again]
  - name: both say so again
    outputs:
      - |
        sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER
        sminfo: sm lid 11 sm guid 0x2c90300000b01, activity count 20 priority 9 state 3 SMINFO_MASTER
        sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 15 priority 5 state 3 SMINFO_MASTER
        sminfo: sm lid 11 sm guid 0x2c90300000b01, activity count 25 priority 9 state 3 SMINFO_MASTER
    expect: finding
    severity: critical
    says: [this is no handover]
  - name: one was the master for a while, then the other
    outputs:
      - |
        sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER
        sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 15 priority 5 state 3 SMINFO_MASTER
        sminfo: sm lid 11 sm guid 0x2c90300000b01, activity count 20 priority 9 state 3 SMINFO_MASTER
        sminfo: sm lid 11 sm guid 0x2c90300000b01, activity count 25 priority 9 state 3 SMINFO_MASTER
    expect: finding
    severity: warning
  - name: the log gives the cause
    outputs: ["sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER", "sminfo: sm lid 11 sm guid 0x2c90300000b01, activity count 20 priority 9 state 3 SMINFO_MASTER", "Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> smi_rcv_process_get_response: ERR 2F18: Got SM (0,1,5,3,1) with sm_key 0x0000000000001234 that doesn't match our local sm_key. Ignoring SMInfo"]
    expect: finding
    severity: critical
    says: [their sm_key differs]
    never_says: ["1234"]
  - name: a handover that is over
    outputs:
      - |
        IsSM ports
        PortInfoRecord dump:
        EndPortLid..............7
        master_sm_base_lid......7
        PortInfoRecord dump:
        EndPortLid..............11
        master_sm_base_lid......7
        IsSMdisabled ports
        sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER
        sminfo: sm lid 11 sm guid 0x2c90300000b01, activity count 20 priority 9 state 3 SMINFO_MASTER
        sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 15 priority 5 state 2 SMINFO_STANDBY
        sminfo: sm lid 11 sm guid 0x2c90300000b01, activity count 25 priority 9 state 3 SMINFO_MASTER
    expect: pass
  - name: a master on each of two subnets
    cables: other/1 -- cn01 mlx5_1/1
    outputs:
      - |
        IsSM ports
        PortInfoRecord dump:
        EndPortLid..............7
        master_sm_base_lid......7
        IsSMdisabled ports
        sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER
      - "sminfo: sm lid 24 sm guid 0x2c90300001801, activity count 9 priority 0 state 3 SMINFO_MASTER"
    subject: cn01 mlx5_0
    expect: pass
  - name: two masters whose subnets are not known
    without_tree: true
    outputs: ["sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER", "sminfo: sm lid 11 sm guid 0x2c90300000b01, activity count 20 priority 9 state 3 SMINFO_MASTER"]
    expect: unknown
    says: [ibnetdiscover]
  - name: without a topology, one list shows both
    without_tree: true
    outputs:
      - |
        IsSM ports
        PortInfoRecord dump:
        EndPortLid..............7
        master_sm_base_lid......7
        PortInfoRecord dump:
        EndPortLid..............11
        master_sm_base_lid......7
        IsSMdisabled ports
        sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER
        sminfo: sm lid 11 sm guid 0x2c90300000b01, activity count 20 priority 9 state 3 SMINFO_MASTER
    expect: finding
    says: [port 0x0002c90300000701]
  - name: a listed manager was not asked
    outputs:
      - |
        IsSM ports
        PortInfoRecord dump:
        EndPortLid..............7
        master_sm_base_lid......7
        PortInfoRecord dump:
        EndPortLid..............11
        master_sm_base_lid......7
        IsSMdisabled ports
        sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER
    expect: unknown
  - name: no manager was asked
    expect: unknown
    says: [saquery -s]
