//! Runs a fleet rule's cases: a few constructed nodes, and the outcome to expect.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Deserializer};

use super::{Agreement, BUILT_IN, Rule};
use crate::engine::TESTS_FOLDER;
use crate::error::{Error, Result};
use crate::facts::Facts;
use crate::fleet::input::NodeReport;
use crate::fleet::roster::Roster;
use crate::source::constructed::Constructed;
use crate::text::nodeset;
use crate::user_file;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Suite {
    base: String,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    /// For each node set, its changes to the base.
    #[serde(deserialize_with = "user_file::unique_keys")]
    nodes: BTreeMap<String, String>,
    #[serde(deserialize_with = "outcome")]
    expect: Outcome,
    #[serde(default)]
    says: Vec<String>,
}

/// One of the words in `outcome`.
#[derive(Clone, Copy, PartialEq)]
struct Outcome(&'static str);

fn outcome<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Outcome, D::Error> {
    user_file::one_of(deserializer, &["finding", "unknown", "pass", "not_applicable"].map(|word| (word, Outcome(word))))
}

/// What failed. A rule needs a case in which it fires, a near miss, and a case with its input missing.
pub fn failures(rule: &Rule) -> Result<Vec<String>> {
    let name = format!("{TESTS_FOLDER}/{}", rule.id);
    let file = rule.file.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).join(format!("{name}.yaml"));
    let yaml = match rule.file {
        Some(_) => file.exists().then(|| user_file::read(&file)).transpose()?,
        None => BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, yaml)| (*yaml).to_owned()),
    };
    let Some(yaml) = yaml else { return Ok(vec![format!("{} does not exist", file.display())]) };
    let suite: Suite = user_file::parse_yaml(&file, &yaml)?;
    let mut failures = Vec::new();
    for case in &suite.cases {
        let (Outcome(found), said) = run(rule, &suite.base, case, rule.file.as_ref().and(file.parent()))
            .map_err(|cause| Error::in_file(&file, format!("{}: {cause}", case.name)))?;
        if found != case.expect.0 {
            failures.push(format!("{}: expected {}, got {found} {said}", case.name, case.expect.0));
        } else if let Some(phrase) = case.says.iter().find(|phrase| !said.contains(*phrase)) {
            failures.push(format!("{}: no {phrase:?} in {said:?}", case.name));
        }
    }
    for kinds in [&["finding"][..], &["pass", "not_applicable"], &["unknown"]] {
        if !suite.cases.iter().any(|case| kinds.contains(&case.expect.0)) {
            failures.push(format!("no case has `expect: {}`", kinds.join("` or `")));
        }
    }
    Ok(failures)
}

/// The outcome, and `SUBJECT: VALUE on NODES, ...` for each finding.
fn run(rule: &Rule, base: &str, case: &Case, folder: Option<&Path>) -> std::result::Result<(Outcome, String), String> {
    let (mut roster, mut agreement, mut has_read_all) = (Roster::default(), Agreement::new(rule), true);
    let selection = NodeReport::selection(rule.facts());
    for (names, files) in &case.nodes {
        let mut node = Constructed::default();
        node.apply(&format!("use {base}\n{files}"), folder).map_err(|(_, cause)| cause)?;
        // By way of JSON, so that the rule sees no more than it would of a real report.
        let facts = Facts::of(&node.into_source());
        let json = serde_json::json!({ "host": "", "status": "ok", "findings": [], "unknown": [], "facts": facts });
        let report = NodeReport::parse(&json.to_string(), &selection).pop().ok_or("no report")??;
        for name in nodeset::expand(names)? {
            let node = roster.admit(&name, "").ok_or_else(|| format!("{name} is named twice"))?;
            has_read_all &= agreement.add(node, &report.facts);
        }
    }
    let said = Vec::from_iter(agreement.broken(&roster).iter().map(|found| {
        let values = found.values.iter().map(|share| format!("{} on {}", share.value, share.nodes.set));
        format!("{}: {}", found.subject, Vec::from_iter(values).join(", "))
    }));
    let outcome = match (said.is_empty(), has_read_all, agreement.has_compared()) {
        (false, ..) => "finding",
        (_, false, _) => "unknown",
        (.., true) => "pass",
        (.., false) => "not_applicable",
    };
    Ok((Outcome(outcome), said.join("; ")))
}
