//! Takes the rules' verdicts back to each ladder, so that its closing sentence needs no threshold of its own.

use std::collections::{HashMap, HashSet};

use super::facts::{Ladder, StepVerdict};
use crate::engine::{Finding, Outcome, Rule, Verdict};
use crate::measure::benchmarks::run::Layer;

const WEAK_LST_RULE: &str = "bench-lst-weak-test";
const WEAK_STORAGE_TEST_RULE: &str = "bench-storage-weak-test";

/// The rule that says whether a layer reaches enough of those above it.
fn rule_for(layer: Layer) -> Option<&'static str> {
    match layer {
        Layer::Verbs => Some("bench-verbs-below-link"),
        Layer::StorageNetwork => Some("bench-lnet-below-verbs"),
        Layer::FileSystem => Some("bench-storage-below-verbs"),
        Layer::Link | Layer::Pcie | Layer::Disks => None,
    }
}

struct Outcomes<'a> {
    by_rule_and_subject: HashMap<(&'a str, &'a str), &'a Outcome>,
    /// Those on which any rule for ladders, a site's too, found something.
    ladders_with_findings: HashSet<&'a str>,
}

pub fn record_verdicts(ladders: &mut [Ladder], rules: &[Rule], verdicts: &[Verdict]) {
    if ladders.is_empty() {
        return;
    }
    let outcomes = Outcomes::of(rules, verdicts);
    for ladder in ladders {
        ladder.largest_loss_verdict = outcomes.on_largest_loss(ladder);
        if let Some(weak_test) = outcomes.finding(WEAK_STORAGE_TEST_RULE, &ladder.name) {
            ladder.next_test = weak_test.fix.advice.trim_end_matches('.').to_owned();
        }
    }
}

impl<'a> Outcomes<'a> {
    fn of(rules: &[Rule], verdicts: &'a [Verdict]) -> Self {
        let for_ladders = rules.iter().filter(|rule| rule.each.as_deref() == Some("ladder"));
        let for_ladders: HashSet<&String> = for_ladders.map(|rule| &rule.id).collect();
        let mut outcomes = Self { by_rule_and_subject: HashMap::new(), ladders_with_findings: HashSet::new() };
        for Verdict { rule, subject, outcome, .. } in verdicts {
            outcomes.by_rule_and_subject.insert((rule, subject), outcome);
            if for_ladders.contains(rule) && matches!(outcome, Outcome::Finding(_)) {
                outcomes.ladders_with_findings.insert(subject);
            }
        }
        outcomes
    }

    fn finding<'s>(&'s self, rule: &'s str, subject: &'s str) -> Option<&'s Finding> {
        match self.by_rule_and_subject.get(&(rule, subject))? {
            Outcome::Finding(finding) => Some(finding),
            _ => None,
        }
    }

    fn on_largest_loss(&self, ladder: &Ladder) -> StepVerdict {
        let (Some(step), name) = (&ladder.largest_loss, ladder.name.as_str()) else { return StepVerdict::Unconfirmed };
        let weak_test = match step.to {
            Layer::StorageNetwork => ladder.lst_run.as_ref().and_then(|run| self.finding(WEAK_LST_RULE, run)),
            Layer::FileSystem => self.finding(WEAK_STORAGE_TEST_RULE, name),
            _ => None,
        };
        let outcome = rule_for(step.to).and_then(|rule| self.by_rule_and_subject.get(&(rule, name)));
        match outcome {
            _ if weak_test.is_some() => StepVerdict::WeakTest,
            Some(Outcome::Pass) if !self.ladders_with_findings.contains(name) => StepVerdict::Healthy,
            _ => StepVerdict::Unconfirmed,
        }
    }
}
