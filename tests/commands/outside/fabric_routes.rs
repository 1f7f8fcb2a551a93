//! Forwarding tables from real sites.

use serde_json::{Value, json};

use crate::fabric::saved::report;

fn report_on(samples: &[&str], options: &[&str]) -> Value {
    let folder = std::env::var("ADVISOR_OUTSIDE_DATA").expect("ADVISOR_OUTSIDE_DATA names no folder");
    let paths = Vec::from_iter(samples.iter().map(|sample| format!("{folder}/samples/fabric/{sample}")));
    report(&Vec::from_iter(paths.iter().map(String::as_str).chain(options.iter().copied())))
}

fn on_routes<'a>(report: &'a Value, list: &str) -> Vec<&'a Value> {
    let entries = report[list].as_array().unwrap().iter();
    entries.filter(|entry| entry["rule"].as_str().unwrap().starts_with("fabric-route-")).collect()
}

#[test]
#[ignore = "needs outside data"]
fn tables_without_footers_still_show_that_all_routes_arrive_and_are_even() {
    let report = report_on(&["avakas"], &["--path", "node008", "node200"]);
    assert_eq!(report["facts"]["broken_route"], json!([]));
    assert!(on_routes(&report, "findings").is_empty() && on_routes(&report, "unknown").is_empty());
    let [most_uneven] = &report["facts"]["uplink_load"].as_array().unwrap()[..] else { panic!("{report}") };
    assert!((14..=16).contains(&most_uneven["busiest_lids"].as_u64().unwrap()), "{most_uneven}");
    let first_hop = &report["facts"]["path"][0]["hop"][0];
    assert_eq!((&first_hop["rate"], &first_hop["is_narrowest"]), (&json!("4X DDR"), &json!(true)));
}

#[test]
#[ignore = "needs outside data"]
fn a_damaged_table_is_unknown_and_no_dead_end() {
    // The second subnet uses some of the same LIDs.
    for samples in [&["plafrim2/subnet0-ibnetdiscover-ports.txt", "plafrim2/subnet0-ibroute.txt"][..], &["plafrim2"]] {
        let report = report_on(samples, &[]);
        assert!(on_routes(&report, "findings").is_empty());
        let why = on_routes(&report, "unknown")[0].to_string();
        assert!(why.contains("TS-i12k00066a00e30076ab") && why.contains("LID 0x003f repeats"), "{why}");
    }
}

#[test]
#[ignore = "needs outside data"]
fn a_lone_switch_has_no_uplinks_to_judge() {
    let report = report_on(&["plafrim2/subnet1-ibnetdiscover-ports.txt", "plafrim2/subnet1-ibroute.txt"], &[]);
    assert_eq!([&report["facts"]["broken_route"], &report["facts"]["uplink_load"]], [&json!([]); 2]);
}
