//! The outcome of one rule on one subject.

use super::finding::Finding;
use super::rule::Rule;
use crate::fact::Gap;

#[derive(Debug)]
pub enum Outcome {
    Pass,
    NotApplicable,
    Unknown(Gap),
    Finding(Box<Finding>),
}

#[derive(Debug)]
pub struct Verdict {
    pub rule: String,
    pub subject: String,
    pub outcome: Outcome,
    /// The findings with the tag `drain` that this one stands for. They count again if it is waived.
    pub stands_for: Vec<Finding>,
}

impl Verdict {
    pub(super) fn new(rule: &Rule, subject: String, outcome: Outcome) -> Self {
        Self { rule: rule.id.clone(), subject, outcome, stands_for: Vec::new() }
    }

    /// Gives its subject another name.
    pub fn rename(&mut self, subject: &str) {
        self.subject = subject.into();
        if let Outcome::Finding(finding) = &mut self.outcome {
            (finding.subject, finding.subjects) = (subject.into(), vec![subject.into()]);
        }
    }
}
