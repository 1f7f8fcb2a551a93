//! The only pipeline: collect the facts, select the rules, evaluate them, apply the waivers, and give a status.

mod scope;
mod status;
mod unread_ports;
mod waivers;

pub use scope::Scope;
pub use status::{Exit, FailOn, Status};
pub use waivers::Waived;

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use crate::engine::policy::Waiver;
use crate::engine::{self, Finding, Outcome, Rule, Rules, Verdict};
use crate::error::Result;
use crate::fact::Gap;
use crate::facts::{self, Facts, Options};
use crate::measure::benchmarks::Measurement;
use crate::reader::Node;
use crate::source::Source;
use waivers::Waivers;

/// The built-in rules and those in `folders`, checked against the types of the facts.
pub fn load_rules(folders: &[PathBuf]) -> Result<Rules> {
    Rules::load(folders, facts::schema)
}

/// All that was read from a node for some rules.
pub struct Collected {
    pub facts: Facts,
}

impl Collected {
    pub fn read(source: &dyn Source, _rules: &[Rule], options: &Options) -> Self {
        Self { facts: Facts::collect(&Node::new(source), options) }
    }

    /// The outcome of each rule on each of its subjects, before waivers.
    pub fn evaluate(&self, rules: &[Rule]) -> Vec<Verdict> {
        engine::evaluate(rules, &self.facts, &self.facts.host.name, self.facts.baseline.as_ref())
    }
}

/// A finished check.
pub struct Check {
    pub scope: Scope,
    /// Worst first.
    pub findings: Vec<Finding>,
    pub unknown: Vec<Unknown>,
    pub waived: Vec<Waived>,
    pub expired_waivers: Vec<Waiver>,
    pub passed: usize,
    pub not_applicable: usize,
    /// Why its subject as a whole could not be judged.
    pub unjudged: Option<String>,
    pub has_results: bool,
    pub measurements: Vec<Measurement>,
    /// What was left out of result files, or read in one of two possible ways.
    pub notes: Vec<String>,
    pub facts: Facts,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Unknown {
    pub rule: String,
    pub subject: String,
    pub reason: String,
    #[serde(skip)]
    pub gap: Gap,
}

impl Check {
    pub fn run(scope: Scope, source: &dyn Source, rules: &[Rule], options: &Options) -> Self {
        Self::judge(scope, Collected::read(source, rules, options), rules, options)
    }

    /// The steps after the first, for a tool that puts files of its own in the place of the node's.
    pub fn judge(scope: Scope, collected: Collected, rules: &[Rule], options: &Options) -> Self {
        let facts = &collected.facts;
        let rules = Vec::from_iter(rules.iter().filter(|rule| scope.selects(rule, facts, options)).cloned());
        let waivers = Waivers::for_node(&rules, facts.host.name.get());
        let (mut findings, mut unknown, mut passed, mut not_applicable) = (Vec::new(), Vec::new(), 0, 0);
        for Verdict { rule, subject, outcome, stands_for } in collected.evaluate(&rules) {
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
        let unjudged = scope.why_unjudged(facts, &unknown, passed > 0 || !findings.is_empty());
        let (findings, waived) = waivers.sort_out(findings);
        Self {
            scope,
            findings,
            unknown,
            waived,
            expired_waivers: waivers.expired(),
            passed,
            not_applicable,
            unjudged,
            has_results: !options.results.is_empty(),
            measurements: options.results.measurements(),
            notes: options.results.notes.clone(),
            facts: collected.facts,
        }
    }

    pub fn status(&self) -> Status {
        Status::of(self.findings.first().map(|worst| worst.severity), self.unjudged.is_none())
    }
}
