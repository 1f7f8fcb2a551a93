//! Holds a rule's verdicts against a case, for a node and a fabric alike.

use std::collections::BTreeMap;

use super::expectation::{Observed, OutcomeKind};
use crate::engine::{Finding, Outcome, Rule, Severity, Verdict};

/// The rule with a case's thresholds, and the rules that supersede it.
pub fn involved_rules(rule: &Rule, rules: &[Rule], thresholds: &BTreeMap<String, f64>) -> Vec<Rule> {
    let is_involved = |other: &&Rule| other.id == rule.id || other.supersedes.contains(&rule.id);
    let mut involved = Vec::from_iter(rules.iter().filter(is_involved).cloned());
    for own in involved.iter_mut().filter(|own| own.id == rule.id) {
        own.thresholds.extend(thresholds.clone());
        // Only a rule with a file is kept from seeking what a list leaves out.
        own.file.get_or_insert_with(|| rule.id.clone().into());
    }
    involved
}

/// What a case expects.
pub struct Wanted<'a> {
    pub outcome: OutcomeKind,
    /// `None` stands for all subjects.
    pub subject: Option<&'a str>,
    pub severity: Option<Severity>,
    pub says: &'a [String],
    pub never_says: &'a [String],
}

impl Wanted<'_> {
    /// `None` if the rule's own among the `verdicts` are as wanted.
    pub fn failure(&self, rule: &Rule, mut verdicts: Vec<Verdict>) -> Option<String> {
        verdicts
            .retain(|verdict| verdict.rule == rule.id && self.subject.is_none_or(|subject| subject == verdict.subject));
        if let (Some(subject), []) = (self.subject, &verdicts[..]) {
            return Some(format!("there is no subject {subject}"));
        }
        let outcome = verdicts.iter().map(kind_of).max().unwrap_or(OutcomeKind::NotApplicable);
        let (mut said, mut severity) = (Vec::new(), None);
        for verdict in verdicts.iter().filter(|verdict| kind_of(verdict) == outcome) {
            match &verdict.outcome {
                Outcome::Unknown(gap) => said.push(gap.to_string()),
                Outcome::Finding(finding) => {
                    severity = severity.max(Some(finding.severity));
                    said.extend(words_of(finding));
                }
                Outcome::Pass | Outcome::NotApplicable => {}
            }
        }
        let observed = Observed { outcome, said: said.join(" / ") };
        match self.severity {
            Some(expected) if outcome == self.outcome && Some(expected) != severity => {
                let found = severity.map_or("none", Severity::name);
                Some(observed.quoted_after(format!("expected severity {}, got {found}", expected.name())))
            }
            _ => observed.failure(self.outcome, self.says, self.never_says),
        }
    }
}

fn kind_of(verdict: &Verdict) -> OutcomeKind {
    match verdict.outcome {
        Outcome::NotApplicable => OutcomeKind::NotApplicable,
        Outcome::Pass => OutcomeKind::Pass,
        Outcome::Unknown(_) => OutcomeKind::Unknown,
        Outcome::Finding(_) => OutcomeKind::Finding,
    }
}

/// Its texts, commands and evidence.
fn words_of(finding: &Finding) -> Vec<String> {
    let mut words = vec![finding.summary.clone(), finding.why.clone(), finding.fix.advice.clone()];
    words.extend(finding.fix.undo.clone());
    for action in &finding.fix.actions {
        words.push(action.command.clone());
        words.extend(action.undo.clone());
    }
    words.extend(finding.evidence.iter().map(|evidence| format!("{} {}", evidence.place(), evidence.value)));
    words
}
