//! Puts what rules say of a change into its note, which `diff` shows below it.

use std::collections::BTreeMap;

use super::change::Change;
use crate::engine::{Finding, Outcome, Rule, Verdict};

pub fn is_about_changes(rule: &Rule) -> bool {
    rule.each.as_deref() == Some("change")
}

/// `verdicts` are those of `rules` on facts that hold just these `changes`.
pub fn add_notes(changes: &mut [Change], rules: &[Rule], verdicts: &[Verdict]) {
    let mut remarks: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for rule in rules.iter().filter(|rule| is_about_changes(rule)) {
        // Two changes may have one name, but a rule gives its verdicts in the order of the list.
        for (index, verdict) in verdicts.iter().filter(|verdict| verdict.rule == rule.id).enumerate() {
            if let Outcome::Finding(finding) = &verdict.outcome {
                remarks.entry(index).or_default().push(remark(finding));
            }
        }
    }
    for (index, change) in changes.iter_mut().enumerate() {
        if let Some(remarks) = remarks.get(&index) {
            change.note = remarks.join(" ");
        }
    }
}

/// A summary mostly repeats the change itself, so it is used only where the rule says nothing else.
fn remark(finding: &Finding) -> String {
    match format!("{} {}", finding.why, finding.fix.advice).trim() {
        "" => finding.summary.clone(),
        remark => remark.to_owned(),
    }
}
