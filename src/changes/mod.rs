//! What differs between two sets of facts, of one node at two times.
//!
//! It works on their JSON, so that a stored report of any release can be either side.

pub mod compared_values;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::fact::{Evidence, Fact, List};
use compared_values::{Item, outline};

/// In the order of how much each bears on RDMA.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Effective,
    Default,
    Version,
    Hardware,
    Configuration,
    Other,
}

/// A value that differs from the baseline's, or that is unknown on either side.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Change {
    /// The subject and what changed, as in `mlx5_0 firmware`.
    pub name: String,
    /// The fact, as in `hca.firmware`. For a thing that came or went, as in `hca.exists`.
    pub fact: String,
    /// By its present name. Cards are matched by GUID or PCI address.
    pub subject: String,
    /// `effective` changed although its configuration did not, and `default` has no configuration.
    pub kind: Kind,
    /// It is of one of those two kinds.
    pub is_unasked: Fact<bool>,
    /// What changed, in words.
    pub label: String,
    /// The baseline's value.
    pub old: Fact<String>,
    /// The present one.
    pub new: Fact<String>,
    /// Both are numbers, and the present one is lower.
    pub is_lower: Fact<bool>,
    /// What else a reader must know of it, or the empty string.
    pub note: String,
}

/// A value that is unknown on either side is in the list too, since it may have changed.
pub fn between(old: &Value, new: &Value) -> List<Change> {
    let (before, after) = (outline(old, new), outline(new, new));
    let mut changes = List::default();
    for (key, was) in &before {
        let gone = || was.is_presence().then(|| was.absent_from(new));
        changes.items.extend(after.get(key).cloned().or_else(gone).and_then(|is| Change::of(was, &is)));
    }
    let added = after.iter().filter(|(key, is)| is.is_presence() && !before.contains_key(key));
    changes.items.extend(added.filter_map(|(_, is)| Change::of(&is.absent_from(old), is)));
    changes.items.sort_by_key(|change| change.kind);
    changes
}

impl Change {
    fn of(was: &Item, is: &Item) -> Option<Self> {
        if was.value.is_some() && was.value == is.value {
            return None;
        }
        let name = [is.subject.as_str(), &is.label].join(" ").trim().to_owned();
        let known = |item: &Item, side: &str| {
            item.value.clone().map_or_else(|| Fact::undecided(format!("{name} is unknown {side}")), Fact::known)
        };
        let (old, new) = (known(was, "in the baseline"), known(is, "now"));
        let both = old.zip(&new, |old, new| (old.clone(), new.clone()));
        let kind = match (&was.setting, &is.setting) {
            _ if is.kind != Kind::Effective => is.kind,
            (Some(old), Some(new)) if old != new => Kind::Configuration,
            (Some(setting), Some(_)) if setting.is_empty() => Kind::Default,
            (Some(_), Some(_)) => Kind::Effective,
            _ => Kind::Other,
        };
        let number = |text: &str| text.split(' ').next()?.replace(',', "").parse::<f64>().ok();
        let setting = is.setting.as_deref().unwrap_or_default();
        let note = both.map(|(old, new)| match (is.fact.as_str(), kind) {
            ("srp_host.request_kib", Kind::Effective | Kind::Default) => format!(
                "The same configuration{} now allows requests of {new} where it allowed {old}. That need not be the cause \
                 of any fault; as a trial, set max_sect={} on one path and log in again.",
                if setting.is_empty() { String::new() } else { format!(" ({setting})") },
                2.0 * number(old).unwrap_or_default()
            ),
            (_, Kind::Effective) => format!("It is still configured as {setting}."),
            _ => String::new(),
        });
        let shown = old.get().map(|old| Evidence::new("baseline", None, format!("{name}: {old}")));
        Some(Self {
            is_lower: both.map(|(old, new)| number(old).zip(number(new)).is_some_and(|(old, new)| new < old)),
            is_unasked: Fact::known(is.kind == Kind::Effective).and(both.map(|_| kind <= Kind::Default)),
            note: note.into_value().unwrap_or_default(),
            old: old.citing(shown),
            fact: is.fact.clone(),
            subject: is.subject.clone(),
            label: is.label.clone(),
            name,
            kind,
            new,
        })
    }
}

/// The items of a list in stored facts; none if it is unknown.
pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
