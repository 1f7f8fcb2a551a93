//! Tells whether a rule's outcome rests on a thing that a list leaves out.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::Object;

use super::list::FilteredList;
use super::origin::Items;
use super::search::{Relation, Search, searches};
use super::sought::Sought;
use crate::engine::finding::Finding;
use crate::engine::judge::{Judge, Subject};
use crate::engine::rule::Rule;
use crate::engine::verdict::Outcome;
use crate::engine::view;
use crate::fact::{Gap, Traced};

/// The name of a stand-in that is sought by another fact. It equals no name that the list covers.
const UNLISTED_NAME: &str = "(unlisted)";

/// Whether some rule looks for a certain name in this list.
pub fn looks_for_names(rules: &[Rule], list: &str) -> bool {
    rules.iter().any(|rule| !searches(rule, list, &["name"]).is_empty())
}

/// All that one rule looks for in filtered lists.
pub struct Questions<'a>(Vec<Question<'a>>);

struct Question<'a> {
    list: &'a FilteredList,
    search: Search,
}

/// A subject with stand-ins added to its lists.
pub struct Supposition {
    pub subject: Subject,
    /// Why it is unknown whether the node is like this.
    pub gap: Gap,
    is_sought_in_text: bool,
}

/// An item that the node may have although the list lacks it. At most its name is known.
#[derive(Clone, Debug)]
struct StandIn {
    list: &'static str,
    items: Items,
    key: &'static str,
    name: Option<String>,
    /// The list's `keys`, if `key` is not among them.
    unlisted_keys: &'static [&'static str],
    is_sought_by_whole_name: bool,
    gap: Gap,
    is_sought_in_text: bool,
}

impl Object for StandIn {
    fn get_value(self: &Arc<Self>, field: &Value) -> Option<Value> {
        if field.as_str().is_some_and(|field| self.unlisted_keys.contains(&field)) {
            return Some(UNLISTED_NAME.into());
        }
        let name = self.name.as_deref().filter(|_| field.as_str() == Some(self.key));
        Some(name.map_or_else(|| view::unknown_item(self.gap.clone()), Value::from))
    }
}

impl<'a> Questions<'a> {
    pub fn of(rule: &Rule, lists: &'a [FilteredList]) -> Self {
        let mut questions = Vec::new();
        for list in lists {
            let keys = Vec::from_iter(list.keys.iter().copied().chain(list.other_keys.iter().map(|key| key.name)));
            questions.extend(searches(rule, list.name, &keys).into_iter().map(|search| Question { list, search }));
        }
        Self(questions)
    }

    /// The judge's outcome, or unknown if a thing that a list leaves out could change it.
    pub fn outcome(&self, judge: &Judge, subject: &Subject) -> Outcome {
        let outcome = judge.outcome(subject);
        if matches!(outcome, Outcome::Unknown(_)) {
            return outcome;
        }
        for Supposition { subject: supposed, gap, is_sought_in_text } in self.suppositions(judge, subject) {
            let is_same = match (&outcome, judge.outcome(&supposed)) {
                (Outcome::Pass | Outcome::NotApplicable, Outcome::Pass | Outcome::NotApplicable) => true,
                (Outcome::Finding(real), Outcome::Finding(other)) => {
                    says_the_same(real, &other) && !(is_sought_in_text && judge.texts_depend_on(&gap, &supposed))
                }
                _ => false,
            };
            if !is_same {
                return Outcome::Unknown(gap);
            }
        }
        outcome
    }

    /// The subject as it would be with each thing that is sought and that a list may leave out, and with all of them.
    pub fn suppositions(&self, judge: &Judge, subject: &Subject) -> Vec<Supposition> {
        let of_whole_lists = self.0.iter().filter(|question| question.search.items != Items::Subject);
        let stand_ins = Vec::from_iter(of_whole_lists.flat_map(|question| question.stand_ins(judge, subject)));
        // A rule may ask for one thing without another, or for several at once.
        let together = Some(&stand_ins[..]).filter(|all| all.len() > 1);
        let with = |added: &[StandIn]| Supposition {
            subject: added.iter().fold(subject.clone(), |subject, stand_in| stand_in.added_to(subject)),
            gap: added[0].gap.clone(),
            is_sought_in_text: added[0].is_sought_in_text,
        };
        stand_ins.chunks(1).chain(together).map(with).collect()
    }

    /// Why the rule cannot speak for the node, if it picks an item by a name that its `each` can never hold.
    /// Any other rule with `each` judges the listed items, and claims nothing of the rest.
    pub fn left_out_subject(&self, judge: &Judge, node: &Subject) -> Option<Gap> {
        let picks_subjects =
            |search: &Search| search.items == Items::Subject && matches!(search.place, "applies" | "when");
        for question in
            self.0.iter().filter(|question| question.list.is_filtered_by_name && picks_subjects(&question.search))
        {
            for stand_in in
                question.stand_ins(judge, node).into_iter().filter(|stand_in| stand_in.is_sought_by_whole_name)
            {
                let subject = Subject { item: Some(Value::from_object(stand_in.clone())), ..node.clone() };
                if matches!(judge.outcome(&subject), Outcome::Unknown(_) | Outcome::Finding(_)) {
                    return Some(stand_in.gap);
                }
            }
        }
        None
    }
}

fn says_the_same(one: &Finding, other: &Finding) -> bool {
    let wording = |finding: &Finding| {
        serde_json::to_value((finding.severity, &finding.summary, &finding.why, &finding.fix)).unwrap_or_default()
    };
    wording(one) == wording(other)
}

impl Question<'_> {
    /// One for each thing that is sought, is not in the list, and need not be if the node has it.
    fn stand_ins(&self, judge: &Judge, subject: &Subject) -> Vec<StandIn> {
        let Self { list, search } = self;
        let owner = if search.items == Items::Baseline { &subject.baseline } else { &subject.facts };
        let is_listed = |sought: &Sought| {
            let items = view::items(&owner.get_attr(list.name).unwrap_or_default());
            items.iter().any(|item| item.get_attr(search.key).is_ok_and(|name| sought.matches(&name.to_string())))
        };
        let other_key = list.other_keys.iter().find(|key| key.name == search.key);
        let mut stand_ins = Vec::new();
        for sought in self.sought(judge, subject) {
            let is_covered = other_key.map_or_else(|| (list.covers)(&sought), |key| sought.is_within(key.covers));
            if is_covered || is_listed(&sought) {
                continue;
            }
            let (name, holds, advice, thing) = (list.name, list.holds, list.advice, sought.description());
            let reason = format!("`{name}` lists only {holds}, so it does not tell whether {thing} is there; {advice}");
            stand_ins.push(StandIn {
                list: list.name,
                items: search.items,
                key: search.key,
                name: sought.example().filter(|_| !search.is_key_changed).map(str::to_owned),
                unlisted_keys: if other_key.is_some() { list.keys } else { &[] },
                is_sought_by_whole_name: other_key.is_none() && matches!(sought, Sought::Name(_)),
                gap: Gap::undecided(reason),
                is_sought_in_text: search.is_in_text,
            });
        }
        stand_ins
    }

    fn sought(&self, judge: &Judge, subject: &Subject) -> Vec<Sought> {
        let Some(texts) = judge.texts_from(&self.search.sought, subject) else { return vec![Sought::Unknown] };
        let by_text = |text: String| match self.search.relation {
            Relation::Equals => vec![Sought::Name(text)],
            Relation::Contains => Sought::by_pattern(&regex::escape(&text)),
            Relation::StartsWith => Sought::by_pattern(&format!("^{}", regex::escape(&text))),
            Relation::EndsWith => Sought::by_pattern(&format!("{}$", regex::escape(&text))),
            Relation::Matches => Sought::by_pattern(&text),
        };
        texts.into_iter().flat_map(by_text).collect()
    }
}

impl StandIn {
    fn added_to(&self, mut subject: Subject) -> Subject {
        let owner = if self.items == Items::Baseline { &mut subject.baseline } else { &mut subject.facts };
        let list = owner.get_attr(self.list).unwrap_or_default();
        let mut items = view::items(&list);
        items.push(Value::from_object(self.clone()));
        let longer = Traced { value: items.into(), evidence: Vec::new(), gap: view::gap_of(&list) };
        *owner = view::with_field(owner, self.list, Value::from_object(longer));
        subject
    }
}
