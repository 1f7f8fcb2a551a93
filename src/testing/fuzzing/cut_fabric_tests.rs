//! A tool that was stopped, or a full disk, leaves a file that ends at any line. Each is tried.

use std::collections::BTreeSet;

use super::fabric::{File, about_servers, findings, report};
use super::fixtures::stored;
use crate::check::Status;
use crate::fabric::FabricReport;

const INCOMPLETE: [&str; 2] = ["fabric-scan-incomplete", "fabric-counters-incomplete"];
const TOPOLOGIES: [&str; 5] =
    ["ibnetdiscover.txt", "ibnetdiscover-ports.txt", "iblinkinfo.txt", "iblinkinfo-line.txt", "opensm-subnet.lst"];

fn faulty(name: &str) -> Vec<u8> {
    stored(format!("testdata/fabric/faulty/{name}")).concat()
}

/// The number of lines, and those lines, for each number but none and all.
fn cuts(content: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    (1..).zip(memchr::memchr_iter(b'\n', content.trim_ascii_end()).map(|end| &content[..=end]))
}

#[track_caller]
fn invents_nothing(cut: &FabricReport, known: &BTreeSet<(String, String)>, place: &str) {
    let mut invented = &findings(cut) - known;
    invented.retain(|(rule, _)| !INCOMPLETE.contains(&rule.as_str()));
    assert!(invented.is_empty(), "{place} gives {invented:?}");
}

#[test]
fn a_cut_topology_gives_no_false_finding_and_is_never_taken_for_whole() {
    for name in TOPOLOGIES {
        let judge = |content: &[u8]| report(&[File { name, content, minute: 0 }], &about_servers());
        let content = faulty(name);
        let whole = judge(&content);
        assert_eq!((&whole.unjudged, whole.counts.links), (&None, 47), "{name}");
        for (lines, start) in cuts(&content) {
            let (cut, place) = (judge(start), format!("{name}, cut after line {lines},"));
            invents_nothing(&cut, &findings(&whole), &place);
            let has_lost_nothing = cut.counts.links == whole.counts.links && findings(&cut) == findings(&whole);
            let says_so = cut.unjudged.is_some() && cut.status != Status::Ok;
            assert!(has_lost_nothing || says_so, "{place} is taken for whole");
        }
    }
}

#[test]
fn other_cut_output_gives_no_false_finding() {
    let readings = ["ibqueryerrors-before.txt", "ibqueryerrors.txt"];
    let groups: [&[&str]; 5] = [
        &readings,
        &["dump_fts.txt"],
        &["opensm-lfts.dump"],
        &["opensm.log", "sminfo.txt", "saquery-sminfo.txt", "saquery-groups.txt"],
        &["perfquery.txt", "perfquery-extended.txt", "smpquery-portinfo.txt"],
    ];
    for group in groups {
        let names = [&TOPOLOGIES[..1], group].concat();
        let contents = Vec::from_iter(names.iter().map(|name| faulty(name)));
        let file = |at: usize| File { name: names[at], content: &contents[at], minute: 10 * at as i64 };
        for at in 1..names.len() {
            let judge = |content: &[u8]| {
                let files = (0..names.len()).map(|n| if n == at { File { content, ..file(n) } } else { file(n) });
                report(&Vec::from_iter(files), &about_servers())
            };
            // With one reading less, errors that rise are errors of unknown age.
            let known = &findings(&judge(&contents[at])) | &findings(&judge(b""));
            for (lines, start) in cuts(&contents[at]) {
                invents_nothing(&judge(start), &known, &format!("{}, cut after line {lines},", names[at]));
            }
        }
    }
}
