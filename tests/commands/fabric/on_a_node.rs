//! `--fabric` and `--path` in a node's check.

use super::saved::{Files, saved, saved_text};
use crate::common::{Tree, advisor};

const PORT: &str = "/sys/class/infiniband/mlx5_0/ports/1";
/// On leaf2 port 3, whose link is at 1X in the faulty fabric.
const GID_OF_CN0007: &str = "fe80:0000:0000:0000:0002:c903:0000:0d01";

fn node(changes: &str) -> Tree {
    Tree::new(&format!("use connectx7\n{changes}"))
}

fn perftest(files: &Files, gbps: u32) -> String {
    let rate = f64::from(gbps) * 1e3 / 8.0 / 65536.0;
    let heading = "#bytes #iterations BW peak[Gb/sec] BW average[Gb/sec] MsgRate[Mpps]";
    files.add("ib_write_bw.txt", format!("{heading}\n65536 1000 {gbps}.00 {gbps}.00 {rate:.6}\n"))
}

#[test]
fn a_finding_on_a_link_names_the_switch_port_that_has_its_guid() {
    let node = node(&format!("{PORT}/rate = 50 Gb/sec (1X HDR)\n{PORT}/gids/0 = {GID_OF_CN0007}"));
    node.run(&["check", "--fabric", &saved("faulty")]).says(&["runs at 1X HDR, 50 Gb/s (cabled to leaf2 port 3)"]);
    node.check().never_says(&["cabled to"]);
}

#[test]
fn a_port_that_is_down_is_found_in_an_earlier_topology_by_its_host_and_card() {
    let node = node(&format!(
        "/proc/sys/kernel/hostname = cn0007.example.org\n{PORT}/state = 1: DOWN\n{PORT}/phys_state = 2: Polling"
    ));
    node.run(&["check", "--fabric", &saved("healthy/ibnetdiscover.txt")]).says(&["(cabled to leaf2 port 3)"]);
}

#[test]
fn a_node_that_the_topology_lacks_gets_no_switch_port() {
    let node = node(&format!("{PORT}/rate = 50 Gb/sec (1X HDR)"));
    node.run(&["check", "--fabric", &saved("faulty")]).says(&["runs at 1X"]).never_says(&["cabled to"]);
}

#[test]
fn the_narrowest_link_of_the_path_is_a_rung_and_takes_the_blame_from_verbs() {
    let (files, node) = (Files::new(), node(&format!("{PORT}/rate = 200 Gb/sec (4X HDR)")));
    let result = perftest(&files, 48);
    node.run(&["check", "--result", &result]).says(&["bench-verbs-below-link"]);
    node.run(&["check", "--result", &result, "--fabric", &saved("faulty"), "--path", "oss01", "cn0007"])
        .says(&["25% of link", "leaf2 port 3 to cn0007 mlx5_0 port 1 at 1X HDR", "96% of fabric", "bench-narrow-path"])
        .never_says(&["bench-verbs-below-link", "bench-verbs-local-suspects", "which is healthy"]);
}

#[test]
fn a_path_from_another_card_of_the_host_is_no_rung() {
    let other_card = format!("{PORT}/gids/0 = fe80:0000:0000:0000:0002:c903:00ff:0001");
    let node = node(&format!("/proc/sys/kernel/hostname = cn0007\n{PORT}/rate = 200 Gb/sec (4X HDR)\n{other_card}"));
    let files = Files::new();
    let topology =
        files.add("topology", saved_text("faulty/ibnetdiscover.txt").replace("cn0007 mlx5_0", "cn0007 mlx5_1"));
    node.run(&["check", "--result", &perftest(&files, 48), "--fabric", &topology, "--path", "oss02", "cn0007"])
        .says(&["bench-verbs-below-link"])
        .never_says(&["1X HDR"]);
}

#[test]
fn results_alone_are_held_against_the_path() {
    let (files, fabric) = (Files::new(), saved("healthy"));
    let run = |gbps| advisor(&["results", &perftest(&files, gbps), "--fabric", &fabric, "--path", "cn0001", "oss04"]);
    run(190).says(&["Verbs reach 95% of what the path through the fabric can carry, which is healthy"]);
    run(100).says(&["Verbs reach 50% of what the path can carry", "No link on it is that slow"]);
}

#[test]
fn a_fabric_that_cannot_answer_is_refused() {
    let (files, node) = (Files::new(), node(""));
    node.run(&["check", "--fabric", &saved("healthy/sminfo.txt")]).refuses(&["--fabric", "ibnetdiscover"]);
    node.run(&["check", "--fabric", &files.add("a", ""), "--fabric", "absent.txt"]).refuses(&["absent.txt"]);
    node.run(&["check", "--fabric", &saved("healthy"), "--path", "oss01", "oss09"]).refuses(&["oss09"]);
}
