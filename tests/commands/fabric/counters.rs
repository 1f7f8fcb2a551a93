//! Error counters, and the order and times of their readings.

use std::fs::File;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use super::saved::{Files, report, saved, saved_text};
use crate::common::findings;

const PLANTED: [&str; 3] = [
    "info fabric-counter-saturated leaf4/5",
    "info fabric-link-down-total leaf3/2",
    "warning fabric-link-errors leaf1/8",
];
const RULES: [&str; 5] =
    ["fabric-counter", "fabric-link-down-total", "fabric-link-error", "fabric-link-flapping", "fabric-discard"];

fn before() -> String {
    saved_text("faulty/ibqueryerrors-before.txt")
}

fn after() -> String {
    saved_text("faulty/ibqueryerrors.txt")
}

/// Each text is a file, modified so many seconds after some moment.
fn report_on(texts: &[(&str, u64)]) -> Value {
    let (files, mut paths) = (Files::new(), Vec::new());
    for (text, seconds) in texts {
        let path = files.add(&format!("{}.txt", paths.len()), text);
        let modified = SystemTime::UNIX_EPOCH + Duration::from_secs(1_800_000_000 + seconds);
        File::options().write(true).open(&path).unwrap().set_modified(modified).unwrap();
        paths.push(path);
    }
    report(&Vec::from_iter(paths.iter().map(String::as_str)))
}

fn on_counters(report: &Value) -> Vec<String> {
    let mut found = findings(report);
    found.retain(|finding| RULES.iter().any(|rule| finding.contains(rule)));
    found.sort();
    found
}

/// The errors that leaf1 port 8 has gained, and how many an hour that is.
fn rise(report: &Value) -> Value {
    let rise = report["facts"]["error_rise"].as_array().unwrap().iter().find(|rise| rise["name"] == "leaf1/8").unwrap();
    json!([rise["count"], rise["per_hour"]])
}

#[test]
fn the_planted_faults_are_found_in_either_order_with_a_topology_or_without() {
    let (before, after, perfquery) = (before(), after(), saved_text("faulty/perfquery.txt"));
    for topology in [saved_text("faulty/ibnetdiscover.txt"), String::new()] {
        for [first, second] in [[&before, &after], [&after, &before]] {
            let report = report_on(&[(&perfquery, 0), (first, 0), (second, 0), (&topology, 0)]);
            assert_eq!(on_counters(&report), PLANTED);
            assert_eq!(rise(&report), json!([4350, null]));
            let text = report["findings"].to_string();
            assert!(text.contains("leaf1 port 8 keeps receiving damaged data from spine1 port 2"), "{text}");
            assert!(text.contains("The other direction is clean") && text.contains("It did not rise"), "{text}");
        }
    }
}

#[test]
fn a_healthy_fabric_has_no_finding() {
    let report = report(&[&saved("healthy/ibqueryerrors-before.txt"), &saved("healthy/ibqueryerrors.txt")]);
    assert_eq!((&report["findings"], &report["facts"]["error_rise"]), (&json!([]), &json!([])));
    assert_eq!(report["status"], "ok");
}

#[test]
fn modification_times_give_a_rate_only_if_they_are_apart_and_agree_with_the_counters() {
    let (before, after) = (before(), after());
    let timed = report_on(&[(&after, 600), (&before, 0)]);
    assert_eq!(rise(&timed), json!([4350, 26100.0]));
    assert!(timed["findings"].to_string().contains("in 10 minutes, by the files' modification times"));
    assert_eq!(rise(&report_on(&[(&before, 0), (&after, 2)])), json!([4350, null]));
    assert_eq!(rise(&report_on(&[(&before, 600), (&after, 0)])), json!([4350, null]));
    // The first file's time is that of its second reading.
    assert_eq!(rise(&report_on(&[(&before.repeat(2), 0), (&after, 600)])), json!([4350, null]));
}

#[test]
fn the_usual_forms_of_date_give_a_rate() {
    for [first, second] in [
        ["# saved 2026-12-31T08:00:00Z", "# saved 2026-12-31T08:10:00Z"],
        ["Thu Dec 31 23:55:00 CET 2026", "Fri Jan  1 00:05:00 CET 2027"],
        ["Thu 31 Dec 2026 11:55:00 AM EST", "Thu Dec 31 12:05:00 PM EST 2026"],
        ["Thu, 31 Dec 2026 09:00:00 +0100", "2026-12-31T03:10:00-05:00"],
        ["=== 2026-12-31 08:00:00 ===", "=== 2026-12-31 08:10:00 ==="],
        ["1798704000", "Thu 31 Dec 08:10:00 GMT 2026"],
    ] {
        let one_file = format!("$ date\n{second}\n{}\n{first}\n{}", after(), before());
        assert_eq!(rise(&report_on(&[(&one_file, 0)])), json!([4350, 26100.0]), "{first}");
    }
}

#[test]
fn an_interval_is_never_invented() {
    let (before, after) = (before(), after());
    for text in [
        format!("Sun Oct 25 02:55:00 CEST 2026\n{before}Sun Oct 25 03:05:00 CET 2026\n{after}"),
        format!("Thu Dec 31 08:00:00 UTC 2026\n{before}{after}Thu Dec 31 08:10:00 UTC 2026\n"),
    ] {
        assert_eq!(rise(&report_on(&[(&text, 0)])), json!([4350, null]));
    }
}

#[test]
fn a_fabric_that_was_cleared_has_no_rise() {
    let report = report_on(&[(&saved_text("healthy/ibqueryerrors.txt"), 600), (&after(), 0)]);
    assert_eq!((&report["findings"], &report["facts"]["error_rise"]), (&json!([]), &json!([])));
}

#[test]
fn a_file_given_twice_is_one_reading() {
    let file = saved("faulty/ibqueryerrors.txt");
    let (once, twice) = (report(&[&file]), report(&[&file, &file]));
    assert_eq!((&once["findings"], &once["unknown"]), (&twice["findings"], &twice["unknown"]));
    assert_eq!(on_counters(&once)[2], "info fabric-link-error-total leaf1/8");
}

#[test]
fn rows_that_a_mail_has_wrapped_are_whole() {
    for wrapped in ["5400]\n[PortRcvErrors ==", "5400] [PortRcvErrors\n==", "5400] [PortRcv\nErrors =="] {
        let after = after().replace("5400] [PortRcvErrors ==", wrapped);
        let report = report_on(&[(&before(), 0), (&after, 0)]);
        assert_eq!((on_counters(&report), rise(&report)), (PLANTED.map(String::from).into(), json!([4350, null])));
    }
}

#[test]
fn every_link_with_a_high_total_or_a_stuck_counter_is_reported() {
    let row = |port| format!("GUID 0x100 port {port}: [SymbolErrorCounter == 65535] [PortXmitDiscards == 5000]\n");
    let rows: String = (1..=120).map(row).collect();
    let report =
        report_on(&[(&format!("{rows}## Summary: 900 nodes checked, 1 bad nodes found\n## Suppressed:\n"), 0)]);
    for rule in ["fabric-counter-saturated", "fabric-discard-total"] {
        assert_eq!(on_counters(&report).iter().filter(|finding| finding.contains(rule)).count(), 120, "{rule}");
    }
}

#[test]
fn too_many_runs_are_refused() {
    let report = report_on(&[(&"## Summary: 1 nodes checked, 0 bad nodes found\n## Suppressed:\n".repeat(2001), 0)]);
    assert_eq!(report["files"][0]["error"], "more than 2000 runs of ibqueryerrors");
}
