//! OpenSM files from other projects.

use std::fs;
use std::path::Path;

use crate::common::{Tree, findings};
use serde_json::json;

fn generated_conf() -> String {
    let folder = std::env::var_os("ADVISOR_OUTSIDE_DATA").expect("ADVISOR_OUTSIDE_DATA names no folder");
    fs::read_to_string(Path::new(&folder).join("samples/opensm/opensm-full.conf")).unwrap()
}

fn master(conf: &str, more: &str) -> Tree {
    let tree = Tree::new(&format!("use connectx7\nuse parts/opensm\n{more}"));
    fs::write(tree.root.join("etc/opensm/opensm.conf"), conf).unwrap();
    tree
}

#[test]
#[ignore = "needs outside data"]
fn a_generated_conf_has_qos_off_and_no_mistake() {
    let tree = master(&generated_conf(), "");
    let report = tree.report();
    assert_eq!((&report["findings"], &report["facts"]["opensm_mistake"]), (&json!([]), &json!([])));
    assert_eq!(
        (&report["facts"]["opensm"]["qos_is_on"], &report["facts"]["opensm"]["needs_qos"]),
        (&json!(false), &json!([]))
    );
    assert_eq!(tree.run(&["qos"]).says(&["QoS is off"]).status, 0);
}

#[test]
#[ignore = "needs outside data"]
fn its_paths_are_followed() {
    let tree =
        master(&generated_conf(), "/usr/local/etc/opensm/partitions.conf = Default=0x7fff,ipoib,sl=1 : ALL=full;");
    assert_eq!(tree.findings(), ["warning qos-off node"]);
    tree.check().says(&["/usr/local/etc/opensm/partitions.conf:1", "qos FALSE"]);
}

#[test]
#[ignore = "needs outside data"]
fn its_unset_tables_are_the_defaults() {
    let tables = |conf: &str| master(conf, "").run(&["qos", "-Q", "--format", "json"]).json();
    let (generated, empty) = (tables(&generated_conf()), tables(""));
    assert_eq!(generated["levels"][9]["adapter"], json!({ "lane": 1, "share": 0.5, "least_share": 0.0714 }));
    assert_eq!([&generated["adapter_tables"], &generated["switch_tables"]], [&empty["adapter_tables"]; 2]);
}

#[test]
#[ignore = "needs outside data"]
fn the_lines_for_a_share_can_be_appended_to_it() {
    let scale = "use parts/scale ports=mlx5_0/1/0/1";
    let plan = master(&generated_conf(), scale).run(&["qos", "--want", "1=70%", "--format", "json"]).json();
    let lines = plan["plan"]["opensm_lines"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
    let conf = lines.fold(generated_conf(), |conf, line| format!("{conf}{line}\n"));
    let after = master(&conf, scale).run(&["qos", "--format", "json"]).json();
    assert_eq!((&after["levels"][1]["switch"]["share"], findings(&after)), (&json!(0.7), vec![]));
}
