//! One line that is byte-identical for nodes in the same state, so that `clush -b` folds it:
//! no host name, time, GUID, counter or process id.

use std::collections::BTreeSet;

use super::document::Report;
use crate::check::Status;
use crate::text::printable;

pub fn render(report: &Report) -> String {
    let mut parts: Vec<String> = Vec::new();
    for same_severity in report.findings.chunk_by(|a, b| a.severity == b.severity) {
        let findings: Vec<String> =
            same_severity.iter().map(|finding| format!("{} ({})", finding.rule, finding.subject)).collect();
        parts.push(format!("{}: {}", same_severity[0].severity.name(), findings.join(", ")));
    }
    if report.status == Status::Ok {
        parts.push(if report.has_no_hardware() { "ok: no RDMA hardware" } else { "ok" }.into());
    }
    let expired: BTreeSet<&str> = report.expired_waivers.iter().map(|waiver| waiver.rule.as_str()).collect();
    if !expired.is_empty() {
        parts.push(format!("expired waivers: {}", Vec::from_iter(expired).join(", ")));
    }
    // Reasons name files, and some of those name processes.
    let rules: BTreeSet<&str> = report.unknown.iter().map(|unknown| unknown.rule.as_str()).collect();
    if report.unjudged.is_some() {
        parts.push("unknown: too little could be read".into());
    } else if !rules.is_empty() {
        parts.push(format!("unknown: {}", Vec::from_iter(rules).join(", ")));
    }
    parts.extend(report.filter.iter().map(|filter| format!("filtered: {}", filter.description())));
    format!("{}\n", printable(&parts.join("; ")))
}
