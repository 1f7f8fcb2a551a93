//! Derives a fabric's facts, and gives them to the rules.

use super::context::{Context, Question};
use super::facts::FabricFacts;
use super::shape::Shape;
use super::wording::WHOLE_FABRIC;
use crate::engine::{self, BeyondFacts, NODE, Rule, Verdict};
use crate::fact::Fact;
use crate::survey::Survey;

pub struct Judged {
    pub shape: Shape,
    pub facts: FabricFacts,
    /// Before waivers.
    pub verdicts: Vec<Verdict>,
}

pub fn judge(survey: &Survey, question: &Question, rules: &[Rule]) -> Judged {
    let shape = Shape::of(&survey.topology);
    let facts = FabricFacts::collect(&Context::new(survey, &shape, question));
    let no_host = Fact::undecided("a fabric is no node");
    let mut verdicts = engine::evaluate(rules, &facts, &no_host, None, &BeyondFacts::default());
    verdicts.iter_mut().filter(|verdict| verdict.subject == NODE).for_each(|verdict| verdict.rename(WHOLE_FABRIC));
    Judged { shape, facts, verdicts }
}
