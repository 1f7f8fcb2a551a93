//! `advisor qos`, on constructed nodes and files.

use crate::common::{Output, Tree, findings};
use serde_json::{Value, json};

const CLIENT: &str = "use connectx7\nuse parts/scale ports=mlx5_0/1/0/1";

fn with_conf(tree: &Tree, conf: impl AsRef<[u8]>, more: &[&str]) -> Output {
    tree.run(&[&["qos", &tree.write_beside("sm/opensm.conf", conf)], more].concat())
}

fn as_json(tree: &Tree, conf: &str, more: &[&str]) -> Value {
    with_conf(tree, conf, &[more, &["--format", "json"]].concat()).json()
}

fn planned_lines(document: &Value) -> String {
    document["plan"]["opensm_lines"]
        .as_array()
        .unwrap()
        .iter()
        .map(|line| format!("{}\n", line.as_str().unwrap()))
        .collect()
}

#[test]
fn a_waiver_counts_as_in_a_check() {
    let client = Tree::new(CLIENT);
    client.write_beside("waivers/a.yaml", "- { rule: qos-off, reason: The fabric has one tenant }");
    let config = client.write_beside("advisor.yaml", "waivers: [waivers]");
    assert_eq!(with_conf(&client, "qos FALSE\n", &[]).status, 1);
    assert_eq!(with_conf(&client, "qos FALSE\n", &["--config", &config]).says(&["has one tenant"]).status, 0);
    assert_eq!(as_json(&client, "qos FALSE\n", &["--config", &config])["waived"][0]["rule"], "qos-off");
}

/// An administrator wants Storage Scale to keep its share of the fabric.
#[test]
fn storage_is_led_from_no_priority_to_its_wanted_share() {
    let client = Tree::new(CLIENT);
    assert_eq!(client.findings(), ["info scale-service-level-unchecked mlx5_0/1/0/1"]);
    client.run(&["qos"]).refuses(&["no opensm.conf", "master subnet manager"]);

    let off = with_conf(&client, "qos FALSE\n", &[]);
    assert_eq!(off.says(&["QoS is off", "SL1 for Storage Scale on mlx5_0/1", "qos-off"]).never_says(&["%"]).status, 1);

    let defaults = as_json(&client, "qos TRUE\n", &[]);
    assert_eq!(defaults["levels"][1]["users"], json!(["Storage Scale on mlx5_0/1"]));
    assert_eq!(defaults["levels"][1]["switch"], json!({ "lane": 1, "share": 0.5, "least_share": 0.0714 }));
    assert_eq!(
        findings(&as_json(&client, "qos TRUE\nmax_op_vls 1\n", &[])),
        ["warning qos-storage-on-default-lane SL1"]
    );

    let unlabelled = Tree::new("use connectx7\nuse parts/scale ports=mlx5_0/1/3");
    with_conf(&unlabelled, "qos FALSE\n", &["--want", "1=70%"]).says(&[
        "qos TRUE",
        "verbsPorts=mlx5_0/1/3/1",
        "70.0%",
        "modelled, not measured",
    ]);
    let plan = as_json(&unlabelled, "qos FALSE\n", &["--want", "1=70%"]);

    let ports = plan["plan"]["verbs_ports"].as_str().unwrap();
    let after = Tree::new(&format!("use connectx7\nuse parts/opensm\nuse parts/scale ports={ports}"));
    std::fs::write(after.root.join("etc/opensm/opensm.conf"), planned_lines(&plan)).unwrap();
    assert_eq!(after.findings(), [""; 0]);
    let table = after.run(&["qos"]);
    assert_eq!(table.says(&["/etc/opensm/opensm.conf", "1   70.0%   70.0%  Storage Scale on mlx5_0/1"]).status, 0);
}

#[test]
fn every_share_from_3_to_97_percent_reads_back_within_two_points() {
    let tree = Tree::new(CLIENT);
    for percent in 3..=97 {
        let lines = planned_lines(&as_json(&tree, "", &["--want", &format!("1={percent}")]));
        let after = as_json(&tree, &lines, &["--lanes", "4", "--mtu", if percent % 2 == 0 { "4096" } else { "2048" }]);
        let share = after["levels"][1]["adapter"]["least_share"].as_f64().unwrap();
        assert!((100.0 * share - f64::from(percent)).abs() <= 2.0, "{percent}: {share}");
        assert_eq!(after["findings"], json!([]), "{percent}");
    }
}

#[test]
fn other_users_keep_a_lane_and_dropped_levels_stay_dropped() {
    let tree = Tree::new(CLIENT);
    tree.write_beside("sm/partitions.conf", "Default=0x7fff,ipoib,sl=5 : ALL=full;\n");
    let plan = as_json(&tree, "qos TRUE\nqos_sl2vl 0,1,2,15,4,5\n", &["--want", "sl1=60%"]);
    let standing = |level: usize| plan["plan"]["levels"][level]["switch"].clone();
    assert_eq!(
        [&standing(1)["share"], &standing(5)["lane"], &standing(3)["lane"]],
        [&json!(0.6), &json!(2), &json!(15)]
    );
    assert!(standing(5)["share"].as_f64().unwrap() > 0.1);
}

#[test]
fn scale_keeps_the_lanes_and_levels_that_it_has() {
    let tree = Tree::new("use connectx7\nuse parts/scale ports=mlx5_0/1/0/2");
    tree.write_beside("sm/qos-policy.conf", "qos-ulps\n default : 0\n iser : 1\nend-qos-ulps\n");
    for (want, ports) in [("1=30%", json!(null)), ("3=30%", json!("mlx5_0/1/0/3"))] {
        let plan = as_json(&tree, "qos TRUE", &["--want", want]);
        assert_eq!(plan["plan"]["verbs_ports"], ports);
        assert_eq!(as_json(&tree, &planned_lines(&plan), &[])["findings"], json!([]), "{want}");
    }

    let two = "mlx5_0/1/0/1 mlx5_1/1/0/2";
    let tree = Tree::new(&format!(
        "use connectx7\nuse parts/connectx7-card hca=mlx5_1 bus=04\nuse parts/scale ports=\"{two}\""
    ));
    assert_eq!(as_json(&tree, "qos TRUE", &["--want", "1=50,2=30"])["plan"]["verbs_ports"], two);
}

#[test]
fn more_lanes_come_with_a_warning_that_links_go_down() {
    let tree = Tree::new(CLIENT);
    with_conf(&tree, "max_op_vls 1", &["--want", "1=70%"]).says(&["max_op_vls 2", "takes links down"]);
    with_conf(&tree, "max_op_vls 2", &["--want", "1=70%"]).never_says(&["max_op_vls"]);
}

#[test]
fn a_share_that_cannot_be_had_is_refused_with_the_reason() {
    let tree = Tree::new(CLIENT);
    for (conf, more, why) in [
        ("", &["--want", "1=99%"][..], "nearest is 1=95%"),
        ("", &["--want", "1=60%,2=40%"], "leave nothing"),
        ("", &["--want", "1=10%,1=20%"], "twice"),
        ("", &["--want", "16=10%"], "from 0 to 15"),
        ("", &["--want", "1=0.7"], "1% to 100%"),
        ("", &["--want", "1=10%,2=10%", "--lanes", "2"], "takes 3 lanes"),
        ("routing_engine ftree,dfsssp", &["--want", "1=70%"], "dfsssp"),
    ] {
        with_conf(&tree, conf, more).refuses(&[why]);
    }
}

#[test]
fn settings_can_be_had_without_any_file_or_scale() {
    Tree::new("use connectx7").run(&["qos", "--want", "2=25%"]).says(&[
        "No opensm.conf was read",
        "0:192,1:64",
        "DEVICE/PORT/FABRIC/2",
    ]);
}

#[test]
fn adapters_and_switches_are_shown_apart_where_they_differ() {
    with_conf(&Tree::new(CLIENT), "qos TRUE\nqos_swe_high_limit 3\n", &[]).says(&[
        "Leaving an adapter",
        "50.0%",
        "Leaving a switch",
        "25.0%",
    ]);
}

#[test]
fn stated_hardware_settles_what_depends_on_it() {
    let (tree, conf) = (Tree::new(CLIENT), "qos TRUE\nqos_sl2vl 0,4\n");
    assert_eq!(as_json(&tree, conf, &[])["unknown"][0]["rule"], "qos-storage-on-default-lane");
    assert_eq!(findings(&as_json(&tree, conf, &["--lanes", "4"])), ["warning qos-storage-on-default-lane SL1"]);
    assert_eq!(as_json(&tree, conf, &["--lanes", "8"])["unknown"], json!([]));
}

#[test]
fn a_copied_conf_is_never_mixed_with_the_nodes_own_files() {
    let tree = Tree::new(&format!("{CLIENT}\n/etc/opensm/partitions.conf = Stale=0x7fff,ipoib,sl=2 : ALL=full;"));
    with_conf(&tree, "qos TRUE", &[])
        .says(&["/etc/opensm/partitions.conf was not read", "--partitions"])
        .never_says(&["Stale"]);
    let named = tree.write_beside("p.txt", "Fresh=0x7fff,ipoib,sl=2 : ALL=full;\n");
    with_conf(&tree, "", &["-Q", "--partitions", &named]).says(&["QoS is on", "IPoIB in partition Fresh"]);
}

#[test]
fn what_cannot_be_known_or_read_gives_no_table() {
    let tree = Tree::new(CLIENT);
    assert_eq!(with_conf(&tree, "qos TRUE\nrouting_engine lash", &[]).says(&["lash"]).never_says(&["%"]).status, 3);
    with_conf(&tree, b"\xff\xfeq\0o\0s\0", &[]).refuses(&["UTF-16"]);
    with_conf(&tree, "Default=0x7fff,ipoib : ALL=full;", &[]).refuses(&["no OpenSM option", "--partitions"]);
    tree.run(&["qos", &tree.beside("none.conf")]).refuses(&["none.conf", "No such file"]);
    Tree::new("use connectx7\nuse parts/opensm\n/etc/opensm/opensm.conf = hex: 00")
        .run(&["qos"])
        .refuses(&["is not text"]);
}

#[test]
fn a_semicolon_on_its_own_line_leaves_the_partitions_unknown() {
    let tree = Tree::new(CLIENT);
    tree.write_beside("sm/partitions.conf", "Default=0x7fff,ipoib,sl=3 :\n   ALL=full\n;\n");
    with_conf(&tree, "qos TRUE", &[]).says(&["partitions.conf:3: OpenSM may discard the file"]).never_says(&["IPoIB"]);
}
