//! Cables, rails, ratios and loops in real sites' topologies. The conclusions are model-labelled.

use std::path::Path;

use serde_json::{Value, json};

use crate::fabric::saved::report;

fn facts(name: &str) -> Value {
    let folder = std::env::var_os("ADVISOR_OUTSIDE_DATA").expect("ADVISOR_OUTSIDE_DATA names no folder");
    let facts = report(&[Path::new(&folder).join("samples/fabric").join(name).to_str().unwrap()])["facts"].take();
    assert!(facts["absent_spine"].as_array().is_none_or(Vec::is_empty), "{name}");
    facts
}

fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
#[ignore = "needs outside data"]
fn the_ndr_tree_lacks_26_uplinks_and_a_leaf() {
    let facts = facts("ndr-rails.ibnetdiscover.gz");
    assert_eq!(facts["uplinks"], json!({"usual": 558, "missing": 26, "switches_lacking": 12}));
    let gaps = facts["cable_gap"].as_array().unwrap();
    let worst = gaps.iter().min_by_key(|gap| gap["present"].as_u64()).unwrap();
    assert_eq!((gaps.len(), &worst["name"], &worst["present"]), (12, &json!("A09-P1-IBLEAF-01-02"), &json!(14)));
    assert_eq!(worst["none_to"], "A10-P1-IBSPINE-[01,04]");
    let rails = &facts["rail_gap"];
    assert_eq!(
        ["host_count", "present", "usual"].map(|field| column(rails, field)),
        [json!([10]), json!([3]), json!([4])]
    );
    assert_eq!(rails[0]["absent_leaf"], "A09-P1-IBLEAF-03-01");
}

#[test]
#[ignore = "needs outside data"]
fn a_spine_with_hosts_is_a_spine() {
    let facts = facts("fdr10-two-spines.ibnetdiscover");
    assert_eq!(column(&facts["cable_gap"], "name"), json!(["ib1"]));
    assert_eq!(column(&facts["cable_gap"][0]["pair"], "ends"), json!(["ib1 port 25 and ib8 port 6"]));
    assert_eq!(column(&facts["leaf"], "ratio"), json!([2.7, 2.4, 2.4, 2.4, 2.4, 2.2]));
    assert_eq!(facts["rail_gap"], json!([]));
}

#[test]
#[ignore = "needs outside data"]
fn a_gap_in_a_run_of_ports_shows_the_missing_cable() {
    let facts = facts("plafrim2/subnet0-ibnetdiscover-ports.txt");
    assert_eq!(column(&facts["cable_gap"], "missing"), json!([1]));
    assert_eq!(facts["cable_gap"][0]["pair"][0]["ends"], "TS-i12k00066a00e30076ab port 15 and ibcore01 port 9");
}

#[test]
#[ignore = "needs outside data"]
fn a_director_and_a_lone_switch_lack_nothing() {
    for (name, uplinks) in [("avakas/ibnetdiscover-ports.txt.gz", 288), ("plafrim2/subnet1-ibnetdiscover-ports.txt", 0)]
    {
        let facts = facts(name);
        assert_eq!(facts["uplinks"], json!({"usual": uplinks, "missing": 0, "switches_lacking": 0}));
        assert_eq!(facts["rail_gap"], json!([]));
    }
}

#[test]
#[ignore = "needs outside data"]
fn loops_are_no_uplinks() {
    for (name, loops) in [("mixed-lab.ibnetdiscover", 2), ("loopbacks-and-timeout.ibnetdiscover", 3)] {
        let facts = facts(name);
        assert_eq!(facts["loopback"][0]["cables"].as_array().unwrap().len(), loops);
        assert_eq!(facts["uplinks"]["usual"], 0);
    }
}
