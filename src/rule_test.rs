//! Runs a rule's cases: a base node, a few raw files changed, and the outcome to expect.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer};

use crate::check::Collected;
use crate::engine::{Outcome, Rule, Rules, Severity, TESTS_FOLDER};
use crate::error::{Error, Result};
use crate::facts::{Facts, Options};
use crate::measure::benchmarks::Results;
use crate::source::constructed::Constructed;
use crate::user_file;

/// The files of testdata/rules, by rule id.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rule_tests.rs"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Suite {
    base: Option<String>,
    /// Changes that all cases share.
    #[serde(default)]
    files: String,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub name: String,
    /// In place of the suite's base and shared changes.
    base: Option<String>,
    #[serde(default)]
    pub files: String,
    /// Benchmark output, as if given with `--result`.
    results: Option<String>,
    /// Changes to the case's node that give the node of `--baseline`.
    baseline: Option<String>,
    /// In place of the rule's own.
    #[serde(default, deserialize_with = "user_file::unique_keys")]
    thresholds: BTreeMap<String, f64>,
    expect: Expectation,
    subject: Option<String>,
    severity: Option<Severity>,
    #[serde(default)]
    says: Vec<String>,
    #[serde(default)]
    never_says: Vec<String>,
}

/// With several subjects, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Expectation {
    NotApplicable,
    Pass,
    Unknown,
    Finding,
}

const EXPECTATIONS: [(&str, Expectation); 4] = [
    ("not_applicable", Expectation::NotApplicable),
    ("pass", Expectation::Pass),
    ("unknown", Expectation::Unknown),
    ("finding", Expectation::Finding),
];

impl<'de> Deserialize<'de> for Expectation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        user_file::one_of(deserializer, &EXPECTATIONS)
    }
}

impl Expectation {
    fn of(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::NotApplicable => Self::NotApplicable,
            Outcome::Pass => Self::Pass,
            Outcome::Unknown(_) => Self::Unknown,
            Outcome::Finding(_) => Self::Finding,
        }
    }

    fn name(self) -> &'static str {
        EXPECTATIONS[self as usize].0
    }
}

pub struct CaseResult {
    pub name: String,
    pub failure: Option<String>,
}

/// A rule without a case that fires, one that must not, and one that lacks its input, fails.
pub fn run(rule: &Rule, rules: &Rules) -> Result<Vec<CaseResult>> {
    let (mut results, mut expected) = (Vec::new(), Vec::new());
    for_each_case(rule, |case, node| {
        results.push(CaseResult { name: case.name.clone(), failure: case.judge(rule, rules, node) });
        expected.push(case.expect);
    })?;
    let needed = [
        ("a case in which it fires", &[Expectation::Finding][..]),
        ("a near miss in which it must not fire", &[Expectation::Pass, Expectation::NotApplicable]),
        ("a case with its input missing", &[Expectation::Unknown]),
    ];
    for (name, kinds) in needed.into_iter().filter(|(_, kinds)| !expected.iter().any(|kind| kinds.contains(kind))) {
        let failure = format!("{} has no case with `expect: {}`", test_file(rule).display(), kinds[0].name());
        results.push(CaseResult { name: name.into(), failure: Some(failure) });
    }
    Ok(results)
}

fn test_file(rule: &Rule) -> PathBuf {
    let folder = rule
        .file
        .as_deref()
        .and_then(Path::parent)
        .map_or_else(|| "testdata/rules".into(), |folder| folder.join(TESTS_FOLDER));
    folder.join(format!("{}.yaml", rule.id))
}

/// Each of the rule's cases with its node.
#[cfg(any(test, feature = "fuzzing"))]
pub fn cases(rule: &Rule) -> Result<Vec<(Case, Constructed)>> {
    let mut all = Vec::new();
    for_each_case(rule, |case, node| all.push((case, node))).map(|()| all)
}

/// One at a time, since each has a whole node.
fn for_each_case(rule: &Rule, mut take: impl FnMut(Case, Constructed)) -> Result<()> {
    let file = test_file(rule);
    let yaml = match rule.file {
        Some(_) => file.exists().then(|| user_file::read(&file)).transpose()?,
        None => BUILT_IN.iter().find(|(id, _)| *id == rule.id).map(|(_, yaml)| (*yaml).to_owned()),
    };
    let Some(yaml) = yaml else { return Ok(()) };
    let suite: Suite = user_file::parse_yaml(&file, &yaml)?;
    let build = |mut node: Constructed, base: &Option<String>, files: &str| {
        let manifest = base.iter().map(|base| format!("use {base}\n")).collect::<String>() + files;
        node.apply(&manifest, rule.file.as_ref().and(file.parent())).map(|()| node).map_err(|(line, cause)| {
            let written = manifest.lines().nth(line - 1).unwrap_or_default().trim_start_matches("use ");
            Error::at_line(&file, yaml.lines().position(|line| line.contains(written)).map(|index| index + 1), cause)
        })
    };
    let shared = build(Constructed::default(), &suite.base, &suite.files)?;
    suite.cases.into_iter().try_for_each(|case| {
        let start = if case.base.is_some() { Constructed::default() } else { shared.clone() };
        build(start, &case.base, &case.files).map(|node| take(case, node))
    })
}

impl Case {
    pub fn results(&self) -> Result<Results> {
        Results::read(&Vec::from_iter(self.results.iter().map(|text| ("results.txt".to_owned(), text.clone()))))
    }

    fn options(&self, node: &Constructed) -> Result<Options<'static>> {
        let earlier = |changes: &String| {
            let mut node = node.clone();
            node.apply(changes, None).map_err(|(_, cause)| Error::Other(cause))?;
            Ok(serde_json::to_value(Facts::of(&node.into_source())).unwrap_or_default())
        };
        Ok(Options {
            results: self.results()?,
            baseline: self.baseline.as_ref().map(earlier).transpose()?,
            ..Options::default()
        })
    }

    fn judge(&self, rule: &Rule, rules: &Rules, node: Constructed) -> Option<String> {
        let options = match self.options(&node) {
            Ok(options) => options,
            Err(error) => return Some(error.to_string()),
        };
        let mut involved: Vec<Rule> =
            rules.iter().filter(|other| other.id == rule.id || other.supersedes.contains(&rule.id)).cloned().collect();
        involved
            .iter_mut()
            .filter(|own| own.id == rule.id)
            .for_each(|own| own.thresholds.extend(self.thresholds.clone()));
        let mut verdicts = Collected::read(&node.into_source(), &involved, &options).evaluate(&involved);
        verdicts.retain(|verdict| {
            verdict.rule == rule.id && self.subject.as_ref().is_none_or(|subject| *subject == verdict.subject)
        });
        if let (Some(subject), []) = (&self.subject, &verdicts[..]) {
            return Some(format!("there is no subject {subject}"));
        }
        let outcome = verdicts
            .iter()
            .map(|verdict| Expectation::of(&verdict.outcome))
            .max()
            .unwrap_or(Expectation::NotApplicable);
        let (mut said, mut severity) = (Vec::new(), None);
        for verdict in verdicts.iter().filter(|verdict| Expectation::of(&verdict.outcome) == outcome) {
            match &verdict.outcome {
                Outcome::Unknown(gap) => said.push(gap.to_string()),
                Outcome::Finding(finding) => {
                    severity = severity.max(Some(finding.severity));
                    said.extend(
                        [&finding.summary, &finding.why, &finding.fix.advice]
                            .into_iter()
                            .chain(&finding.fix.undo)
                            .cloned(),
                    );
                    said.extend(
                        finding
                            .fix
                            .actions
                            .iter()
                            .flat_map(|action| [&action.command].into_iter().chain(&action.undo))
                            .cloned(),
                    );
                    said.extend(
                        finding.evidence.iter().map(|evidence| format!("{} {}", evidence.place(), evidence.value)),
                    );
                }
                _ => {}
            }
        }
        let said = said.join(" / ");
        let failure = if outcome != self.expect {
            format!("expected {}, got {}", self.expect.name(), outcome.name())
        } else if let Some(expected) = self.severity.filter(|expected| Some(*expected) != severity) {
            format!("expected severity {}, got {}", expected.name(), severity.map_or("none", Severity::name))
        } else if let Some(lacking) = self.says.iter().find(|text| !said.contains(*text)) {
            format!("it does not say {lacking:?}")
        } else {
            format!("it says {:?}", self.never_says.iter().find(|text| said.contains(*text))?)
        };
        Some(if said.is_empty() { failure } else { format!("{failure}: {said}") })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::load_rules;

    #[test]
    fn every_built_in_rule_has_its_three_cases_and_passes_them() {
        let rules = load_rules(&[]).unwrap();
        let mut failures = Vec::new();
        for rule in rules.iter() {
            let results = run(rule, &rules).unwrap_or_else(|error| panic!("{error}"));
            failures.extend(
                results
                    .into_iter()
                    .filter_map(|result| Some(format!("{}: {}: {}", rule.id, result.name, result.failure?))),
            );
        }
        assert!(failures.is_empty(), "{}", failures.join("\n"));
        BUILT_IN.iter().for_each(|(id, _)| assert!(rules.find(id).is_ok(), "{id} has tests but no rule"));
    }
}
