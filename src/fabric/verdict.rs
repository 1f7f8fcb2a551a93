//! A fabric's report in one sentence, and why it may fall short of an answer.

use std::collections::HashSet;

use super::facts::FabricFacts;
use super::judge::FABRIC;
use super::routing::{HopFacts, PathOutcome};
use crate::check::Outcomes;
use crate::engine::{Finding, Severity};
use crate::report::severity_counts;
use crate::survey::FileSummary;
use crate::survey::topology::Topology;
use crate::text::excerpt;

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
        Some("the files hold too little for any rule".into())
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

/// A finding on a hop's link has one of these as its subject.
pub fn subjects_of(hop: &HopFacts) -> [String; 2] {
    [&hop.from, &hop.to].map(|end| format!("{}/{}", end.node, end.port))
}

/// Of the worst findings, one on the traced path; or else one that names a place, since what is wrong with the whole
/// fabric often follows from it.
fn leading<'a>(findings: &'a [Finding], facts: &FabricFacts) -> Option<&'a Finding> {
    let first = findings.first()?;
    let hops = facts.routing.path.items.iter().flat_map(|direction| &direction.hop);
    let on_path: HashSet<String> = hops.flat_map(subjects_of).collect();
    let worst = findings.iter().take_while(|finding| finding.severity == first.severity);
    let is_on_path = |finding: &Finding| finding.subjects.iter().any(|subject| on_path.contains(subject));
    worst.min_by_key(|finding| (!is_on_path(finding), finding.subject == FABRIC))
}

pub fn verdict(outcomes: &Outcomes, facts: &FabricFacts, unjudged: Option<&str>) -> String {
    let findings = &outcomes.findings;
    let mut counts = severity_counts(findings.iter().map(|finding| finding.severity));
    let Some(worst) = leading(findings, facts).filter(|worst| worst.severity > Severity::Info) else {
        counts.extend((!outcomes.waived.is_empty()).then(|| format!("{} waived", outcomes.waived.len())));
        let counts = if counts.is_empty() { String::new() } else { format!(" ({})", counts.join(", ")) };
        return match unjudged {
            Some(reason) => format!("No verdict, because {reason}{counts}."),
            None => format!("No fault was found in what was read{counts}."),
        };
    };
    let mut sentence = excerpt(worst.summary.trim_end_matches('.'), MAX_SUMMARY_CHARS);
    match counts.as_slice() {
        _ if findings.len() == 1 => {}
        [only] if worst.severity == Severity::Warning => sentence += &format!(" (one of {only})"),
        _ => sentence += &format!(" (one of {} findings: {})", findings.len(), counts.join(", ")),
    }
    if let Some(reason) = unjudged {
        sentence += &format!("; there may be more, because {reason}");
    }
    sentence + "."
}
