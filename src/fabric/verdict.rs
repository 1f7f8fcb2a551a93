//! A fabric's report in one sentence, and why it may fall short of an answer.

use crate::check::Outcomes;
use crate::engine::Severity;
use crate::report::severity_counts;
use crate::survey::FileSummary;
use crate::survey::topology::Topology;
use crate::text::excerpt;

/// A summary may list many ports.
const MAX_SUMMARY_CHARS: usize = 300;

pub fn why_unjudged(files: &[FileSummary], topology: &Topology, outcomes: &Outcomes) -> Option<String> {
    if let Some(file) = files.iter().find(|file| file.error.is_some()) {
        Some(format!("{} could not be read", file.name))
    } else if files.iter().all(|file| file.tools.is_empty()) {
        Some("no file holds the output of a tool that advisor reads".into())
    } else if topology.gap.is_some() && !topology.nodes.is_empty() {
        Some("the scan is incomplete".into())
    } else if !outcomes.has_verdict() {
        Some("the files hold too little for any rule".into())
    } else {
        None
    }
}

pub fn verdict(outcomes: &Outcomes, unjudged: Option<&str>) -> String {
    let findings = &outcomes.findings;
    let mut counts = severity_counts(findings.iter().map(|finding| finding.severity));
    let Some(worst) = findings.first().filter(|worst| worst.severity > Severity::Info) else {
        counts.extend((!outcomes.waived.is_empty()).then(|| format!("{} waived", outcomes.waived.len())));
        let counts = if counts.is_empty() { String::new() } else { format!(" ({})", counts.join(", ")) };
        return match unjudged {
            Some(reason) => format!("No verdict, because {reason}{counts}."),
            None => format!("No fault was found in what was read{counts}."),
        };
    };
    let mut sentence = excerpt(worst.summary.trim_end_matches('.'), MAX_SUMMARY_CHARS);
    if findings.len() > 1 {
        sentence += &format!(" (one of {} findings: {})", findings.len(), counts.join(", "));
    }
    if let Some(reason) = unjudged {
        sentence += &format!("; there may be more, because {reason}");
    }
    sentence + "."
}
