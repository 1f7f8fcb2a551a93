//! A fabric's report in one sentence, and why it may fall short of an answer.

use super::facts::FabricFacts;
use super::not_checked::lacks_input;
use super::order::SCAN;
use super::routing::PathOutcome;
use crate::check::Outcomes;
use crate::engine::{Severity, has_tag};
use crate::report::severity_counts;
use crate::survey::FileSummary;
use crate::survey::topology::Topology;
use crate::text::{counted, excerpt};

/// A summary may list many ports.
const MAX_SUMMARY_CHARS: usize = 300;

pub fn why_unjudged(
    files: &[FileSummary],
    topology: &Topology,
    facts: &FabricFacts,
    outcomes: &Outcomes,
) -> Option<String> {
    if let Some(file) = files.iter().find(|file| file.error.is_some()) {
        Some(format!("{} could not be read", file.name))
    } else if files.iter().all(|file| file.tools.is_empty()) {
        Some("no file holds the output of a tool that advisor reads".into())
    } else if topology.gap.is_some() && !topology.nodes.is_empty() {
        Some("the scan is incomplete".into())
    } else if let Some(reason) = unanswered(facts) {
        Some(reason)
    } else if topology.links.is_empty() && !outcomes.has_verdict() {
        // A sound topology passes no rule, since its lists of faults are empty.
        Some("the files hold no topology, and nothing that can be judged without one".into())
    } else {
        None
    }
}

fn unanswered(facts: &FabricFacts) -> Option<String> {
    let (path, storage) = (&facts.routing.path, &facts.storage.storage);
    let reason = if path.gap.is_some() {
        "--path could not be traced"
    } else if path.items.iter().any(|direction| direction.outcome == PathOutcome::Unknown) {
        "--path could be traced only in part"
    } else if storage.gap.is_some() {
        "the traffic of --servers could not be judged"
    } else if facts.changes.change.gap.is_some() {
        "not all could be compared with --baseline"
    } else {
        return None;
    };
    Some(reason.into())
}

pub fn verdict(outcomes: &Outcomes, unjudged: Option<&str>) -> String {
    let findings = &outcomes.findings;
    let Some(first) = findings.first().filter(|first| first.severity > Severity::Info) else {
        return without_fault(outcomes, unjudged);
    };
    let mut sentence = excerpt(first.summary.trim_end_matches('.'), MAX_SUMMARY_CHARS);
    match severity_counts(findings.iter().map(|finding| finding.severity)).as_slice() {
        _ if findings.len() == 1 => {}
        [only] if first.severity == Severity::Warning => sentence += &format!(" (one of {only})"),
        counts => sentence += &format!(" (one of {} findings: {})", findings.len(), counts.join(", ")),
    }
    // A finding on the scan says so itself.
    if let Some(reason) = unjudged.filter(|_| !has_tag(&first.tags, SCAN)) {
        sentence += &format!("; there may be more, because {reason}");
    }
    sentence + "."
}

/// Errors of unknown age are only info, and a damaged table is only unknown: neither may read as a clean result.
fn without_fault(outcomes: &Outcomes, unjudged: Option<&str>) -> String {
    let has_unknown = !outcomes.unknown.iter().all(lacks_input);
    let mut sentence = match unjudged {
        Some(reason) => format!("No verdict, because {reason}"),
        None if has_unknown => "No clear fault was found, but some of what was read could not be judged".into(),
        None if outcomes.findings.is_empty() => "No fault was found in what was read".into(),
        None => "No clear fault was found in what was read".into(),
    };
    if !outcomes.waived.is_empty() {
        sentence += &format!(" ({} waived)", outcomes.waived.len());
    }
    if !outcomes.findings.is_empty() {
        sentence += &format!("; see the {}", counted(outcomes.findings.len(), "info finding"));
    }
    sentence + "."
}
