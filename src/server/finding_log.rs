//! Logs each finding when it appears, clears or can no longer be checked, and not at every check.

use std::collections::BTreeMap;

use tracing::{error, info, warn};

use crate::engine::{Finding, Severity};
use crate::report::Report;
use crate::text::fold_names;

/// A summary is no part of it, since its figures change at each check.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct FindingId {
    rule: String,
    subject: String,
}

#[derive(Default)]
pub struct FindingLog {
    /// The findings of the last report.
    current: BTreeMap<FindingId, Severity>,
}

impl FindingLog {
    /// Logs what differs from the last report, and says whether anything does.
    pub fn update(&mut self, report: &Report) -> bool {
        let mut earlier = std::mem::take(&mut self.current);
        let mut has_new_findings = false;
        for finding in &report.findings {
            let mut is_new = false;
            for subject in &finding.subjects {
                let id = FindingId { rule: finding.rule.clone(), subject: subject.clone() };
                is_new |= earlier.remove(&id) != Some(finding.severity);
                self.current.insert(id, finding.severity);
            }
            if is_new {
                log_new(finding);
                has_new_findings = true;
            }
        }
        log_gone(earlier.keys(), report);
        has_new_findings || !earlier.is_empty()
    }
}

fn log_new(Finding { rule, severity, subject, summary, .. }: &Finding) {
    let line = format!("{} {rule} ({subject}): {summary}", severity.name());
    match severity {
        Severity::Critical => error!("{line}"),
        Severity::Warning => warn!("{line}"),
        Severity::Info => info!("{line}"),
    }
}

/// A finding that can no longer be checked is logged as unknown, since it may not have been repaired.
fn log_gone<'a>(gone: impl Iterator<Item = &'a FindingId>, report: &Report) {
    let mut subjects_by_rule_and_reason: BTreeMap<_, Vec<&String>> = BTreeMap::new();
    for FindingId { rule, subject } in gone {
        let mut unknowns = report.unknown.iter().filter(|unknown| unknown.rule == *rule);
        let unknown = unknowns.find(|unknown| unknown.subject == *subject || unknown.subject == "node");
        subjects_by_rule_and_reason.entry((rule, unknown.map(|unknown| &unknown.reason))).or_default().push(subject);
    }
    for ((rule, reason), subjects) in subjects_by_rule_and_reason {
        match reason {
            Some(reason) => warn!("unknown {rule} ({}): {reason}", fold_names(&subjects)),
            None => info!("cleared {rule} ({})", fold_names(&subjects)),
        }
    }
}
