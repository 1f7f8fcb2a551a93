# The outputs are constructed from what the tools print. cn01 has LID 7, and cn05 LID 11.
tree: { leaves: 4, spines: 2, hosts: 4, cables: 2 }
cases:
  - name: a cable is missing
    cables: leaf4/5 = none
    outputs:
      - &fallback |
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> fabric_validate_topology: ERR AB0B: Different number of ports in an upward port group on switches:
               GUID 0x0002c90300000300, LID 3, Index 1.0 - 2 ports
               GUID 0x0002c90300000600, LID 6, Index 1.3 - 1 ports
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> fabric_validate_topology: ERR AB0D: Fabric topology hasn't been identified as FatTree
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> ucast_mgr_route: ftree: cannot build lid matrices
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_ucast_mgr_process: minhop tables configured on all switches
    expect: finding
    subject: fabric
    severity: warning
    says: ["minhop instead of ftree: leaf4 has 1 cable to a switch above it, and leaf1 has 2", between leaf4 and spine1, "ftree,updn"]
  - name: without a topology
    without_tree: true
    outputs: [*fallback]
    expect: finding
    says: [switch 0x0002c90300000600 has 1 cable]
  - name: the topology shows the cable back in place
    outputs: [*fallback]
    expect: unknown
    says: [different times]
  - name: a host on a spine changes what ftree compares
    cables: spine1/20 -- oss01 mlx5_0/1
    outputs: [*fallback]
    expect: finding
    says: [misplaced cable]
    never_says: [updn]
  - name: the log ends before the first routing
    outputs: ["Dec 29 08:59:03 174510 [C6EC16C0] 0x80 -> Entering MASTER state"]
    expect: unknown
    says: [force_log_flush]
  - name: a later sweep recovered
    outputs:
      - |
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> fabric_validate_topology: ERR AB0B: Different number of ports in an upward port group on switches:
               GUID 0x0002c90300000300, LID 3, Index 1.0 - 2 ports
               GUID 0x0002c90300000600, LID 6, Index 1.3 - 1 ports
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> fabric_validate_topology: ERR AB0D: Fabric topology hasn't been identified as FatTree
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> ucast_mgr_route: ftree: cannot build lid matrices
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_ucast_mgr_process: minhop tables configured on all switches
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_ucast_mgr_process: ftree tables configured on all switches
    expect: pass
  - name: OpenSM was restarted with minhop
    outputs:
      - |
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> ucast_mgr_route: ftree: cannot build lid matrices
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_ucast_mgr_process: minhop tables configured on all switches
        Dec 29 08:59:03 174510 [C6EC16C0] 0x80 -> OpenSM 3.3.23
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_ucast_mgr_process: minhop tables configured on all switches
    expect: pass
  - name: the last lines are not written yet
    outputs:
      - |
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_ucast_mgr_process: ftree tables configured on all switches
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> ucast_mgr_route: ftree: cannot build lid matrices
    expect: finding
    says: [could not route the fabric with ftree]
    never_says: [minhop]
  - name: the routes outlast a rotation of the log, given in either order
    outputs:
      - "Jan 02 00:00:01 000001 [C6EC16C0] 0x02 -> SUBNET UP"
      - |
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_opensm_bind: Setting IS_SM on port 0x0002c90300000701
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> ucast_mgr_route: ftree: cannot build lid matrices
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_ucast_mgr_process: minhop tables configured on all switches
    expect: finding
  - name: the newer file recovered, after the new year
    outputs:
      - "Jan 02 00:00:01 000001 [C6EC16C0] 0x02 -> osm_ucast_mgr_process: ftree tables configured on all switches"
      - |
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_opensm_bind: Setting IS_SM on port 0x0002c90300000701
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> ucast_mgr_route: ftree: cannot build lid matrices
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_ucast_mgr_process: minhop tables configured on all switches
    expect: pass
  - name: the manager stands by now
    outputs:
      - |
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> ucast_mgr_route: ftree: cannot build lid matrices
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_ucast_mgr_process: minhop tables configured on all switches
        Dec 29 08:59:03 174510 [C6EC16C0] 0x80 -> Entering STANDBY state
    expect: unknown
  - name: another manager has taken over
    outputs:
      - |
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_opensm_bind: Setting IS_SM on port 0x0002c90300000701
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> ucast_mgr_route: ftree: cannot build lid matrices
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_ucast_mgr_process: minhop tables configured on all switches
      - "sminfo: sm lid 11 sm guid 0x2c90300000b01, activity count 20 priority 9 state 3 SMINFO_MASTER"
    expect: unknown
  - name: updn finds no roots, in the journal
    outputs:
      - |
        2026-12-29T08:59:03+0100 sm01 opensm[812]: Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> updn_lid_matrices: disabling UPDN algorithm, no root nodes were found
        2026-12-29T08:59:03+0100 sm01 opensm[812]: Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> ucast_mgr_route: updn: cannot build lid matrices
        2026-12-29T08:59:03+0100 sm01 opensm[812]: Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_ucast_mgr_process: minhop tables configured on all switches
    expect: finding
    says: [instead of updn, no root switches, root_guid_file]
  - name: NVIDIA's OpenSM ends the failure with a full stop
    outputs:
      - |
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> ucast_mgr_route: ar_updn: cannot build fwd tables.
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_ucast_mgr_process: minhop tables configured on all switches
    expect: finding
    says: [minhop instead of ar_updn]
  - name: this OpenSM lacks the engine
    outputs:
      - |
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> setup_routing_engines: Failed to setup routing engine 'ar_ftree'
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_ucast_mgr_process: minhop tables configured on all switches
    expect: finding
    says: [cannot run ar_ftree, Correct routing_engine]
  - name: no_fallback is no engine
    outputs:
      - |
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> setup_routing_engines: Failed to setup routing engine 'no_fallback'
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_ucast_mgr_process: minhop tables configured on all switches
    expect: pass
  - name: no engine is left
    outputs:
      - |
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> ucast_mgr_route: ftree: cannot build lid matrices
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> osm_ucast_mgr_process: No routing engine able to successfully configure  switch tables on current fabric
    expect: finding
    severity: critical
  - name: one switch is routed alike by all
    without_tree: true
    outputs:
      - |
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> Fabric has 1 switches - topology is not fat-tree.
        Falling back to default routing
        Dec 29 08:59:03 174510 [C6EC16C0] 0x01 -> ucast_mgr_route: ftree: cannot build lid matrices
        Dec 29 08:59:03 174510 [C6EC16C0] 0x02 -> osm_ucast_mgr_process: minhop tables configured on all switches
    expect: not_applicable
  - name: no log
    expect: unknown
    says: [log of the master]
