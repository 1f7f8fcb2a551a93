//! Reports as people save them, and as they get damaged.

use std::fs;
use std::process::Command;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json as value};

use super::{fleet, from, json, report, rows};
use crate::common::{BINARY, Output, advisor, repository};

fn named(host: &str, report: &Value) -> Value {
    let mut report = report.clone();
    report["host"] = host.into();
    report
}

#[test]
fn windows_files_and_pretty_json_read_like_clean_ones() {
    let mut node = report("use demo");
    node["findings"][0]["summary"] = "café".into();
    let reports = ["n1", "n2"].map(|host| named(host, &node));
    let [one, two] = &reports;
    let clean = format!("{one}\n{two}\n");
    let pretty = format!("{one:#}\n{two:#}\n");
    let utf16 = |text: &str| Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let (first, second) = (format!("{one:#}"), format!("{two:#}"));
    let mixed: String = first.lines().zip(second.lines()).map(|(a, b)| format!("n1: {a}\nn2: {b}\n")).collect();
    let expected = json(&clean);
    assert_eq!(expected["reported"]["set"], "n[1-2]");
    for (form, bytes) in [
        ("CRLF", clean.replace('\n', "\r\n").into_bytes()),
        ("byte order marks", format!("\u{feff}{one}\n\n\u{feff}{two}").into()),
        ("UTF-16", utf16(&pretty.replace('\n', "\r\n"))),
        ("Latin-1", clean.chars().map(|c| u8::try_from(c).unwrap()).collect()),
        ("marks, joined without a newline", format!("\u{feff}{one}\u{feff}{two}").into()),
        (
            "two encodings",
            format!("{one}\n").chars().map(|c| c as u8).chain(format!("\u{feff}{two}").bytes()).collect(),
        ),
        ("a title", format!("Reports of the cluster\n======\n\n[root@admin ~]# cat *.json\n{pretty}").into()),
        ("a title with quotes", format!("Cluster \"east\", nodes n{{1,2}} today\n{clean}").into()),
        ("carriage returns alone", format!("Title\n{pretty}").replace('\n', "\r").into()),
        ("pretty", pretty.into()),
        ("pretty, mixed by clush", mixed.into()),
        ("no newlines", format!("{one}{two}").into()),
        ("an array", value!(reports).to_string().into()),
        ("a pretty array", format!("{:#}", value!(reports)).into()),
        ("Warning", clean.replace("\"severity\":\"warning\"", "\"severity\":\"Warning\"").into()),
    ] {
        assert_eq!(json(bytes), expected, "{form}");
    }
}

#[test]
fn a_failure_above_the_first_report_is_no_title() {
    let node = report("use connectx3");
    for failure in [
        "-bash: advisor: command not found",
        "Permission denied (publickey).",
        "Segmentation fault",
        "Connection closed by 192.0.2.7 port 22",
        "/usr/bin/advisor: Text file busy",
        "\"waived\":[]}",
    ] {
        let fleet = json(format!("{failure}\n{node}\n"));
        assert_eq!([&fleet["bad_input_count"], &fleet["reported"]["count"]], [1, 1], "{failure}");
    }
}

#[test]
fn reports_of_the_first_and_of_later_releases_open() {
    let first = repository().join("testdata/formats/1/report.json");
    advisor(&["fleet", first.to_str().unwrap()]).says(&["node01", "ib0 is in connected mode with MTU 2044"]);

    let mut later = report("use connectx3");
    later["history"] = value!([{ "boots": 3 }]);
    later["facts"]["port"][0]["cable"] = value!({ "length_m": 3 });
    let mut waived = report("use demo")["findings"][0].take();
    waived["waiver"] = value!({ "reason": "known" });
    later["waived"] = value!([waived]);
    let old: Value = serde_json::from_slice(&fs::read(first).unwrap()).unwrap();
    assert_eq!(rows(&json(from(1..=4, &later) + &from([5], &old))["outliers"], &["/setting"]), ["ipoib.ib0.mtu"]);

    let output = fleet(from(1..=2, &later), &["--format", "json"]);
    assert_eq!((output.status, &output.json()["findings"]), (0, &value!([])));
    let mut costly = report("use demo");
    costly["findings"][0]["fix"]["takes_effect"] = "power_cycle".into();
    assert_eq!(json(from([1], &costly))["reported"]["set"], "n1");
    assert_eq!(rows(&output.json()["waived"], &["/nodes/set"]), ["n[1-2]"]);
}

#[test]
fn a_bad_line_costs_only_its_node_and_is_reported() {
    let node = report("use connectx7");
    let input = [
        &from([1], &node),
        "Connection closed\n",
        "n2: {\"host\": \"n2\", \"findings\": [{\"ru\n",
        "n3: {\"other\": 1}\n",
        &from([1], &node),
        "n4: ssh: connect to host n4 port 22: No route to host\nclush: n4: exited with exit code 255\n",
        "n5: ssh: connect to host n5 port 22: No route to host\n",
        "clush: n6: command timeout\n",
        "n7: Welcome\nclush: n7: exited with exit code 1\n",
        &format!("n8: {{\"host\": \"{}\"}}\n", "x".repeat(17 << 20)),
        "n9: {\nn9:   \"host\": \"n9\",\n",
        &from([7], &node),
    ];
    let output = fleet(input.concat(), &["--expect", "n[1-11]"]);
    output.says(&[
        "n[1,7]: client with",
        "stdin:2: not JSON: Connection closed",
        "stdin:3 (n2): the report is cut short",
        "stdin:4 (n3): not from `advisor check --format json`: missing field `host`",
        "stdin:5 (n1): a second report of this node; the one at stdin:1 counts",
        "(n8): longer than 16 MiB",
        "n[2-3,8-9] (4): its report could not be read",
        "n[4-5]: ssh: connect to host NODE port 22: No route to host",
        "n6: command timeout",
        "n[10-11]: expected, but silent",
    ]);
    assert_eq!(output.status, 1);
}

#[test]
fn a_folder_is_read_with_whatever_else_lies_in_it() {
    let folder = tempfile::tempdir().unwrap();
    let (node, path) = (report("use connectx7"), |name: &str| folder.path().join(name));
    fs::create_dir(path("rack1")).unwrap();
    fs::write(path("rack1/a.json"), named("n1.example.org", &node).to_string()).unwrap();
    fs::write(path("n2.json"), named("localhost", &node).to_string()).unwrap();
    fs::write(path("n3.json"), "").unwrap();
    fs::write(path("n4.tar.gz"), [0x1f, 0x8b, 8, 0]).unwrap();
    fs::write(path("n5.json"), b"{\0\"\0").unwrap();
    std::os::unix::fs::symlink(".", path("loop")).unwrap();
    std::os::unix::fs::symlink("self", path("self")).unwrap();
    nix::unistd::mkfifo(&path("fifo"), nix::sys::stat::Mode::S_IRWXU).unwrap();
    fs::create_dir_all(path(&"deep/".repeat(10))).unwrap();
    fs::write(path("notes"), "A title with nothing below").unwrap();
    fs::write(path("tail"), format!("null}}}}\n{}", named("n2", &node))).unwrap();
    advisor(&["fleet", folder.path().to_str().unwrap(), "--expect", "n[1-3]"]).says(&[
        "2 nodes:",
        "missing  n3: expected, but silent",
        "n3.json: empty",
        "n4.tar.gz: compressed",
        "n5.json: binary, or UTF-16 without a byte order mark",
    ]);
    let fleet_of_folder = advisor(&["fleet", folder.path().to_str().unwrap(), "--format", "json"]).json();
    let bad = rows(&fleet_of_folder["bad_input"], &["/place", "/cause"]).join("\n");
    for complaint in [
        "loop | not a regular file",
        "self | not a regular file",
        "fifo | not a regular file",
        "deep | folders are nested too deeply",
        "notes:1 | not JSON: A title",
        "tail:1 | not JSON: null}}",
    ] {
        assert!(bad.contains(complaint), "no {complaint} in {bad}");
    }
    advisor(&["fleet", path("absent").to_str().unwrap()]).refuses(&["absent: No such file"]);
    fleet("", &["--expect", "@compute"]).refuses(&["--expect", "names a group"]);
    fleet("", &["--expect", ""]).refuses(&["names no node"]);
}

#[test]
fn a_status_counts_in_any_case() {
    let mut blind = report("/proc/sys/kernel/hostname = n9");
    blind["status"] = "Unknown".into();
    assert_eq!(json(blind.to_string())["unjudged"]["set"], "n9");
}

#[test]
fn input_past_a_limit_is_refused_under_a_cap_on_memory() {
    for (input, complaint) in [
        ("yes | tr -d '\\n'", "a line of over 256 MiB"),
        ("printf '{\"host\":'; yes [ | head -n 100000 | tr -d '\\n'", "recursion limit"),
        ("printf '{\"other\":'; yes [ | head -n 900000 | tr -d '\\n'", "cut short"),
        ("printf [; yes '{},' | head -n 5000000 | tr -d '\\n'", "more than 1,250,000 values"),
    ] {
        let script = format!("ulimit -v 500000; ({input}) | \"$0\" fleet -");
        let output = Output::of(Command::new("sh").args(["-c", &script, BINARY]));
        assert_eq!(output.says(&[complaint]).status, 3, "{input}");
    }
}

#[test]
fn damage_to_one_report_never_costs_its_neighbours() {
    let node = report("use demo");
    let (before, after, victim) = (from([1], &node), from([3], &node), node.to_string());
    let config =
        ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
    let patch = prop::sample::select(&["", "null", "[", "{", "}", "\"", "\n", "\n{\n", ",", "1", "\\", "é\u{1b}"][..]);
    let edits = prop::collection::vec((0..victim.len() - 40, 0..40usize, patch), 1..4);
    let survives = |edits: Vec<(usize, usize, &str)>| {
        let mut damaged = victim.clone().into_bytes();
        for (at, length, patch) in edits {
            let end = (at + length).min(damaged.len());
            damaged.splice(at.min(end)..end, patch.bytes());
        }
        let fleet = json([before.as_bytes(), b"n2: ", &damaged, b"\n", after.as_bytes()].concat());
        let is_named = rows(&fleet["missing"], &["/nodes/set"]).contains(&"n2".into());
        prop_assert_eq!(&fleet["reported"]["set"], if is_named { "n[1,3]" } else { "n[1-3]" });
        Ok(())
    };
    TestRunner::new(config).run(&edits, survives).unwrap();
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let mut node = named("a\u{1b}[2J", &report("use demo"));
    node["findings"][0]["rule"] = "b\nforged".into();
    fleet(format!("{node}\nn2: c\u{1b}[2J\n"), &[]).says(&["a\\u{1b}[2J", "b\\nforged", "c\\u{1b}[2J"]);
}
