//! Sorts verdicts by their outcome, and applies the waivers.

use serde::Serialize;

use super::unknown::Unknown;
use super::waivers::{Waived, Waivers};
use crate::engine::policy::Waiver;
use crate::engine::{Finding, Outcome, Rule, Verdict};

#[derive(Serialize)]
pub struct Outcomes {
    /// Worst first.
    pub findings: Vec<Finding>,
    pub unknown: Vec<Unknown>,
    pub waived: Vec<Waived>,
    pub expired_waivers: Vec<Waiver>,
    pub passed: usize,
    pub not_applicable: usize,
}

impl Outcomes {
    /// `host` selects the waivers that are only for some nodes.
    pub fn of(verdicts: Vec<Verdict>, rules: &[Rule], host: Option<&String>) -> Self {
        let waivers = Waivers::for_node(rules, host);
        let (mut findings, mut unknown, mut passed, mut not_applicable) = (Vec::new(), Vec::new(), 0, 0);
        for Verdict { rule, subject, outcome, stands_for } in verdicts {
            match outcome {
                Outcome::Pass => passed += 1,
                Outcome::NotApplicable => not_applicable += 1,
                Outcome::Unknown(gap) => unknown.push(Unknown { rule, subject, reason: gap.to_string(), gap }),
                Outcome::Finding(finding) => {
                    if !stands_for.is_empty() && waivers.cover(&finding) {
                        findings.extend(stands_for);
                    }
                    findings.push(*finding);
                }
            }
        }
        let (findings, waived) = waivers.sort_out(findings);
        Self { findings, unknown, waived, expired_waivers: waivers.expired(), passed, not_applicable }
    }

    /// Some rule passed or fired.
    pub fn has_verdict(&self) -> bool {
        self.passed > 0 || !self.findings.is_empty() || !self.waived.is_empty()
    }
}
