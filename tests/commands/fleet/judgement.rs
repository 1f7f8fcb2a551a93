//! Which nodes are odd, and what the exit status makes of it.

use super::{fleet, from, json, outliers, report, rows};

const OTHER_KERNEL: &str = "/proc/sys/kernel/osrelease = 5.14.0-503.el9.x86_64";

#[test]
fn the_text_names_the_odd_nodes_and_folds_findings() {
    let credits = "/sys/module/ko2iblnd/parameters/peer_credits = 32\nuse parts/lnet-up network=o2ib credits=32";
    let input = from(1..=9, &report(&format!("use lustre\n{credits}"))) + &from([17, 230, 231], &report("use demo"));
    let output = fleet(input, &[]);
    output.says(&[
        "ko2iblnd.peer_credits: 32 on 9 nodes, 8 on n[17,230-231]",
        "n[17,230-231]  pcie-bottleneck",
        "Takes the link or the node out of service.",
    ]);
    output.never_says(&["concurrent_sends"]);
    assert_eq!(output.status, 1);
}

#[test]
fn another_role_or_board_is_no_outlier() {
    let usual = from(1..=5, &report("use lustre"));
    let odd =
        |change: &str| json(usual.clone() + &from([6], &report(&format!("use lustre\n{OTHER_KERNEL}\n{change}"))));
    assert_eq!(outliers(&odd("")), ["host.kernel | 5.14.0-503.el9.x86_64 | n6"]);
    for (change, why) in [
        ("/sys/module/ofd/", "too few"),
        ("/sys/class/infiniband/mlx4_0/board_id = MT_1100120019", "too few"),
        ("/sys/class/infiniband/mlx4_0/board_id ! denied", "not known to be alike"),
    ] {
        let fleet = odd(change);
        assert_eq!(outliers(&fleet), [""; 0], "{change}");
        assert_eq!(
            rows(&fleet["kinds"], &["/nodes/set", "/not_compared"]),
            ["n[1-5] | -".into(), format!("n6 | {why}")]
        );
    }
}

#[test]
fn a_node_that_lost_a_card_is_an_outlier_among_its_namesakes() {
    let whole = report("use iser-two-cards");
    let with_devices = |count| {
        let mut node = whole.clone();
        node["facts"]["hca"].as_array_mut().unwrap().truncate(count);
        node
    };
    let (usual, halved) = (from(1..=6, &whole), with_devices(1));
    let odd = |others: String| rows(&json(usual.clone() + &others)["outliers"], &["/setting", "/values/1/nodes/set"]);
    assert_eq!(odd(from([7], &halved)), ["RDMA devices | n7"]);
    assert_eq!(odd(from([7], &with_devices(0))), ["RDMA devices | n7"]);

    let servers = from(1..=6, &report("use lustre\n/sys/module/ofd/"));
    let fleet = json(servers + &from([7], &with_devices(0)));
    assert_eq!(rows(&fleet["outliers"], &["/setting", "/values/1/nodes/set"]), ["RDMA devices | n7"]);

    // A copied tree or a sosreport of a node without a card has no list of devices.
    let mut cardless = report("use parts/host");
    cardless["facts"]["hca"] = serde_json::Value::Null;
    let fleet = json(usual.clone() + &from([7], &cardless));
    assert_eq!(outliers(&fleet), ["RDMA devices | no RDMA device | n7"]);

    let mut unread = halved.clone();
    unread["facts"]["hca"] = serde_json::Value::Null;
    for others in
        [format!("login1: {halved}\n"), from(7..=9, &halved), from([7], &unread), from([7], &report("use connectx7"))]
    {
        assert_eq!(odd(others), [""; 0]);
    }
}

#[test]
fn what_a_node_could_not_read_makes_it_no_outlier() {
    let mut input = from(1..=9, &report("use lustre"));
    for (node, path) in (10..).zip([
        "/sys/class/infiniband/mlx4_0/ports/1/state",
        "/sys/class/infiniband/mlx4_0/ports/1/rate",
        "/sys/class/infiniband/mlx4_0/fw_ver",
        "/sys/module/ko2iblnd/parameters/peer_credits",
        "/sys/class/net/ib0/{mtu,carrier}",
        "/sys/devices/system/cpu/cpu3/cpufreq/scaling_governor",
        "/sys/devices/pci0000:00/0000:00:03.0/{,0000:03:00.0/}current_link_width",
    ]) {
        input += &from([node], &report(&format!("use lustre\n{path} ! denied")));
    }
    input += &from([17], &report("use lustre\n/sys/class/infiniband/mlx4_0/ports ! absent"));
    let fleet = json(input);
    assert_eq!(rows(&fleet["kinds"], &["/nodes/set"]), ["n[1-17]"]);
    assert_eq!((outliers(&fleet), rows(&fleet["disagreements"], &["/rule"])), (vec![], vec![]));
    let unread = rows(&fleet["unknown"], &["/nodes/set", "/settings/0"]);
    for expected in ["n[10,17] | active ports", "n12 | hca.firmware", "n15 | cpu.governor", "n16 | card.pcie.link"] {
        assert!(unread.contains(&expected.into()), "no {expected} in {unread:?}");
    }
}

#[test]
fn a_tunable_from_lnet_conf_and_a_dead_port_are_outliers() {
    let usual = report("use lustre");
    let mut tuned = usual.clone();
    tuned["facts"]["lnet_interface"][0]["effective"]["credits"] = 1024.into();
    let dead = report("use lustre\nuse parts/down hca=mlx4_0 port=1");
    assert_eq!(
        outliers(&json(from(1..=5, &usual) + &from([6], &tuned) + &from([7], &dead))),
        ["active ports | 0 | n7", "lnet_interface.o2ib(ib0).credits | 1024 | n6"]
    );
}

#[test]
fn two_common_values_are_a_split_and_neither_is_an_outlier() {
    let input =
        from(1..=5, &report("use connectx7")) + &from(6..=8, &report(&format!("use connectx7\n{OTHER_KERNEL}")));
    let output = fleet(input, &["--fail-on", "info"]);
    output.says(&["split", "6.8.0-45-generic on n[1-5] (5), 5.14.0-503.el9.x86_64 on n[6-8]"]).never_says(&["outlier"]);
    assert_eq!(output.status, 0);
}

#[test]
fn exit_statuses_are_those_of_a_check() {
    let healthy = from(1..=4, &report("use lustre"));
    let with = |change: &str| healthy.clone() + &from([5], &report(&format!("use lustre\n{change}")));
    let (odd, critical) = (with(OTHER_KERNEL), with("/sys/module/ko2iblnd/parameters/service = 988"));
    let blind = from([9], &report("/proc/sys/kernel/hostname = n9"));
    for (input, arguments, status) in [
        (&healthy, &[][..], 0),
        (&odd, &[], 0),
        (&odd, &["--fail-on", "info"], 1),
        (&healthy, &["--expect", "n[1-5]"], 1),
        (&healthy, &["--expect", "n[1-5]", "--fail-on", "critical"], 0),
        (&(healthy.clone() + &blind), &[], 1),
        (&critical, &[], 2),
        (&critical, &["--fail-on", "never"], 0),
        (&critical, &["--disable", "fleet-lnet-service-port"], 0),
        (&blind, &[], 3),
        (&"n1: no route to host".into(), &["--fail-on", "never"], 3),
        (&String::new(), &[], 3),
    ] {
        let output = fleet(input, arguments);
        assert_eq!(output.status, status, "{arguments:?}\n{}", output.stdout);
    }
}
