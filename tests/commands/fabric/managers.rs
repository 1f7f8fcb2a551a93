//! Subnet managers: in saved files, and real ones in ibsim.

use std::fs;

use serde_json::{Value, json};

use super::saved::{Files, fabric, report, saved, saved_text};
use crate::common::{BINARY, Output, findings};
use crate::simulator::{Running, Simulator, wait_until};

fn findings_of(report: &Value, rules: &[&str]) -> Vec<String> {
    findings(report).into_iter().filter(|finding| rules.iter().any(|rule| finding.contains(rule))).collect()
}

#[test]
fn the_fallback_points_to_the_missing_cable() {
    let output = fabric(&[&saved("faulty/ibnetdiscover.txt"), &saved("faulty/opensm.log")]);
    output.says(&["minhop instead of ftree: leaf4 has 2 cables", "between leaf4 and spine1", "opensm.log:19"]);
}

#[test]
fn the_healthy_fabric_has_one_master_and_its_own_engine() {
    let report = report(&[&saved("healthy")]);
    assert_eq!(report["facts"]["manager"], json!([{"name": "oss01 mlx5_0", "state": "master", "priority": 0}]));
    assert_eq!(report["facts"]["routing_engine"], "ftree");
    assert_eq!(findings_of(&report, &["master", "manager", "standby", "engine", "group"]), [""; 0]);
}

#[test]
fn a_log_reads_the_same_through_the_journal_clush_and_twice() {
    let (files, log) = (Files::new(), saved_text("faulty/opensm.log"));
    let reason = |names: &[&str]| report(names)["facts"]["routing_attempt"].clone();
    let expected = reason(&[&saved("faulty/opensm.log")]);
    assert_eq!(expected[0]["used"], "minhop");
    for prefix in ["Dec 29 08:59:03 sm01 opensm[812]: ", "2026-12-29T08:59:03+01:00 sm01 opensm[812]: ", "sm01: ", ""] {
        let file = files.add("log", String::from_iter(log.lines().map(|line| format!("{prefix}{line}\r\n"))));
        assert_eq!(reason(&[&file, &file]), expected, "{prefix}");
    }
}

#[test]
fn a_key_reaches_no_report() {
    let files = Files::new();
    let record = saved_text("healthy/saquery-sminfo.txt").replace("0x0000000000000000", "0x00000000005ec7e7");
    let rival = record.replace("0401", "0b01");
    let file = files.add("managers.txt", record + &rival);
    for format in ["text", "json", "html"] {
        let output = fabric(&[&saved("healthy/ibnetdiscover.txt"), &file, "--format", format]);
        output.says(&["fabric-two-masters"]).never_says(&["5ec7e7"]);
    }
}

/// One switch with the hosts a, b and c, of which c's link is narrow.
fn small_fabric() -> Simulator {
    let (mut switch, mut hosts) = (String::from("Switch 4 \"leaf\"\n"), String::new());
    for (port, host, rate) in [(1, "a", "4xHDR"), (2, "b", "4xHDR"), (3, "c", "1xHDR")] {
        switch += &format!("[{port}] \"{host}\"[1] # \"\" lid 0 {rate}\n");
        hosts += &format!("\nCa 1 \"{host}\" # \"{host} mlx5_0\"\n[1] \"leaf\"[{port}] # \"\" lid 0 {rate}\n");
    }
    Simulator::start(&(switch + &hosts), "a")
}

/// On host b. It returns once the log, second.log, has this text.
fn second_manager(simulator: &Simulator, arguments: &[&str], text: &str) -> Running {
    let manager = simulator.start_manager_on("b", "second.log", arguments);
    wait_until(text, || simulator.read("second.log").contains(text));
    manager
}

fn scan(simulator: &Simulator, files: &[&str]) -> Value {
    let arguments = ["fabric", "--scan", "--sample", "0.1", "--format", "json"];
    Output::of(simulator.command(BINARY).args(arguments).args(files)).json()
}

#[test]
fn a_real_standby_is_no_second_master() {
    let simulator = small_fabric();
    let _master = simulator.start_manager(&["-p", "5"]);
    simulator.wait_for_log("SUBNET UP");
    let _standby = second_manager(&simulator, &[], "Entering STANDBY");
    let report = scan(&simulator, &["opensm.log", "second.log"]);
    assert_eq!(findings_of(&report, &["master", "manager", "scan"]), [""; 0]);
    let subnet = &report["facts"]["managed_subnet"][0];
    assert_eq!((&subnet["has_standby"], &subnet["has_several_masters"]), (&json!(true), &json!(false)));
}

#[test]
fn a_real_manager_with_another_key_is_one_finding() {
    let simulator = small_fabric();
    // In ibsim a sweep that starts before the rival can answer may never end, so the master sweeps only when told to.
    fs::write(simulator.folder().join("opensm.conf"), "sweep_on_trap FALSE\n").unwrap();
    let master = simulator.start_manager(&["-p", "5"]);
    simulator.wait_for_log("SUBNET UP");
    let _rival = second_manager(&simulator, &["-k", "0x5ec7e7"], "SUBNET UP");
    master.resweep();
    simulator.wait_for_log("2F18");
    for logs in [&[][..], &["opensm.log", "second.log"]] {
        let report = scan(&simulator, logs);
        assert_eq!(findings_of(&report, &["master", "manager"]), ["critical fabric-two-masters a mlx5_0"]);
        assert!(!report.to_string().contains("5ec7e7"));
    }
}

#[test]
fn a_real_group_shuts_out_the_narrow_link() {
    let simulator = small_fabric();
    fs::write(simulator.folder().join("partitions.conf"), "Default=0x7fff, ipoib, rate=16 : ALL=full;\n").unwrap();
    let _master = simulator.start_manager(&["-P", "partitions.conf"]);
    simulator.wait_for_log("SUBNET UP");
    assert_eq!(findings_of(&scan(&simulator, &[]), &["group"]), ["critical fabric-group-excludes-port leaf/3"]);
}

#[test]
fn a_duplicate_guid_in_the_log_counts_only_while_it_lasts() {
    let files = Files::new();
    let duplicates = |log: String, topology: &[&str]| {
        let log = files.add("opensm.log", log);
        findings_of(&report(&[&[log.as_str()], topology].concat()), &["duplicate-guid"]).len()
    };
    // Constructed. The two ports are leaf1/3 and leaf3/3.
    let error = "report_duplicated_guid: ERR 0D01: Found duplicated node GUID.\nNode 0x2c90300000600 port 1 is reachable \
                 from remote node 0x2c90300000300 port 3 and remote node 0x2c90300001100 port 3.\nPaths are:\n";
    let log = format!("Dec 29 08:59:03 174510 [C6EC16C0] 0x81 -> {error}");
    let syslog = format!("Dec 29 08:59:03 sm01 OpenSM[812]: {}\n", error.replace('\n', "#012"));
    assert_eq!(duplicates(log.clone(), &[]), 1);
    assert_eq!(duplicates(syslog.clone() + "Dec 29 08:59:09 sm01 systemd[1]: Started a session.\n", &[]), 1);
    assert_eq!(duplicates(syslog + "Dec 29 11:00:00 sm01 systemd[1]: Started a session.\n", &[]), 0);
    assert_eq!(duplicates(log.clone() + "Dec 29 08:59:04 174510 [C6EC16C0] 0x02 -> SUBNET UP\n", &[]), 0);
    assert_eq!(duplicates(log, &[&saved("healthy/ibnetdiscover.txt")]), 0);
}
