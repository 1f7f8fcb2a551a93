# The outputs are constructed from what the tools print. cn01 has LID 7, and cn05 LID 11.
tree: { leaves: 4, spines: 2, hosts: 4, cables: 2 }
cases:
  - name: the latest sweep met another key
    outputs:
      - |
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_opensm_bind: Setting IS_SM on port 0x0002c90300000701
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> smi_rcv_process_get_response: ERR 2F18: Got SM (0,1,5,3,1) with sm_key 0x0000000000001234 that doesn't match our local sm_key. Ignoring SMInfo
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> SUBNET UP
    expect: finding
    subject: cn05 mlx5_0
    says: [OpenSM on cn01 mlx5_0 ignores the subnet manager on cn05 mlx5_0]
    never_says: ["1234"]
  - name: through syslog, without a topology
    without_tree: true
    outputs: ["Dec 29 08:59:03 sm01 OpenSM[812]: Found remote SM (0,1,5,3,1) with non-matching sm_key#012"]
    expect: finding
    says: ["directed route 0,1,5,3,1"]
  - name: a later sweep did not
    outputs:
      - |
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> smi_rcv_process_get_response: ERR 2F18: Got SM (0,1,5,3,1) with sm_key 0x0000000000001234 that doesn't match our local sm_key. Ignoring SMInfo
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> SUBNET UP
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_ucast_mgr_process: ftree tables configured on all switches
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> SUBNET UP
    expect: pass
  - name: only one manager is left
    outputs:
      - "Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> smi_rcv_process_get_response: ERR 2F18: Got SM (0,1,5,3,1) with sm_key 0x0000000000001234 that doesn't match our local sm_key. Ignoring SMInfo"
      - |
        IsSM ports
        PortInfoRecord dump:
        EndPortLid..............7
        master_sm_base_lid......7
        IsSMdisabled ports
        sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER
    expect: pass
  - name: the finding on two masters tells it
    outputs: ["sminfo: sm lid 7 sm guid 0x2c90300000701, activity count 10 priority 5 state 3 SMINFO_MASTER", "sminfo: sm lid 11 sm guid 0x2c90300000b01, activity count 20 priority 9 state 3 SMINFO_MASTER", "Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> smi_rcv_process_get_response: ERR 2F18: Got SM (0,1,5,3,1) with sm_key 0x0000000000001234 that doesn't match our local sm_key. Ignoring SMInfo"]
    expect: not_applicable
  - name: no log
    expect: unknown
