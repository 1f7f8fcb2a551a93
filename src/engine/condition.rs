//! One condition of a rule, in three-valued logic: `true or unknown` is true, and `false and unknown` is false.

use std::sync::Arc;

use minijinja::{Environment, Error, Expression, Value};

use super::logic::{self, Count, Logic};
use super::view::{self, Log};
use crate::fact::{Evidence, Gap};

/// What a list is called while one of its items is tried alone.
const ONE_ITEM: &str = "one_item";

/// Whether a condition holds, with what was read for it; or why that is unknown.
pub type Truth = Result<(bool, Vec<Arc<Evidence>>), Gap>;

pub struct Condition<'a> {
    environment: &'a Environment<'static>,
    text: &'a str,
    expression: Result<Expression<'a, 'static>, Error>,
}

impl<'a> Condition<'a> {
    pub fn all(environment: &'a Environment<'static>, texts: &'a [String]) -> Vec<Self> {
        texts.iter().map(|text| Self::new(environment, text)).collect()
    }

    fn new(environment: &'a Environment<'static>, text: &'a str) -> Self {
        Self { environment, text, expression: environment.compile_expression_owned(text.to_owned()) }
    }

    /// `log` is the one that `context` writes to.
    pub fn truth(&self, context: &Value, log: &Log) -> Truth {
        // Where a missing fact was read, a part that is known may still decide.
        self.as_a_whole(context, log).or_else(|gap| match logic::parse(self.text) {
            Logic::Plain(_) => Err(gap),
            parts => self.by_parts(&parts, context, log),
        })
    }

    fn by_parts(&self, logic: &Logic<'a>, context: &Value, log: &Log) -> Truth {
        let each = |part| self.by_parts(part, context, log);
        let alone = |text| Self::new(self.environment, text).as_a_whole(context, log);
        match logic {
            Logic::Or(parts) => decided_by(true, parts.iter().map(each)),
            Logic::And(parts) => decided_by(false, parts.iter().map(each)),
            Logic::Not(part) => each(part).map(|(holds, evidence)| (!holds, evidence)),
            Logic::Count(count) => {
                alone(count.text).or_else(|gap| self.by_one_item(count, context, log).unwrap_or(Err(gap)))
            }
            Logic::Plain(text) => alone(text),
        }
    }

    /// The answer counts only if no missing fact was read on the way.
    fn as_a_whole(&self, context: &Value, log: &Log) -> Truth {
        let holds = self.evaluate(context);
        let reads = log.take();
        match reads.gaps.into_iter().next() {
            Some(gap) => Err(gap),
            None => Ok((holds?, reads.evidence)),
        }
    }

    fn evaluate(&self, context: &Value) -> Result<bool, Gap> {
        let failure = |error: &Error| view::failure(self.text, error);
        match self.expression.as_ref().map_err(failure)?.eval(context.clone()) {
            Ok(value) if value.is_undefined() => Err(failure(&minijinja::ErrorKind::UndefinedError.into())),
            Ok(value) => Ok(value.is_true()),
            Err(error) => Err(failure(&error)),
        }
    }

    /// Looks for an item that is known to be selected, which decides the count whatever the other items are.
    fn by_one_item(&self, count: &Count, context: &Value, log: &Log) -> Option<Truth> {
        let list = count.list.split('.').try_fold(context.clone(), |owner, name| owner.get_attr(name.trim()).ok());
        let items: Vec<Value> = list.and_then(|list| list.try_iter().ok()).into_iter().flatten().collect();
        let of_list = log.take().evidence;
        let text = format!("{ONE_ITEM} {}", count.test);
        let test = Condition::new(self.environment, &text);
        items.into_iter().filter(|item| !item.is_none()).find_map(|item| {
            let context = log.context(context, vec![(ONE_ITEM, vec![item].into())]);
            let (holds, of_item) = test.as_a_whole(&context, log).ok()?;
            (holds == count.if_any).then(|| Ok((holds, [of_list.clone(), of_item].concat())))
        })
    }
}

/// The `or` of the parts if `decisive` is true, and else their `and`. An unknown part counts only if no known one decides.
pub fn decided_by(decisive: bool, parts: impl Iterator<Item = Truth>) -> Truth {
    let (mut evidence, mut first_gap) = (Vec::new(), None);
    for part in parts {
        match part {
            Ok((holds, read)) => {
                evidence.extend(read);
                if holds == decisive {
                    return Ok((decisive, evidence));
                }
            }
            Err(gap) => first_gap = first_gap.or(Some(gap)),
        }
    }
    first_gap.map_or(Ok((!decisive, evidence)), Err)
}

#[cfg(test)]
mod tests {
    use minijinja::context;

    use super::*;
    use crate::engine::functions::environment;

    fn truth(text: &str) -> Option<bool> {
        let unknown = || view::unknown_item(Gap::new(crate::fact::Cause::Denied, "a file"));
        let port = |is_up: Value| context! { is_up };
        let ports = vec![port(unknown()), port(true.into())];
        let facts = context! { yes => true, no => false, unknown => unknown(), ports, words => "a or b" };
        let (environment, log) = (environment(), Log::default());
        Condition::new(&environment, text).truth(&log.context(&facts, Vec::new()), &log).ok().map(|(holds, _)| holds)
    }

    #[test]
    fn a_known_part_decides_in_every_order() {
        let values = [("no", 0), ("unknown", 1), ("yes", 2)];
        let expected = |level: u8| (level != 1).then_some(level == 2);
        for ((a, x), (b, y)) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
            for (c, z) in values {
                for (text, level) in [
                    (format!("{a} or {b} and {c}"), x.max(y.min(z))),
                    (format!("({a} or {b}) and {c}"), x.max(y).min(z)),
                    (format!("not ({a} and {b}) or ({c})"), (2 - x.min(y)).max(z)),
                    (format!("not {a} and (({b}) or not {c})"), (2 - x).min(y.max(2 - z))),
                ] {
                    assert_eq!(truth(&text), expected(level), "{text}");
                }
            }
        }
    }

    #[test]
    fn only_logic_is_taken_apart() {
        assert_eq!(truth("unknown or words == 'a or b'"), Some(true));
        assert_eq!(truth("unknown or 'é' == 'é' and yes"), Some(true));
        assert_eq!(truth("(unknown) == (no or yes)"), None);
        assert_eq!(truth("yes or no if unknown else no"), None);
        assert_eq!(truth("unknown < 5 or no"), None);
    }

    #[test]
    fn one_known_item_shows_that_a_selection_is_not_empty() {
        assert_eq!(truth("ports | selectattr('is_up') | list | length > 0"), Some(true));
        assert_eq!(truth("ports | selectattr('is_up') | length == 0"), Some(false));
        assert_eq!(truth("ports | rejectattr('is_up') | list | length > 0"), None);
        assert_eq!(truth("ports | rejectattr('is_up') | list | length == 0"), None);
        assert_eq!(truth("ports | selectattr('is_up') | list | length > 1"), None);
        assert_eq!(truth("unknown | length > 0"), None);
    }
}
