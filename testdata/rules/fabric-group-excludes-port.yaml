# The outputs are constructed from what the tools print. cn01 has LID 7, and cn05 LID 11.
tree: { leaves: 4, spines: 2, hosts: 4, cables: 2 }
cases:
  - name: a narrow link is below the default partition's rate
    cables: leaf1/2 = 1xHDR
    outputs:
      - |
        MCMemberRecord group dump:
        MGID....................ff12:401b:ffff::ffff:ffff
        Mtu.....................0x84
        Rate....................0x90
    expect: finding
    subject: leaf1/2
    severity: critical
    says: [needs 100 Gb/s, cn02 mlx5_0 port 1 (on leaf1 port 2) at 50 Gb/s, rate=20]
  - name: a link at just that rate
    cables: leaf1/2 = 2xHDR
    outputs:
      - |
        MCMemberRecord group dump:
        MGID....................ff12:401b:ffff::ffff:ffff
        Mtu.....................0x84
        Rate....................0x90
    expect: not_applicable
  - name: OpenSM ranks 4X FDR above 60 Gb/s
    cables: leaf1/2 = 4xFDR
    outputs:
      - |
        MCMemberRecord group dump:
        MGID....................ff12:401b:ffff::ffff:ffff
        Mtu.....................0x84
        Rate....................0x88
    expect: not_applicable
  - name: a link between switches joins no group
    cables: leaf1/5 = 1xSDR
    outputs:
      - |
        MCMemberRecord group dump:
        MGID....................ff12:401b:ffff::ffff:ffff
        Mtu.....................0x84
        Rate....................0x83
    expect: not_applicable
  - name: a rate that no port has is one finding
    outputs:
      - |
        MCMemberRecord group dump:
        MGID....................ff12:401b:ffff::ffff:ffff
        Mtu.....................0x84
        Rate....................0x95
    expect: finding
    subject: IPoIB group 0x7fff
    says: [needs 400 Gb/s, and 11 more, rate=17]
  - name: the port may not be in that partition
    cables: leaf1/2 = 1xHDR
    outputs:
      - |
        MCMemberRecord group dump:
        MGID....................ff12:401b:8001::ffff:ffff
        Mtu.....................0x84
        Rate....................0x90
    expect: finding
    severity: info
  - name: its refusal shows that it is
    cables: leaf1/2 = 1xHDR
    outputs:
      - |
        MCMemberRecord group dump:
        MGID....................ff12:401b:8001::ffff:ffff
        Mtu.....................0x84
        Rate....................0x90
      - "Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> mcmr_rcv_join_mgrp: ERR 1B12: validate_more_comp_fields, validate_port_caps, or JoinState = 0 failed for MGID: ff12:401b:8001::ffff:ffff port 0x0002c90300000801 (cn02 mlx5_0), sending IB_SA_MAD_STATUS_REQ_INVALID"
    expect: finding
    severity: critical
  - name: a refusal without the groups
    outputs: ["Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> mcmr_rcv_join_mgrp: ERR 1B12: validate_more_comp_fields, validate_port_caps, or JoinState = 0 failed for MGID: ff12:401b:8001::ffff:ffff port 0x0002c90300000801 (cn02 mlx5_0), sending IB_SA_MAD_STATUS_REQ_INVALID"]
    expect: finding
    severity: warning
    says: [refuses to let cn02 mlx5_0 port 1, "partition 0x0001"]
  - name: the link has been repaired since
    outputs:
      - |
        MCMemberRecord group dump:
        MGID....................ff12:401b:8001::ffff:ffff
        Mtu.....................0x84
        Rate....................0x90
      - "Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> mcmr_rcv_join_mgrp: ERR 1B12: validate_more_comp_fields, validate_port_caps, or JoinState = 0 failed for MGID: ff12:401b:8001::ffff:ffff port 0x0002c90300000801 (cn02 mlx5_0), sending IB_SA_MAD_STATUS_REQ_INVALID"
    expect: not_applicable
  - name: the refusals stopped an hour before the log ends
    outputs:
      - |
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> mcmr_rcv_join_mgrp: ERR 1B12: validate_more_comp_fields, validate_port_caps, or JoinState = 0 failed for MGID: ff12:401b:8001::ffff:ffff port 0x0002c90300000801 (cn02 mlx5_0), sending IB_SA_MAD_STATUS_REQ_INVALID
        Dec 29 09:59:03 174510 [C6EC16C0] 0x02 -> SUBNET UP
    expect: unknown
  - name: a refusal for another group than the broadcast one
    outputs: ["Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> mcmr_rcv_join_mgrp: ERR 1B12: validate_more_comp_fields, validate_port_caps, or JoinState = 0 failed for MGID: ff12:601b:ffff::1 port 0x0002c90300000801 (cn02 mlx5_0), sending IB_SA_MAD_STATUS_REQ_INVALID"]
    expect: unknown
  - name: a switch's own port is refused
    outputs:
      - |
        MCMemberRecord group dump:
        MGID....................ff12:401b:ffff::ffff:ffff
        Mtu.....................0x84
        Rate....................0x90
      - "Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> mcmr_rcv_join_mgrp: ERR 1B12: validate_more_comp_fields, validate_port_caps, or JoinState = 0 failed for MGID: ff12:401b:ffff::ffff:ffff port 0x0002c90300000300 (leaf1), sending IB_SA_MAD_STATUS_REQ_INVALID"
    expect: not_applicable
  - name: a 4K MTU that not all ports are known to do
    outputs:
      - |
        MCMemberRecord group dump:
        MGID....................ff12:401b:ffff::ffff:ffff
        Mtu.....................0x85
        Rate....................0x83
    expect: unknown
    says: [MTU of 4096]
  - name: a port that cannot do the 4K MTU
    outputs:
      - |
        MCMemberRecord group dump:
        MGID....................ff12:401b:ffff::ffff:ffff
        Mtu.....................0x85
        Rate....................0x83
      - |
        # Port info: Lid 8 port 1
        Lid:.............................8
        LocalPort:.......................1
        MtuCap:..........................2048
    expect: finding
    subject: leaf1/2
    severity: critical
    says: [needs an MTU of 4096, with an MTU of 2048, mtu=4]
  - name: no groups
    expect: unknown
    says: [saquery -g]
