//! Evaluates formulas and texts over the facts and the values that earlier formulas gave.

use std::collections::HashSet;
use std::sync::Arc;

use minijinja::{Environment, ErrorKind, Value};

use crate::engine::arithmetic::whole;
use crate::engine::condition::{Condition, Truth, decided_by};
use crate::engine::functions::single_spaced;
use crate::engine::logic::{self, Logic};
use crate::engine::view::{self, Log};
use crate::fact::{Evidence, Gap, Traced};

/// What a formula gave, and what it read.
#[derive(Clone)]
pub struct Worked {
    pub value: Result<Value, Gap>,
    pub evidence: Vec<Arc<Evidence>>,
}

impl Worked {
    pub fn unknown(gap: Gap) -> Self {
        Self { value: Err(gap), evidence: Vec::new() }
    }

    /// A formula that reads this gets its evidence, or becomes unknown, as from any fact.
    pub fn as_fact(&self) -> Value {
        let (value, gap) = (self.value.clone().unwrap_or(().into()), self.value.clone().err());
        Value::from_object(Traced { value, evidence: self.evidence.clone(), gap })
    }
}

pub struct Sheet<'a> {
    environment: &'a Environment<'static>,
    context: Value,
    /// What `context` writes to.
    log: &'a Log,
}

impl<'a> Sheet<'a> {
    pub fn new(environment: &'a Environment<'static>, context: Value, log: &'a Log) -> Self {
        Self { environment, context, log }
    }

    pub fn bind(&mut self, name: &str, value: Value) {
        self.context = view::with_binding(&self.context, name, value);
    }

    pub fn all_hold(&self, conditions: &[String]) -> Truth {
        let conditions = Condition::all(self.environment, conditions);
        decided_by(false, conditions.iter().map(|condition| condition.truth(&self.context, self.log)))
    }

    pub fn are_known_to_hold(&self, conditions: &[String]) -> bool {
        matches!(self.all_hold(conditions), Ok((true, _)))
    }

    pub fn work_out(&self, formula: &str) -> Worked {
        // A known part may decide a formula that is a condition.
        if !matches!(logic::parse(formula), Logic::Plain(_)) {
            return match self.all_hold(&[formula.to_owned()]) {
                Ok((holds, evidence)) => Worked { value: Ok(holds.into()), evidence: distinct(evidence) },
                Err(gap) => Worked::unknown(gap),
            };
        }
        let compiled = self.environment.compile_expression_owned(formula.to_owned());
        let outcome = compiled.and_then(|expression| expression.eval(self.context.clone()));
        let read = self.log.take();
        let value = match (read.gaps.into_iter().next(), outcome) {
            (Some(gap), _) => Err(gap),
            (None, Err(error)) => Err(view::failure(formula, &error)),
            (None, Ok(value)) if value.is_undefined() || value.is_none() => {
                Err(view::failure(formula, &ErrorKind::UndefinedError.into()))
            }
            (None, Ok(value)) => Ok(value),
        };
        Worked { value, evidence: distinct(read.evidence) }
    }

    /// For a value that a setting can have: a whole number, or a text with single spaces.
    pub fn work_out_value(&self, formula: &str) -> Worked {
        let Worked { value, evidence } = self.work_out(formula);
        let value = value.and_then(|value| match value.as_str() {
            Some(text) => Ok(Vec::from_iter(text.split_whitespace()).join(" ").into()),
            None if value.is_integer() => Ok(value),
            None => f64::try_from(value.clone())
                .ok()
                .and_then(whole)
                .map(Value::from)
                .ok_or_else(|| Gap::undecided(format!("`{formula}` gives {value}, which is not a whole number"))),
        });
        Worked { value, evidence }
    }

    /// An unknown fact prints as "unknown". `None` if MiniJinja fails on the template.
    pub fn text(&self, template: &str) -> Option<String> {
        self.text_in(self.environment, template).map(|text| single_spaced(&text))
    }

    /// With its lines and spaces as they are, and values printed as `environment` prints them.
    pub fn text_in(&self, environment: &Environment<'static>, template: &str) -> Option<String> {
        let text = environment.render_str(template.trim(), self.context.clone()).ok();
        self.log.take();
        text
    }

    /// `None` if it needs an unknown fact. Spaces do not count between words.
    pub fn known_text(&self, template: &str, is_words: bool) -> Option<String> {
        let text = self.environment.render_str(template.trim(), self.context.clone()).ok();
        let is_known = self.log.take().gaps.is_empty();
        text.filter(|_| is_known).map(|text| if is_words { single_spaced(&text) } else { text })
    }
}

/// In their order. Without this, a step that reads the one before twice would double its evidence.
pub fn distinct(mut evidence: Vec<Arc<Evidence>>) -> Vec<Arc<Evidence>> {
    let mut seen = HashSet::new();
    evidence.retain(|one| seen.insert(one.clone()));
    evidence
}
