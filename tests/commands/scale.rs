//! Storage Scale on whole nodes, all of them constructed.

use crate::common::Tree;
use serde_json::{Value, json};

fn unknown_rules(report: &Value) -> Vec<&str> {
    let rules = report["unknown"].as_array().unwrap().iter().map(|unknown| unknown["rule"].as_str().unwrap());
    rules.filter(|rule| rule.starts_with("scale-") || rule.starts_with("qos-")).collect()
}

#[test]
fn a_node_without_scale_or_opensm_hears_of_neither() {
    Tree::new("use connectx7").check().never_says(&["scale", "Scale", "qos", "OpenSM", "mmfs"]);
}

#[test]
fn a_healthy_client_has_no_finding_and_nothing_unknown() {
    let report = Tree::new("use connectx7\nuse parts/scale ports=mlx5_0/1").report();
    assert_eq!((&report["findings"], unknown_rules(&report)), (&json!([]), vec![]));
    assert_eq!(report["facts"]["scale_port"][0]["condition"], "active");
}

#[test]
fn a_silent_fall_back_to_tcp_is_one_finding() {
    let tree = Tree::new(
        "use connectx7\nuse parts/scale ports=mlx4_0/1\n/cmd/mmfsadm-verbs-status.txt = VERBS RDMA status: disabled",
    );
    assert_eq!(tree.findings(), ["critical scale-no-active-port node"]);
    assert_eq!(tree.check().says(&["falls back to TCP", "mmdiag --config -Y:3"]).status, 2);
}

#[test]
fn a_pasted_mmlsconfig_is_read_for_this_node() {
    let tree = Tree::new(
        "use connectx7\n/cmd/mmlsconfig.txt =\n| Configuration data for cluster a:\n| ---\n| clusterName a\n| verbsRdma enable\n\
         | [node01,node02]\n| verbsPorts mlx5_0/1/7\n| [node03]\n| verbsPorts mlx4_0\n| [common]\n| adminMode central",
    );
    let port = tree.report()["facts"]["scale_port"].take();
    assert_eq!(
        [&port[0]["port"], &port[0]["fabric_number"], &port[0]["service_level"], &port[1]],
        [&json!("mlx5_0/1"), &json!(7), &json!(0), &json!(null)]
    );
}

#[test]
fn an_unresolved_node_class_leaves_the_ports_unknown_until_the_daemon_answers() {
    let class = "/var/mmfs/gen/mmfs.cfg += \"[gpuNodes]\\nverbsPorts mlx4_0\\n\"";
    let saved = Tree::new(&format!("use connectx7\nuse parts/scale-saved ports=mlx5_0\n{class}")).report();
    assert_eq!((&saved["findings"], &saved["facts"]["scale"]["verbs_ports"]), (&json!([]), &json!(null)));
    assert!(unknown_rules(&saved).contains(&"scale-no-active-port"));
    let running = Tree::new(&format!("use connectx7\nuse parts/scale ports=mlx5_0\n{class}")).report();
    assert_eq!(running["facts"]["scale"]["verbs_ports"], json!(["mlx5_0"]));
}

#[test]
fn other_settings_and_opensms_keys_reach_no_output() {
    let tree = Tree::new(
        "use connectx7\nuse parts/opensm\nuse parts/scale ports=mlx5_0/1/0/1\n\
         /var/mmfs/gen/mmfs.cfg += afmSecret 5ec4e7\n/etc/opensm/opensm.conf += \"qos true\\rm_key 0x5ec4e7\\n\"",
    );
    tree.check().says(&["qos-off"]);
    for command in [&["check", "--format", "json"][..], &["facts"], &["qos", "--format", "json"]] {
        tree.run(command).says(&["qos"]).never_says(&["5ec4e7"]);
    }
}
