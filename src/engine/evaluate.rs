//! Gives each rule and subject one of four outcomes.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use minijinja::value::Serde;
use minijinja::{Environment, Value};
use serde::Serialize;

use super::condition::{Condition, decided_by};
use super::finding::{Finding, Fix};
use super::functions::environment;
use super::rule::{DRAIN, Rule, has_tag};
use super::texts::Texts;
use super::view::{self, Log};
use super::words::Severity;
use crate::fact::{Evidence, Fact, Gap, Traced};

/// The subject of a rule without `each`, and of the items of a list that could not be read.
const NODE: &str = "node";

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
    fn new(rule: &Rule, subject: String, outcome: Outcome) -> Self {
        Self { rule: rule.id.clone(), subject, outcome, stands_for: Vec::new() }
    }
}

/// `host` is the node's name, and `baseline` the facts of an earlier report.
pub fn evaluate(
    rules: &[Rule],
    facts: &impl Serialize,
    host: &Fact<String>,
    baseline: Option<&serde_json::Value>,
) -> Vec<Verdict> {
    let (environment, present) = (environment(), Value::from(Serde(facts)));
    let baseline = view::baseline(baseline, &present);
    let mut verdicts = Vec::new();
    let mut superseded = Superseded::new();
    for rule in rules {
        match rule.nodes.as_ref().map(|nodes| nodes.has_node(host).into_value()) {
            None | Some(Ok(true)) => {}
            Some(Ok(false)) => continue,
            Some(Err(gap)) => {
                verdicts.push(Verdict::new(rule, NODE.into(), Outcome::Unknown(gap)));
                continue;
            }
        }
        let subjects = subjects(rule, &present);
        if subjects.is_empty() {
            continue;
        }
        let thresholds = Value::from(Serde(&rule.thresholds));
        let judge = Judge::new(&environment, rule);
        for (subject, item) in subjects {
            let mut own = vec![("thresholds".into(), thresholds.clone()), ("baseline".into(), baseline.clone())];
            own.extend(rule.each.as_deref().map(Value::from).zip(item));
            let outcome = judge.outcome(&judge.log.context(&present, own), &subject);
            if matches!(outcome, Outcome::Finding(_)) {
                for general in rule.supersedes.iter() {
                    superseded.insert((general.clone(), subject.clone()), verdicts.len());
                }
            }
            verdicts.push(Verdict::new(rule, subject, outcome));
        }
    }
    supersede(&mut verdicts, &superseded);
    verdicts
}

/// For a rule and a subject, the place of the verdict that supersedes theirs.
type Superseded = HashMap<(String, String), usize>;

fn supersede(verdicts: &mut [Verdict], superseded: &Superseded) {
    for at in 0..verdicts.len() {
        let Some(&by) = superseded.get(&(verdicts[at].rule.clone(), verdicts[at].subject.clone())) else { continue };
        let old = std::mem::replace(&mut verdicts[at].outcome, Outcome::NotApplicable);
        let Verdict { outcome: Outcome::Finding(finding), stands_for, .. } = &mut verdicts[by] else { continue };
        // A milder finding corrects the one that it supersedes. Any other only puts it in better words.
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

fn subjects(rule: &Rule, facts: &Value) -> Vec<(String, Option<Value>)> {
    let Some(list) = rule.each.as_ref().and_then(|each| facts.get_attr(each).ok()?.downcast_object::<Traced>()) else {
        return vec![(NODE.into(), None)];
    };
    let named = |item: Value| (item.get_attr("name").unwrap_or_default().to_string(), Some(item));
    let unread = list.gap.clone().map(|gap| (NODE.into(), Some(view::unknown_item(gap))));
    list.value.try_iter().into_iter().flatten().map(named).chain(unread).collect()
}

enum Truth {
    True(Vec<Arc<Evidence>>),
    False,
    Unknown(Gap),
}

struct Judge<'env, 'rule> {
    environment: &'env Environment<'rule>,
    rule: &'rule Rule,
    applies: Vec<Condition<'env, 'rule>>,
    when: Vec<Condition<'env, 'rule>>,
    log: Log,
}

impl<'env, 'rule> Judge<'env, 'rule> {
    fn new(environment: &'env Environment<'rule>, rule: &'rule Rule) -> Self {
        Self {
            environment,
            rule,
            applies: Condition::all(environment, &rule.applies),
            when: Condition::all(environment, &rule.when),
            log: Log::default(),
        }
    }

    fn outcome(&self, context: &Value, subject: &str) -> Outcome {
        let applies = self.truth(&self.applies, context);
        if matches!(applies, Truth::False) {
            return Outcome::NotApplicable;
        }
        match (applies, self.truth(&self.when, context)) {
            (Truth::True(preconditions), Truth::True(evidence)) => {
                Outcome::Finding(self.finding(context, subject, evidence, preconditions).into())
            }
            // Nothing is wrong, but a pass would claim that the rule was checked.
            (Truth::Unknown(_), Truth::False) | (Truth::False, _) => Outcome::NotApplicable,
            (Truth::True(_), Truth::False) => Outcome::Pass,
            (Truth::Unknown(gap), _) | (_, Truth::Unknown(gap)) => Outcome::Unknown(gap),
        }
    }

    /// Any false condition decides, then any unknown one.
    fn truth(&self, conditions: &[Condition], context: &Value) -> Truth {
        match decided_by(false, conditions.iter().map(|condition| condition.truth(context, &self.log))) {
            Ok((true, evidence)) => Truth::True(evidence),
            Ok((false, _)) => Truth::False,
            Err(gap) => Truth::Unknown(gap),
        }
    }

    fn render(&self, template: &str, context: &Value) -> Option<String> {
        if !template.contains('{') {
            return Some(template.trim().to_owned());
        }
        let text = self.environment.render_str(template, context.clone()).ok()?;
        // Conditional text leaves doubled spaces behind.
        Some(text.split([' ', '\n']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
    }

    fn finding(
        &self,
        context: &Value,
        subject: &str,
        decisive: Vec<Arc<Evidence>>,
        preconditions: Vec<Arc<Evidence>>,
    ) -> Finding {
        let rule = self.rule;
        let text = |template: &str| self.render(template, context).unwrap_or_else(|| super::outline(template));
        let (summary, why) = (text(&rule.summary), text(&rule.why));
        let mut seen = HashSet::new();
        let all_read = decisive.into_iter().chain(self.log.take().evidence).chain(preconditions);
        let evidence: Vec<Evidence> =
            all_read.filter(|evidence| seen.insert(evidence.clone())).map(Arc::unwrap_or_clone).collect();

        let holds = |texts: &'rule Texts| {
            matches!(self.truth(&Condition::all(self.environment, texts), context), Truth::True(_))
        };
        let severity = rule
            .adjust
            .iter()
            .find(|adjustment| holds(&adjustment.when))
            .map_or(rule.severity, |adjustment| adjustment.severity);
        // A path or a value must stay exactly as the node has it, spaces and all.
        let fully_known = |template: &str, is_prose: bool| {
            let exactly = || self.environment.render_str(template.trim(), context.clone()).ok();
            let text = if is_prose { self.render(template, context) } else { exactly() };
            self.log.take().gap.map_or(text, |_| None)
        };
        let actions = rule.fix.actions.iter().filter(|action| holds(&action.when));
        let actions = actions.flat_map(|action| action.render(&rule.id, fully_known, &evidence)).collect();
        let fix = Fix {
            advice: text(&rule.fix.advice),
            actions,
            takes_effect: rule.fix.takes_effect,
            both_ends: rule.fix.both_ends,
            undo: Some(text(&rule.fix.undo)).filter(|undo| !undo.is_empty()),
        };
        self.log.take();
        Finding {
            rule: rule.id.clone(),
            severity,
            subject: subject.into(),
            subjects: vec![subject.into()],
            summary,
            why,
            evidence,
            fix,
            tags: rule.tags.to_vec(),
        }
    }
}
