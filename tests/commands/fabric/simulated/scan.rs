//! `--scan` with the real tools.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::thread;

use serde_json::Value;

use super::dice::Dice;
use super::faults::{Kind, Planted};
use super::tools::{READ_COUNTERS, Tools};
use super::tree::{Plan, Tree};
use super::verdict::{items, mistakes};
use crate::common::{BINARY, Output};
use crate::simulator::wait_until;

/// Holds up the scan after its first reading of the counters, until the test has made them rise.
const PAUSING_TOOL: &str = r#"#!/bin/sh
PATH=${PATH#*:}
ibqueryerrors "$@"
status=$?
: >has-read
while [ -e pause ]; do sleep 0.05; done
exit $status
"#;
/// The scan's own packets count as traffic.
const TRAFFIC: [&str; 2] = ["Data", "Pkts"];

/// By port and name.
fn counters(tools: &Tools) -> BTreeMap<String, u64> {
    let mut counters = BTreeMap::new();
    for command in [READ_COUNTERS, "ibqueryerrors --skip-sl --counters"] {
        let words = Vec::from_iter(command.split(' '));
        let output = Output::of(tools.simulator.command(words[0]).args(&words[1..])).stdout;
        for (port, values) in output.lines().filter_map(|line| line.split_once(": [")) {
            for (name, value) in values.split('[').filter_map(|counter| counter.split_once(" == ")) {
                counters.insert(format!("{port} {name}"), value.split([' ', ']']).next().unwrap().parse().unwrap());
            }
        }
    }
    counters
}

#[track_caller]
fn nothing_is_cleared(before: &BTreeMap<String, u64>, after: &BTreeMap<String, u64>) {
    assert!(["LinkDownedCounter", "PortXmitData"].iter().all(|name| before.keys().any(|key| key.ends_with(name))));
    assert!(before.keys().eq(after.keys()), "{before:?} became {after:?}");
    for (name, &value) in before {
        let is_traffic = TRAFFIC.iter().any(|end| name.ends_with(end));
        assert!(after[name] == value || is_traffic && after[name] > value, "{name}: {value} became {}", after[name]);
    }
}

fn scan(planted: &Planted, tools: &Tools) -> Value {
    let (simulator, folder) = (&tools.simulator, tools.simulator.folder());
    fs::create_dir(folder.join("bin")).unwrap();
    fs::write(folder.join("bin/ibqueryerrors"), PAUSING_TOOL).unwrap();
    fs::set_permissions(folder.join("bin/ibqueryerrors"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(folder.join("pause"), "").unwrap();
    let mut advisor = simulator.command(BINARY);
    advisor.env("PATH", format!("{}/bin:/usr/sbin:/sbin:/usr/bin:/bin", folder.display()));
    advisor.args(["fabric", "--scan", "--sample", "1", "--format", "json", "--save"]).arg(folder.join("scan"));

    simulator.console(&planted.script.before_readings);
    let at_start = counters(tools);
    let running = thread::spawn(move || Output::of(&mut advisor));
    wait_until("the first reading", || folder.join("has-read").exists() || running.is_finished());
    nothing_is_cleared(&at_start, &counters(tools));

    simulator.console(&planted.script.between_readings);
    let risen = counters(tools);
    fs::remove_file(folder.join("pause")).unwrap();
    let report = running.join().unwrap().json();
    nothing_is_cleared(&risen, &counters(tools));
    report
}

#[test]
fn a_scan_finds_the_faults_changes_no_counter_and_saves_what_gives_the_same_report() {
    let mut dice = Dice::new(1);
    let kinds = Vec::from_iter(Kind::ALL.into_iter().filter(|&kind| kind != Kind::SilentHost));
    let planted = Planted::new(Tree::new(Plan::plain("minhop")), &kinds, &mut dice);
    assert_eq!(planted.faults.len(), kinds.len());
    let tools = Tools::start(&planted.tree, &[]);

    let report = scan(&planted, &tools);
    assert_eq!(mistakes(&planted, &report, &["fabric-no-standby"]), [""; 0]);
    assert_eq!(report["unjudged"], Value::Null);
    assert!(items(&report["files"]).iter().all(|file| !items(&file["tools"]).is_empty()), "{}", report["files"]);

    let again = tools.report(&[tools.simulator.folder().join("scan").to_str().unwrap()]);
    for part in ["status", "counts", "findings", "unknown", "facts"] {
        assert_eq!(again[part], report[part], "{part}");
    }
}
