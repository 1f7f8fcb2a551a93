//! A rule's test case with one file replaced, which reaches every collector. An input's first line names the file,
//! and the rest is its content.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use super::fixtures::RULES;
use super::renderings::check_renderings;
use crate::capture;
use crate::check::{Check, Scope};
use crate::engine::Rule;
use crate::facts::{Facts, Options};
use crate::report::Report;
use crate::rule_test;
use crate::source::Source;
use crate::source::constructed::Constructed;

struct Case {
    rule: &'static Rule,
    node: Constructed,
}

/// By `RULE NUMBER`.
static CASES: LazyLock<BTreeMap<String, Case>> = LazyLock::new(|| {
    let of_rule = |rule: &'static Rule| {
        let cases = rule_test::cases(rule).unwrap().into_iter().enumerate();
        cases.map(move |(number, (_, node))| (format!("{} {number}", rule.id), Case { rule, node }))
    };
    RULES.iter().flat_map(of_rule).collect()
});

/// Each different file of the cases whose path holds one of `words`.
pub fn seeds(words: &[&str]) -> Vec<Vec<u8>> {
    let (mut seeds, mut seen) = (Vec::new(), HashSet::new());
    for (name, case) in CASES.iter() {
        for (path, content) in case.node.files().filter(|(path, _)| words.iter().any(|word| path.contains(word))) {
            let kind = path.replace(|c: char| c.is_ascii_digit(), "");
            if seen.insert((kind, content)) {
                seeds.push([format!("{name} {path}\n").as_bytes(), content].concat());
            }
        }
    }
    seeds
}

pub fn check(input: &[u8]) {
    let Some(end) = input.iter().position(|&byte| byte == b'\n') else { return };
    let heading = String::from_utf8_lossy(&input[..end]);
    let Some((name, path)) = heading.find(" /").map(|at| (&heading[..at], &heading[at + 1..])) else { return };
    let Some(case) = CASES.get(name) else { return };
    let mut node = case.node.clone();
    node.overwrite(path, &input[end + 1..]);
    let source = node.into_source();

    let report = Report::from(Check::run(Scope::Node, &source, std::slice::from_ref(case.rule), &Options::default()));
    check_renderings(&report);
    if source.read("/proc/sys/kernel/hostname").content().is_some_and(|name| name == b"node01\n") {
        assert_eq!(report.host, "node01", "one bad file costs only its own facts");
    }
    // A capture parses these itself, to leave out secrets and names. It is too slow to make for every file.
    if ["/etc/", "/run/", "/var/", "/cmd/", "/proc/"].iter().any(|top| path.starts_with(top))
        && input.len().is_multiple_of(4)
    {
        let redacted = Facts::of(&capture::record(&source, &[], None).redacted().replay());
        assert_eq!(redacted.port.items.len(), report.facts.port.items.len(), "redaction loses a port");
    }
}
