//! Finds the findings that only one of two reports has.

use std::collections::HashMap;

use crate::changes::PresentNames;
use crate::engine::Severity;
use crate::stored_report::{StoredFinding, StoredReport};

/// The findings of one report that the other lacks.
#[derive(Default)]
pub struct Unmatched {
    /// The other report would have shown them.
    pub certain: Vec<StoredFinding>,
    /// The other report may lack them only because it is filtered, or its rule could not tell.
    pub not_looked_for: Vec<StoredFinding>,
}

impl Unmatched {
    fn add(&mut self, finding: &StoredFinding, was_looked_for: bool) {
        let list = if was_looked_for { &mut self.certain } else { &mut self.not_looked_for };
        list.push(finding.clone());
    }
}

/// The findings that have a new subject, or have become more severe.
pub fn only_in_new(old: &StoredReport, new: &StoredReport, names: &PresentNames) -> Unmatched {
    let before = Severities::of(old, |subject| names.rename(subject));
    let worst_removed = old.worst_removed();
    let mut unmatched = Unmatched::default();
    for finding in &new.findings {
        if finding.subjects().iter().any(|subject| before.on(finding, subject.clone()) < Some(finding.severity)) {
            unmatched.add(finding, old.covers(&finding.rule) && Some(finding.severity) > worst_removed);
        }
    }
    unmatched
}

/// The findings that have lost a subject.
pub fn only_in_old(old: &StoredReport, new: &StoredReport, names: &PresentNames) -> Unmatched {
    let after = Severities::of(new, str::to_owned);
    let (unknown_rules, has_all_findings) = (new.unknown_rules(), new.worst_removed().is_none());
    let mut unmatched = Unmatched::default();
    for finding in &old.findings {
        if finding.subjects().iter().any(|subject| after.on(finding, names.rename(subject)).is_none()) {
            let rule = finding.rule.as_str();
            unmatched.add(finding, has_all_findings && new.covers(rule) && !unknown_rules.contains(rule));
        }
    }
    unmatched
}

/// The worst severity in a report for each rule and subject, waived or not.
struct Severities<'a>(HashMap<(&'a str, String), Severity>);

impl<'a> Severities<'a> {
    fn of(report: &'a StoredReport, present_name: impl Fn(&str) -> String) -> Self {
        let mut all = HashMap::new();
        for finding in report.findings.iter().chain(&report.waived) {
            for subject in finding.subjects() {
                let worst = all.entry((finding.rule.as_str(), present_name(subject))).or_insert(finding.severity);
                *worst = finding.severity.max(*worst);
            }
        }
        Self(all)
    }

    /// What the rule of `finding` found on `subject`.
    fn on(&self, finding: &'a StoredFinding, subject: String) -> Option<Severity> {
        self.0.get(&(finding.rule.as_str(), subject)).copied()
    }
}
