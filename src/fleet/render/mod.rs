//! The report on many nodes, and its renderings.

pub mod html;
pub mod text;

use serde::Serialize;

use super::Fleet;
use super::unknown::Unknown;
use super::values::Share;
use crate::check::{Exit, FailOn, Status};
use crate::engine::Severity;
use crate::report::json_line;
use crate::text::{counted, excerpt};

fn status(fleet: &Fleet) -> Status {
    if fleet.has_judged_nodes() { fleet.worst().map_or(Status::Ok, Status::Found) } else { Status::Unknown }
}

pub fn exit(fleet: &Fleet, fail_on: FailOn) -> Exit {
    status(fleet).exit(fail_on).unless_unjudged(fleet.reported.count > fleet.unjudged.count)
}

/// One document on one line.
pub fn json(fleet: &Fleet) -> String {
    #[derive(Serialize)]
    struct Document<'a> {
        schema: u32,
        status: Status,
        #[serde(flatten)]
        fleet: &'a Fleet,
    }
    json_line(&Document { schema: 1, status: status(fleet), fleet })
}

/// As in `500 nodes: 1 warning, 3 outliers, 2 without a report.`
fn verdict(fleet: &Fleet) -> String {
    if fleet.reported.count == 0 {
        return "No report was read. They come from `advisor check --format json`.".into();
    }
    let severities = fleet.findings.iter().map(|found| found.severity);
    let severities = Vec::from_iter(severities.chain(fleet.disagreements.iter().map(|found| found.severity)));
    let count = |severity| severities.iter().filter(|&&found| found == severity).count();
    let some = |count: usize, words: &str| (count > 0).then(|| format!("{count} {words}"));
    let some_of = |count: usize, noun: &str| (count > 0).then(|| counted(count, noun));
    let parts = [
        (status(fleet) == Status::Ok).then(|| "nothing found".into()),
        some(count(Severity::Critical), "critical"),
        some_of(count(Severity::Warning), "warning"),
        some(count(Severity::Info), "info"),
        some_of(fleet.outliers.len(), "outlier"),
        some_of(fleet.splits.len(), "split"),
        some(fleet.waived.len(), "waived"),
        some(fleet.unjudged.count, "not judged"),
        some(fleet.filtered.iter().map(|filtered| filtered.nodes.count).sum(), "with a filtered report"),
        some(fleet.missing.iter().map(|missing| missing.nodes.count).sum(), "more without a report"),
        some_of(fleet.bad_input_count, "bad input"),
    ];
    format!("{}: {}.", counted(fleet.reported.count, "node"), Vec::from_iter(parts.into_iter().flatten()).join(", "))
}

const UNJUDGED: &str = "too little could be read to judge";

fn value(share: &Share) -> String {
    if share.value.is_empty() { "(empty)".into() } else { excerpt(&share.value, 200) }
}

/// Each with what it means for the nodes.
fn gaps(unknown: &Unknown) -> impl Iterator<Item = (&'static str, &[String])> {
    let all = [("could not tell", &unknown.rules[..]), ("not compared on", &unknown.settings[..])];
    all.into_iter().filter(|(_, names)| !names.is_empty())
}
