//! Benchmark results.

use super::fixtures::{RULES, stored};
use super::renderings::check_renderings;
use crate::check::{Check, Scope};
use crate::facts::Options;
use crate::measure::benchmarks::Results;
use crate::report::Report;
use crate::source;

pub fn seeds() -> Vec<Vec<u8>> {
    let results_of_cases = |suite: Vec<u8>| {
        let suite: serde_json::Value = serde_yaml::from_slice(&suite).unwrap();
        let cases = suite["cases"].as_array().unwrap().iter();
        Vec::from_iter(cases.filter_map(|case| case["results"].as_str().map(Vec::from)))
    };
    let of_cases = stored("testdata/rules").into_iter().flat_map(results_of_cases);
    of_cases.chain(stored("testdata/results")).chain(stored("testdata/seeds/results")).collect()
}

pub fn check(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let Ok(results) = Results::read(&[("a".into(), text.to_string())]) else { return };
    let rates = |results: &Results| Vec::from_iter(results.measurements().iter().map(|found| found.bytes_per_second));
    assert!(rates(&results).into_iter().flatten().all(|rate| rate.is_finite() && rate >= 0.0), "{:?}", rates(&results));
    // An escape sequence that is left open would swallow the quote marks.
    if !text.contains('\x1b') {
        let quoted = text.lines().map(|line| format!("> {line}\r\n")).collect();
        assert_eq!(rates(&Results::read(&[("a".into(), quoted)]).unwrap()), rates(&results), "mail changes a figure");
    }
    let report = Report::from(Check::run(
        Scope::Results,
        &source::nothing(),
        &RULES,
        &Options { results, ..Options::default() },
    ));
    let rungs = report.facts.results.ladder.items.iter().flat_map(|ladder| &ladder.rungs);
    assert!(rungs.into_iter().all(|rung| rung.bytes_per_second.is_finite()));
    check_renderings(&report);
}
