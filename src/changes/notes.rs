//! Puts what rules say of a change into its note, which `diff` shows below it.

use std::collections::{BTreeMap, BTreeSet};
use std::slice;

use minijinja::Environment;
use serde::Serialize;

use super::change::Change;
use crate::engine::{self, Outcome, Rule, Verdict, has_tag};
use crate::fact::Fact;

/// A rule on the items of another list adds its advice to their changes if it has this tag.
const DIFF_TAG: &str = "diff";

pub fn gives_notes(rule: &Rule) -> bool {
    is_for_each_change(rule) || has_tag(&rule.tags, DIFF_TAG)
}

fn is_for_each_change(rule: &Rule) -> bool {
    rule.each.as_deref() == Some("change")
}

/// What the rule reads that the changes alone do not tell, as in `host.cpus`.
pub fn facts_beyond_changes(rule: &Rule) -> BTreeSet<String> {
    let environment = Environment::new();
    let mut facts = BTreeSet::new();
    for (_, text) in rule.conditions() {
        facts.extend(environment.compile_expression(text).iter().flat_map(|parsed| parsed.undeclared_variables(true)));
    }
    for (_, text) in rule.templates() {
        facts.extend(environment.template_from_str(text).iter().flat_map(|parsed| parsed.undeclared_variables(true)));
    }
    facts.retain(|fact| match Vec::from_iter(fact.split('.'))[..] {
        ["change" | "thresholds", ..] | ["all", "change", ..] | ["baseline", "exists"] => false,
        [list, "name"] => rule.each.as_deref() != Some(list),
        _ => true,
    });
    facts
}

/// `verdicts` are those of `rules` on facts that hold just these `changes`.
pub fn add_notes(changes: &mut [Change], rules: &[Rule], verdicts: &[Verdict]) {
    if changes.is_empty() {
        return;
    }
    let mut remarks: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for rule in rules.iter().filter(|rule| gives_notes(rule)) {
        let own =
            if is_for_each_change(rule) { on_each_change(rule, verdicts) } else { on_changed_items(rule, changes) };
        for (index, remark) in own {
            remarks.entry(index).or_default().push(remark);
        }
    }
    for (index, change) in changes.iter_mut().enumerate() {
        if let Some(remarks) = remarks.get(&index) {
            change.note = remarks.join(" ");
        }
    }
}

/// The rule's remarks, by the index of their change.
fn on_each_change(rule: &Rule, verdicts: &[Verdict]) -> BTreeMap<usize, String> {
    // Two changes may have one name, but a rule gives its verdicts in the order of the list.
    let own = verdicts.iter().filter(|verdict| verdict.rule == rule.id);
    own.enumerate().filter_map(|(index, verdict)| Some((index, remark(verdict)?))).collect()
}

/// The rule's finding on an item may cover several changes, so it is shown each change alone, with the item's name.
fn on_changed_items(rule: &Rule, changes: &[Change]) -> BTreeMap<usize, String> {
    let mut remarks = BTreeMap::new();
    let Some(list) = rule.each.as_deref().filter(|_| facts_beyond_changes(rule).is_empty()) else { return remarks };
    for (index, change) in changes.iter().enumerate().filter(|(_, change)| change.fact.split('.').next() == Some(list))
    {
        let item = BTreeMap::from([(list, vec![Item { name: &change.subject }])]);
        let facts = OneChange { change: vec![change], item };
        let (host, baseline) = (Fact::undecided("a change names no node"), Some(&serde_json::Value::Null));
        let verdicts = engine::evaluate(slice::from_ref(rule), &facts, &host, baseline, &Default::default());
        remarks.extend(verdicts.first().and_then(remark).map(|remark| (index, remark)));
    }
    remarks
}

/// Facts that hold one change, and the name of its item in that item's list.
#[derive(Serialize)]
struct OneChange<'a> {
    change: Vec<&'a Change>,
    #[serde(flatten)]
    item: BTreeMap<&'a str, Vec<Item<'a>>>,
}

#[derive(Serialize)]
struct Item<'a> {
    name: &'a str,
}

/// A summary mostly repeats the change itself, so it is used only where the rule says nothing else.
fn remark(verdict: &Verdict) -> Option<String> {
    let Outcome::Finding(finding) = &verdict.outcome else { return None };
    Some(match format!("{} {}", finding.why, finding.fix.advice).trim() {
        "" => finding.summary.clone(),
        remark => remark.to_owned(),
    })
}
