//! However the files were saved, mailed or packed, the findings are the same.

use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use super::saved::{Files, report, saved, saved_text};
use crate::common::Output;

const TOPOLOGIES: [&str; 5] =
    ["ibnetdiscover.txt", "ibnetdiscover-ports.txt", "iblinkinfo.txt", "iblinkinfo-line.txt", "opensm-subnet.lst"];
const BANNER: &str =
    "Authorized use only.\nLast login: Tue Dec 29 08:58:41 2026 from 192.0.2.7\n[root@admin ~]# ./survey\n";

/// The files of the faulty fabric with only one form of its topology, since another could make up for a misread one.
fn save(files: &Files, topology: &str, change: impl Fn(&str) -> Vec<u8>) -> Vec<String> {
    let mut names = Vec::from_iter(
        fs::read_dir(saved("faulty")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()),
    );
    names.retain(|name| name == topology || !TOPOLOGIES.contains(&name.as_str()));
    names.sort();
    let save = |name: &String| {
        let path = files.add(name, change(&saved_text(&format!("faulty/{name}"))));
        let seconds = if name.contains("before") { 1_800_000_000 } else { 1_800_000_600 };
        File::open(&path).unwrap().set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
        path
    };
    names.iter().map(save).collect()
}

/// Without what cites a file.
fn conclusions(paths: &[String]) -> Value {
    let paths = Vec::from_iter(paths.iter().map(String::as_str));
    let report = report(&[&paths[..], &["--servers", "oss[01-04]", "--path", "cn0001", "oss04"]].concat());
    let findings = report["findings"].as_array().unwrap().iter();
    let findings = Vec::from_iter(findings.map(|found| json!([found["rule"], found["severity"], found["subjects"]])));
    assert!(findings.len() >= 7, "{findings:?}");
    json!([report["unjudged"], report["counts"], findings, report["passed"], report["facts"]["path"]])
}

#[test]
fn the_way_that_text_was_saved_changes_no_finding() {
    type Change = fn(&str) -> Vec<u8>;
    let changes: [(&str, Change); 7] = [
        ("CRLF", |text| text.replace('\n', "\r\n").into()),
        ("tabs as spaces", |text| text.replace('\t', "    ").into()),
        ("no tabs", |text| text.replace('\t', "").into()),
        ("no last line end", |text| text.trim_end().into()),
        ("a banner and prompts", |text| format!("{BANNER}{text}[root@admin ~]# exit\n").into()),
        ("quoted in mail", |text| text.lines().flat_map(|line| format!("> {line}\n").into_bytes()).collect()),
        ("UTF-16", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ];
    for topology in TOPOLOGIES {
        let files = Files::new();
        let clean = conclusions(&save(&files, topology, |text| text.into()));
        for (name, change) in changes {
            assert_eq!(conclusions(&save(&files, topology, change)), clean, "{topology} with {name}");
        }
    }
}

#[test]
fn order_repetition_and_packing_change_no_finding() {
    let files = Files::new();
    let mut paths = save(&files, TOPOLOGIES[0], |text| text.into());
    let clean = conclusions(&paths);
    for _ in 0..4 {
        paths.rotate_left(3);
        assert_eq!(conclusions(&paths), clean, "{paths:?}");
        assert_eq!(conclusions(&Vec::from_iter(paths.iter().rev().cloned())), clean, "{paths:?}, reversed");
    }
    assert_eq!(conclusions(&[&paths[..], &paths].concat()), clean, "each file twice");

    for name in ["all.tar", "all.tar.gz", "all.tar.xz", "all.tar.bz2"] {
        let archive = files.add(name, "");
        assert_eq!(Output::of(Command::new("tar").arg("-caf").arg(&archive).args(&paths)).status, 0);
        assert_eq!(conclusions(&[archive]), clean, "{name}");
    }
    assert_eq!(Output::of(Command::new("gzip").args(&paths)).status, 0);
    assert_eq!(conclusions(&Vec::from_iter(paths.iter().map(|path| format!("{path}.gz")))), clean, "each file packed");
}
