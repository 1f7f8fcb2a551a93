//! Gives each rule and subject one of four outcomes.

use std::cell::LazyCell;
use std::collections::HashMap;

use minijinja::value::Serde;
use minijinja::{Environment, Value};
use serde::Serialize;

use super::filtered::{FilteredList, Questions};
use super::functions::environment;
use super::judge::{Judge, Subject};
use super::read::Read;
use super::rule::Rule;
use super::tags::{DRAIN, has_tag};
use super::verdict::{Outcome, Verdict};
use super::view;
use super::words::Severity;
use crate::fact::Fact;

/// The subject of a rule without `each`, and of the items of a list that could not be read.
pub const NODE: &str = "node";

/// What rules see of a node besides its facts.
#[derive(Default)]
pub struct BeyondFacts {
    /// The answer to each of the reads that `reads_of` gives.
    pub reads: HashMap<Read, Value>,
    /// The lists among the facts that leave things out.
    pub filtered_lists: Vec<FilteredList>,
}

/// What these rules need to have read. A path with a placeholder comes once for each item of its rule's `each`.
pub fn reads_of(rules: &[Rule], facts: &impl Serialize) -> Vec<Read> {
    let facts = LazyCell::new(|| Value::from(Serde(facts)));
    let mut reads = Vec::new();
    for rule in rules {
        for read in rule.reads.values() {
            match rule.each.as_ref().filter(|_| !read.placeholders().is_empty()) {
                Some(list) => {
                    let items = view::items(&facts.get_attr(list).unwrap_or_default());
                    reads.extend(items.iter().filter_map(|item| read.for_item(Some(item)).ok()));
                }
                None => reads.push(read.clone()),
            }
        }
    }
    reads
}

/// `host` is the node's name, and `baseline` the facts of an earlier report.
pub fn evaluate(
    rules: &[Rule],
    facts: &impl Serialize,
    host: &Fact<String>,
    baseline: Option<&serde_json::Value>,
    beyond: &BeyondFacts,
) -> Vec<Verdict> {
    let (environment, facts) = (environment(), Value::from(Serde(facts)));
    let node = Subject { name: NODE.into(), item: None, baseline: view::baseline(baseline, &facts), facts };
    let mut verdicts = Vec::new();
    let mut superseded = Superseded::new();
    for rule in rules {
        let own = match rule.nodes.as_ref().map(|nodes| nodes.has_node(host).into_value()) {
            None | Some(Ok(true)) => verdicts_of(rule, &environment, &node, beyond),
            Some(Ok(false)) => continue,
            Some(Err(gap)) => vec![Verdict::new(rule, NODE.into(), Outcome::Unknown(gap))],
        };
        for verdict in own {
            if matches!(verdict.outcome, Outcome::Finding(_)) {
                for general in rule.supersedes.iter() {
                    superseded.insert((general.clone(), verdict.subject.clone()), verdicts.len());
                }
            }
            verdicts.push(verdict);
        }
    }
    supersede(&mut verdicts, &superseded);
    verdicts
}

fn verdicts_of(rule: &Rule, environment: &Environment<'static>, node: &Subject, beyond: &BeyondFacts) -> Vec<Verdict> {
    let judge = Judge::new(environment, rule, &beyond.reads);
    let questions = Questions::of(rule, &beyond.filtered_lists);
    let mut verdicts = Vec::new();
    for subject in subjects(rule, node) {
        let outcome = questions.outcome(&judge, &subject);
        verdicts.push(Verdict::new(rule, subject.name, outcome));
    }
    let is_unread = |verdict: &Verdict| verdict.subject == NODE && matches!(verdict.outcome, Outcome::Unknown(_));
    if !verdicts.iter().any(is_unread)
        && let Some(gap) = questions.left_out_subject(&judge, node)
    {
        verdicts.push(Verdict::new(rule, NODE.into(), Outcome::Unknown(gap)));
    }
    verdicts
}

/// The items of the rule's `each`, and one more for those that could not be read. Without `each`, the node.
pub(super) fn subjects(rule: &Rule, node: &Subject) -> Vec<Subject> {
    let Some(list) = rule.each.as_ref().and_then(|each| node.facts.get_attr(each).ok()) else {
        return vec![node.clone()];
    };
    let mut subjects = Vec::new();
    for item in view::items(&list) {
        let name = item.get_attr("name").unwrap_or_default().to_string();
        subjects.push(Subject { name, item: Some(item), ..node.clone() });
    }
    subjects.extend(view::gap_of(&list).map(|gap| Subject { item: Some(view::unknown_item(gap)), ..node.clone() }));
    subjects
}

/// For a rule's id and a subject, the index of the verdict that supersedes theirs.
type Superseded = HashMap<(String, String), usize>;

fn supersede(verdicts: &mut [Verdict], superseded: &Superseded) {
    for at in 0..verdicts.len() {
        let Some(&by) = superseded.get(&(verdicts[at].rule.clone(), verdicts[at].subject.clone())) else { continue };
        let old = std::mem::replace(&mut verdicts[at].outcome, Outcome::NotApplicable);
        let Verdict { outcome: Outcome::Finding(finding), stands_for, .. } = &mut verdicts[by] else { continue };
        // A milder finding says that the fault is less than it seemed. Any other is the same fault, so it drains too.
        if let Outcome::Finding(old) = old
            && (Severity::Warning..=finding.severity).contains(&old.severity)
            && has_tag(&old.tags, DRAIN)
            && !has_tag(&finding.tags, DRAIN)
        {
            finding.tags.push(DRAIN.into());
            stands_for.push(*old);
        }
    }
}
