//! Takes the rules' verdicts back to each ladder, so that its closing sentence needs no threshold of its own.

use std::collections::HashMap;

use super::facts::{Ladder, StepVerdict};
use crate::engine::{Finding, Outcome, Rule, Severity, Verdict};
use crate::measure::benchmarks::run::Layer;

const WEAK_LST_RULE: &str = "bench-lst-weak-test";
const STORAGE_RULE: &str = "bench-storage-below-verbs";
/// The threshold of `STORAGE_RULE` for the requests that a test must keep in flight.
const LEAST_DEPTH: &str = "least_depth";
/// Its threshold for the share of verbs that storage must reach.
const LEAST_PERCENT: &str = "least_percent";
/// The depth that is suggested for a new test, unless the site wants more.
const USUAL_DEPTH: f64 = 32.0;

/// The rule that says whether a layer reaches enough of those above it.
fn rule_for(layer: Layer) -> Option<&'static str> {
    match layer {
        Layer::Verbs => Some("bench-verbs-below-link"),
        Layer::StorageNetwork => Some("bench-lnet-below-verbs"),
        Layer::FileSystem => Some(STORAGE_RULE),
        Layer::Link | Layer::Pcie | Layer::Fabric | Layer::Disks => None,
    }
}

struct Outcomes<'a> {
    by_rule_and_subject: HashMap<(&'a str, &'a str), &'a Outcome>,
    /// The worst finding of any rule, a site's too, by the rule's `each` and the subject.
    worst_by_list_and_subject: HashMap<(&'a str, &'a str), Severity>,
    least_depth: Option<f64>,
    least_percent: Option<f64>,
}

pub fn record_verdicts(ladders: &mut [Ladder], rules: &[Rule], verdicts: &[Verdict]) {
    if ladders.is_empty() {
        return;
    }
    let outcomes = Outcomes::of(rules, verdicts);
    for ladder in ladders {
        ladder.largest_loss_verdict = outcomes.on_largest_loss(ladder);
        if outcomes.has_weak_storage_test(ladder) && outcomes.is_storage_low(ladder) {
            let depth = outcomes.least_depth.unwrap_or_default().max(USUAL_DEPTH).ceil();
            ladder.next_test = format!(
                "the storage test again with more requests in flight, as with fio's --ioengine=libaio --direct=1 --iodepth={depth}"
            );
        }
    }
}

impl<'a> Outcomes<'a> {
    fn of(rules: &'a [Rule], verdicts: &'a [Verdict]) -> Self {
        let lists: HashMap<&String, &str> =
            rules.iter().filter_map(|rule| Some((&rule.id, rule.each.as_deref()?))).collect();
        let storage_rule = rules.iter().find(|rule| rule.id == STORAGE_RULE);
        let mut outcomes = Self {
            by_rule_and_subject: HashMap::new(),
            worst_by_list_and_subject: HashMap::new(),
            least_depth: storage_rule.and_then(|rule| rule.thresholds.get(LEAST_DEPTH)).copied(),
            least_percent: storage_rule.and_then(|rule| rule.thresholds.get(LEAST_PERCENT)).copied(),
        };
        for Verdict { rule, subject, outcome, .. } in verdicts {
            outcomes.by_rule_and_subject.insert((rule, subject), outcome);
            if let (Some(&list), Outcome::Finding(finding)) = (lists.get(rule), outcome) {
                let worst = outcomes.worst_by_list_and_subject.entry((list, subject)).or_insert(finding.severity);
                *worst = finding.severity.max(*worst);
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

    fn worst(&self, list: &str, subject: &str) -> Option<Severity> {
        self.worst_by_list_and_subject.get(&(list, subject)).copied()
    }

    fn has_weak_storage_test(&self, ladder: &Ladder) -> bool {
        match self.least_depth {
            Some(least) => ladder.storage_depth.get().is_some_and(|&depth| depth < least),
            // The site has disabled the rule, or replaced it by one without that threshold.
            None => ladder.storage_is_shallow,
        }
    }

    fn is_storage_low(&self, ladder: &Ladder) -> bool {
        ladder.storage_percent.get().is_some_and(|&percent| self.least_percent.is_none_or(|least| percent < least))
    }

    fn has_weak_test(&self, ladder: &Ladder, layer: Layer) -> bool {
        match layer {
            Layer::StorageNetwork => {
                ladder.runs.iter().any(|run| run.layer == layer && self.finding(WEAK_LST_RULE, &run.subject).is_some())
            }
            Layer::FileSystem => self.has_weak_storage_test(ladder),
            _ => false,
        }
    }

    /// Any finding on the layer's own run counts. The runs above only set the scale, so there it takes a warning.
    fn has_faulty_run(&self, ladder: &Ladder, layer: Layer) -> bool {
        for run in &ladder.runs {
            let worst = self.worst(run.list, &run.subject);
            if run.layer == layer {
                return worst.is_some();
            }
            if worst >= Some(Severity::Warning) {
                return true;
            }
        }
        false
    }

    fn on_largest_loss(&self, ladder: &Ladder) -> StepVerdict {
        let (Some(step), name) = (&ladder.largest_loss, ladder.name.as_str()) else { return StepVerdict::Unconfirmed };
        let outcome = rule_for(step.to).and_then(|rule| self.by_rule_and_subject.get(&(rule, name)));
        let has_fault = self.worst("ladder", name).is_some() || self.has_faulty_run(ladder, step.to);
        match outcome {
            _ if self.has_weak_test(ladder, step.to) => StepVerdict::WeakTest,
            Some(Outcome::Pass) if !has_fault => StepVerdict::Healthy,
            _ => StepVerdict::Unconfirmed,
        }
    }
}
