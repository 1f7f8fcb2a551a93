//! The output of perfquery -x from other projects.

use std::path::Path;

use serde_json::Value;

use crate::common::findings;
use crate::fabric::saved::report;

fn report_on(name: &str) -> Value {
    let folder = std::env::var_os("ADVISOR_OUTSIDE_DATA").expect("ADVISOR_OUTSIDE_DATA names no folder");
    report(&[Path::new(&folder).join("samples/fabric/fragments").join(name).to_str().unwrap()])
}

#[test]
#[ignore = "needs outside data"]
fn ports_that_only_wait_are_healthy() {
    let report = report_on("two-ports.perfquery-x");
    assert!(findings(&report).is_empty());
    assert_eq!(report["status"], "ok");
}

#[test]
#[ignore = "needs outside data"]
fn discards_with_one_link_down_are_no_fault_of_the_cable() {
    let report = report_on("discards.perfquery-x");
    assert_eq!(findings(&report), ["info fabric-discard-total LID 2052/1"]);
    assert!(report["findings"][0]["why"].as_str().unwrap().contains("This link has been down"));
}
