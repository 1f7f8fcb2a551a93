//! Faults of the topology itself, as the tools print them in the simulator, and how files are found.

use std::fs;
use std::process::Command;

use super::saved::{Files, fabric, report, saved, saved_text};
use crate::common::findings;

/// The small fabric is lopsided, which other rules report.
fn integrity_findings(names: &[&str]) -> Vec<String> {
    let rules = ["scan-incomplete", "files-disagree", "no-subnet-manager", "port-not-active", "duplicate-"];
    let paths = Vec::from_iter(names.iter().map(|name| saved(&format!("small/{name}"))));
    let mut found = findings(&report(&Vec::from_iter(paths.iter().map(String::as_str))));
    found.retain(|finding| rules.iter().any(|rule| finding.contains(rule)));
    found
}

#[test]
fn each_simulated_fault_is_one_finding() {
    let faults: [(&[&str], &str); 8] = [
        (&["silent-host.txt", "silent-host-line.txt"], "warning fabric-scan-incomplete leaf2/1"),
        (&["mute-switch.txt"], "warning fabric-scan-incomplete leaf2"),
        (&["no-manager.txt"], "critical fabric-no-subnet-manager fabric"),
        (&["waiting-port.txt"], "warning fabric-port-not-active leaf1/2"),
        (&["duplicate-guid.txt"], "critical fabric-duplicate-guid leaf2/1"),
        (&["duplicate-guid-line.txt", "duplicate-guid-opensm.log"], "critical fabric-duplicate-guid leaf1/2"),
        (&["duplicate-lid.txt"], "critical fabric-duplicate-lid leaf1/1"),
        (&["../healthy/iblinkinfo.txt", "../faulty/opensm-subnet.lst"], "warning fabric-files-disagree fabric"),
    ];
    for (files, expected) in faults {
        assert_eq!(integrity_findings(files), [expected], "{files:?}");
    }
}

#[test]
fn iblinkinfo_and_its_errors_name_both_places_of_a_duplicate() {
    fabric(&[&saved("small/duplicate-guid-line.txt")]).says(&["cn02 mlx5_0", "leaf2 port 1", "leaf1 port 2"]);
}

#[test]
fn a_scan_that_starts_at_an_adapter_shows_no_duplicate() {
    assert_eq!(integrity_findings(&["started-at-adapter.txt"]), ["warning fabric-scan-incomplete fabric"]);
}

#[test]
fn a_rate_that_is_cut_short_is_no_slow_link() {
    let list = saved_text("healthy/opensm-subnet.lst");
    let cut = list.match_indices("SPD=50").nth(5).unwrap().0 + "SPD=5".len();
    fabric(&[&Files::new().add("cut.lst", &list[..cut])]).says(&["cut short"]).never_says(&["DDR"]);
}

#[test]
fn a_binary_file_and_an_inner_folder_are_named_and_cost_nothing() {
    let files = Files::new();
    let folder = files.add("scan.out", saved_text("healthy/ibnetdiscover.txt")).replace("/scan.out", "");
    files.add("core", vec![0; 2 << 20]);
    fs::create_dir(format!("{folder}/older")).unwrap();
    assert_eq!(fabric(&[&folder]).says(&["/core", "/older/"]).status, 0);
}

#[test]
fn an_archive_that_is_cut_between_two_files_gets_no_verdict() {
    let files = Files::new();
    let tar = Command::new("tar").args(["-cf", "-", "-C", &saved("healthy"), "ibnetdiscover.txt"]).output();
    let mut archive = tar.unwrap().stdout;
    assert_eq!(fabric(&[&files.add("whole.tar", &archive)]).status, 0);
    archive.truncate(archive.iter().rposition(|byte| *byte != 0).unwrap().next_multiple_of(512));
    assert_eq!(fabric(&[&files.add("cut.tar", archive)]).says(&["it ends early"]).status, 3);
}

#[test]
fn the_output_of_a_tool_that_could_not_open_its_port_says_so() {
    let output = "ibwarn: [7] mad_rpc_open_port: can't open UMAD port ((null):0)\n\
                  ibnetdiscover: iberror: failed: discover failed\n";
    assert_eq!(fabric(&[&Files::new().add("topology.txt", output)]).says(&["run it again as root"]).status, 3);
}
