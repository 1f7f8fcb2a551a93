//! A constructed sosreport of the `connectx3` node. The lab checks a real one.

use crate::common::Tree;
use serde_json::json;

const SOSREPORT: &str = "
/proc/sys/kernel/hostname = node01
/sys/module/ib_ipoib/parameters/send_queue_size = 128
/etc/modprobe.d/a.conf = options ib_ipoib send_queue=256
/sys/class/net/ib0/flags = 0x1003
[/sos_commands]
kernel/modinfo_ALL_MODULES =
| filename:       /lib/modules/5.14.0/kernel/ib_core.ko.xz
| parm:           send_queue:constructed (int)
| filename:       /lib/modules/5.14.0/kernel/ib_ipoib.ko.xz
| parm:           send_queue_size:Number of descriptors in send queue (int)
pci/lspci_-nnvv =
| 03:00.0 Network controller [0280]: Mellanox Technologies MT27500 Family [ConnectX-3] [15b3:1003]
|     LnkCap: Port #8, Speed 8GT/s, Width x8
|     LnkSta: Speed 8GT/s, Width x8
networking/ip_-d_address =
| 4: ib0: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu 2044 qdisc fq_codel state UP group default qlen 256
|     link/infiniband 80:00:00:48:fe:80:00:00:00:00:00:00:00:02:c9:03:00:00:00:01 brd 00:ff:ff:ff
|     ipoib pkey 0xffff mode connected umcast 0000 numtxqueues 1 parentbus pci parentdev 0000:03:00.0
|     inet 192.0.2.11/24 scope global ib0
infiniband/ibv_devinfo_-v =
| hca_id: mlx4_0
|     transport: InfiniBand (0)
|     fw_ver: 2.42.5000
|     node_guid: 0002:c903:0003:0000
|     vendor_id: 0x02c9
|     vendor_part_id: 4099
|         port: 1
|             state: PORT_ACTIVE (4)
|             port_lid: 18
|             link_layer: InfiniBand
|             active_width: 1X (1)
|             active_speed: 14.0 Gbps (16)
|             phys_state: LINK_UP (5)
|             GID[  0]: fe80:0000:0000:0000:0002:c903:0000:0001
infiniband/perfquery_-C_mlx4_0_-P_1 = SymbolErrorCounter:..............65535
";

#[test]
fn devices_ports_and_interfaces_come_from_the_commands() {
    let tree = Tree::new(SOSREPORT);
    assert_eq!(
        tree.findings(),
        [
            "warning ib-link-narrow mlx4_0/1",
            "warning ipoib-connected-small-mtu ib0",
            "warning modprobe-unknown-parameter ib_ipoib.send_queue",
            "info ib-counter-saturated mlx4_0/1",
        ]
    );
    let facts = tree.report()["facts"].take();
    assert_eq!([&facts["hca"][0]["pci_address"], &facts["ipoib"][0]["port"]], ["0000:03:00.0", "mlx4_0/1"]);
    assert_eq!([&facts["port"][0]["rate_gbps"], &facts["port"][0]["lid"]], [&json!(14.0), &json!(18)]);
    tree.check().says(&["ConnectX-3, firmware 2.42.5000, PCIe 8 GT/s x8"]);
}

#[test]
fn an_error_in_place_of_the_output_is_unknown_not_a_missing_device() {
    let tree = Tree::new(&format!(
        "{SOSREPORT}\ninfiniband/ibv_devinfo_-v = Failed to get IB devices list: Unknown error -38"
    ));
    assert_eq!(tree.report()["facts"]["hca"], json!(null));
    tree.check().never_says(&["hca-no-rdma-device  ", "no RDMA device is visible"]);
}

#[test]
fn storage_that_sos_did_not_copy_is_unknown() {
    let facts =
        Tree::new(&format!("{SOSREPORT}\n/sys/module/{{ib_iser,nvme_rdma}}/refcnt = 1")).report()["facts"].take();
    assert_eq!([&facts["iser_session"], &facts["nvme_controller"]], [&json!(null); 2]);
}

const NO_CARD: &str = "
infiniband/ibv_devinfo_-v = No IB devices found
infiniband/ibstatus = Fatal error:  device '*': sys files not found (/sys/class/infiniband/*/ports)
pci/lspci_-nnvv = 00:00.0 Host bridge [0600]: Intel Corporation 440FX [8086:1237]";

#[test]
fn only_a_whole_pci_list_shows_that_there_is_no_hardware() {
    let has_hardware = |more: &str| {
        Tree::new(&format!("{SOSREPORT}{NO_CARD}\n{more}")).report()["facts"]["rdma"]["has_hardware"].take()
    };
    let no_ipoib = "networking/ip_-d_address = 1: lo: <LOOPBACK,UP> mtu 65536\n/sys/class/net/ib0 ! absent\n";
    let lost =
        "pci/lspci_-nnvv += lspci: Unable to read the standard configuration space header of device 0000:03:00.0";
    assert_eq!(has_hardware(no_ipoib), false);
    assert_eq!(has_hardware(&format!("{no_ipoib}{lost}")), json!(null));
    assert_eq!(has_hardware(""), true);
}

#[test]
fn a_port_that_is_counted_but_not_described_is_unknown() {
    let dual = SOSREPORT.replace("|         port: 1", "|     phys_port_cnt: 2\n|         port: 1");
    let ports = Tree::new(&format!("{dual}infiniband/ibv_devinfo_-v += Failed to query port 2 props")).report()["facts"]
        ["port"]
        .take();
    assert_eq!(
        [&ports[0]["state"], &ports[1]["name"], &ports[1]["state"]],
        [&json!("active"), &json!("mlx4_0/2"), &json!(null)]
    );
}

#[test]
fn the_nvswitch_bridge_is_known_by_what_lspci_prints() {
    let function = |number: u8, product: &str| {
        format!(
            "pci/lspci_-nnvv += 81:00.{number} Infiniband controller [0207]: Mellanox [ConnectX-7] [15b3:1021]
             pci/lspci_-nnvv += [VA] Vendor specific: MLX:MN=MLNX:{product}\n"
        )
    };
    let bridge = [function(0, "SMDL=SW_MNG"), function(1, "SMDL=SW_MNG"), function(2, ""), function(3, "")].concat();
    let facts = Tree::new(&format!("{SOSREPORT}{bridge}")).report()["facts"].take();
    assert_eq!(facts["rdma"]["nvswitch_functions"].as_array().unwrap().len(), 4);
    assert_eq!(facts["card"].as_array().unwrap().len(), 1);
}

#[test]
fn an_ethernet_ports_rate_comes_from_ethtool() {
    let roce = "
networking/ip_-d_address += 5: eth2: <BROADCAST,UP,LOWER_UP> mtu 9000 state UP link/ether 00:02:c9:00:00:02
networking/ethtool_eth2 = Speed: 50000Mb/s
infiniband/ibstatus =
| Infiniband device 'bnxt_re0' port 1 status:
|     default gid: fe80:0000:0000:0000:0202:c9ff:fe00:0002
|     state: 4: ACTIVE
|     rate: 100 Gb/sec (4X EDR)
|     link_layer: Ethernet";
    let port = Tree::new(&format!("{SOSREPORT}{roce}")).report()["facts"]["port"][0].take();
    assert_eq!([&port["name"], &port["rate_gbps"]], [&json!("bnxt_re0/1"), &json!(50.0)]);
}
