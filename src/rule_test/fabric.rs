//! The cases of a rule for a fabric.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::case_file::CaseFile;
use super::constructed_fabric::{ConstructedFabric, Tree, survey_of};
use super::expectation::{CaseResult, OutcomeKind, missing_cases};
use super::verdicts::{Wanted, involved_rules};
use crate::engine::{Rule, Rules, Severity, Verdict};
use crate::error::Result;
use crate::fabric::{Question, judge};
use crate::text::nodeset;
use crate::user_file;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Suite {
    tree: Option<Tree>,
    /// Changes that all cases share.
    #[serde(default)]
    cables: String,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    /// In place of the suite's tree and shared changes.
    tree: Option<Tree>,
    #[serde(default)]
    cables: String,
    /// The outputs are all that is given.
    #[serde(default)]
    without_tree: bool,
    /// What tools printed, each as one file.
    #[serde(default)]
    outputs: Vec<String>,
    /// Changes to the tree, in place of the case's own, that give the fabric of `--baseline`.
    baseline: Option<String>,
    servers: Option<String>,
    path: Option<[String; 2]>,
    #[serde(default, deserialize_with = "user_file::unique_keys")]
    thresholds: BTreeMap<String, f64>,
    expect: OutcomeKind,
    subject: Option<String>,
    severity: Option<Severity>,
    #[serde(default)]
    says: Vec<String>,
    #[serde(default)]
    never_says: Vec<String>,
}

/// `rules` are all rules for fabrics, since another may supersede this one.
pub fn run(rule: &Rule, rules: &Rules) -> Result<Vec<CaseResult>> {
    let file = CaseFile::of(&rule.id, rule.file.as_deref())?;
    let suite: Suite = file.parse()?;
    let mut results = Vec::new();
    for case in &suite.cases {
        let Case { expect, subject, severity, says, never_says, .. } = case;
        let wanted = Wanted { outcome: *expect, subject: subject.as_deref(), severity: *severity, says, never_says };
        let verdicts = case.verdicts(&suite, &involved_rules(rule, rules, &case.thresholds));
        let failure = verdicts.map_or_else(Some, |verdicts| wanted.failure(rule, verdicts));
        results.push(CaseResult { name: case.name.clone(), failure });
    }
    results.extend(missing_cases(&file.path, &Vec::from_iter(suite.cases.iter().map(|case| case.expect))));
    Ok(results)
}

impl Case {
    fn verdicts(&self, suite: &Suite, rules: &[Rule]) -> std::result::Result<Vec<Verdict>, String> {
        let topology = |changes: &str| {
            let mut fabric = self.tree.or(suite.tree).map(ConstructedFabric::of).transpose()?.unwrap_or_default();
            if self.tree.is_none() {
                fabric.apply(&suite.cables)?;
            }
            fabric.apply(changes).map(|()| fabric.ibnetdiscover())
        };
        let own = (!self.without_tree).then(|| topology(&self.cables)).transpose()?;
        let question = Question {
            servers: self.servers.as_deref().map(nodeset::expand).transpose()?.unwrap_or_default(),
            path: self.path.clone(),
            baseline: self.baseline.as_deref().map(topology).transpose()?.map(|earlier| survey_of([&earlier])),
        };
        Ok(judge(&survey_of(own.iter().chain(&self.outputs)), &question, rules).verdicts)
    }
}
