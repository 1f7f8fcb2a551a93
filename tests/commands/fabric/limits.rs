//! Past a limit, reading stops at once, and the report names the limit.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::saved::{Files, fabric, saved};
use crate::common::BINARY;

#[test]
fn a_file_past_a_limit_is_refused_and_costs_only_itself() {
    let files = Files::new();
    let huge = files.add("huge", "");
    // Sparse, so it takes no room.
    File::create(&huge).unwrap().set_len(1 << 40).unwrap();
    let output = fabric(&[&huge, &saved("healthy/ibnetdiscover.txt"), "--format", "json"]);
    assert_eq!((output.says(&["larger than 4 GiB"]).status, &output.json()["counts"]["links"]), (3, &json!(48)));
}

/// Pipes in numbered records, and demands that advisor hangs up before it has had a quarter more than `limit`.
#[track_caller]
fn stops_reading(limit: usize, cause: &str, record: impl Fn(usize) -> String) {
    let mut command = Command::new(BINARY);
    command.args(["fabric", "-", "--format", "json"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut advisor = command.spawn().unwrap();
    let mut input = BufWriter::new(advisor.stdin.take().unwrap());
    let reader = std::thread::spawn(move || advisor.wait_with_output().unwrap());
    let has_hung_up = (1..limit + limit / 4).any(|number| input.write_all(record(number).as_bytes()).is_err());
    drop(input);
    let output = reader.join().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let error = report["files"][0]["error"].as_str().unwrap_or_default().replace(',', "");
    assert!(has_hung_up && error.contains(cause), "{}", report["files"]);
    assert!(matches!(output.status.code(), Some(1..=3)) && report["unjudged"].is_string(), "{}", report["status"]);
}

const LINK: &str = "[1] \"S-00000000000000ff\"[1] # \"a\" lid 2 4xHDR\n";

fn switch(number: usize) -> String {
    format!("Switch 40 \"S-{number:016x}\" # \"leaf{number}\" base port 0 lid 1 lmc 0\n")
}

#[test]
fn too_many_nodes_are_refused() {
    stops_reading(100_000, "more than 100000 switches", |number| switch(0x1000 + number) + LINK);
}

#[test]
fn a_line_without_end_is_refused() {
    // Twice the limit, for what the pipe and the buffers hold.
    stops_reading(2048, "longer than 1 MiB", |number| if number == 1 { switch(1) + LINK } else { "x".repeat(1024) });
}

#[test]
fn too_many_lines_on_ports_are_refused() {
    let ports = String::from_iter(
        (1..=40).map(|port| format!("[{port}] \"S-00000000000000ff\"[{port}] # \"a\" lid 2 4xHDR\n")),
    );
    stops_reading(1_000_000 / 40, "more than 1000000 lines", |_| switch(1) + &ports);
}

#[test]
fn too_many_readings_of_counters_are_refused() {
    let row = |number: usize| format!("GUID {:#x} port {}: [PortXmitWait == 1]\n", number / 40 + 1, number % 40 + 1);
    stops_reading(500_000, "more than 500000 readings", row);
}

#[test]
fn too_many_records_of_ports_and_managers_are_refused() {
    stops_reading(200_000, "more than 200000 ports", |_| "# Port info: Lid 4 port 8\nMtuCap:....4096\n".into());
    stops_reading(50_000, "more than 50000 ports", |_| "Operational Info\nState : Active\nSpeed : IB-HDR\n".into());
    stops_reading(200_000, "more than 200000 records", |number| {
        format!("sminfo: sm lid 1 sm guid {number:#x}, activity count 1 priority 0 state 2 SMINFO_STANDBY\n")
    });
}

#[test]
fn too_many_routes_are_refused() {
    // A table takes a byte for each LID up to its highest.
    stops_reading((512 << 20) / 0xbfff, "more than 512 MiB", |number| {
        format!("Unicast lids [0x0-0xbfff] of switch Lid 1 guid {number:#018x} (a):\n0xbfff 001\n1 valid lids dumped\n")
    });
}

#[test]
fn an_archive_with_too_many_files_is_refused() {
    let mut header = tar::Header::new_gnu();
    header.set_path(".hidden").unwrap();
    header.set_size(0);
    header.set_cksum();
    stops_reading(100_000, "more than 100000 files", |_| String::from_utf8_lossy(header.as_bytes()).into());
}
