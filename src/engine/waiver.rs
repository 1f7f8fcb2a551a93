//! A site's acceptance of a finding, in the format of waivers.d (docs/policy.md). Keys may be added, never removed or changed.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize};

use super::nodes::Nodes;
use crate::text::{as_typed, folded_names_match, malformed_range};
use crate::user_file;

/// Keeps the findings of a rule from counting.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Waiver {
    pub rule: String,
    /// As the report prints it, or a pattern with `*` and `?`.
    #[serde(default, deserialize_with = "subject")]
    pub subject: Option<String>,
    #[serde(default, deserialize_with = "user_file::given")]
    pub nodes: Option<Nodes>,
    #[serde(deserialize_with = "user_file::filled")]
    pub reason: String,
    /// The last day on which the waiver counts, in UTC.
    #[schemars(with = "Option<String>", extend("format" = "date"))]
    #[serde(default, deserialize_with = "date")]
    pub until: Option<Date>,
    #[serde(skip_deserializing)]
    pub file: String,
}

fn subject<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let text: String = user_file::filled(deserializer)?;
    match malformed_range(&text) {
        Some(range) => Err(de::Error::custom(format!("`subject` has `[{range}]`; write numbers as in [0,10-13]"))),
        None => Ok(Some(text)),
    }
}

/// Any other order of day and month is ambiguous.
fn date<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Date>, D::Error> {
    let text: String = user_file::filled(deserializer)?;
    let date = text.trim().parse().map(Some);
    date.map_err(|_| de::Error::custom(format!("`until` is `{text}`; write a date as YYYY-MM-DD")))
}

impl Waiver {
    /// A node whose name is unknown is in no set.
    pub fn is_for(&self, host: Option<&str>) -> bool {
        self.nodes.as_ref().is_none_or(|nodes| host.is_some_and(|host| nodes.contains(host)))
    }

    pub fn covers(&self, subject: &str) -> bool {
        let matches = |pattern: &str| folded_names_match(pattern, subject);
        self.subject.as_ref().is_none_or(|pattern| matches(pattern) || matches(&as_typed(pattern)))
    }

    pub fn has_expired(&self, today: Date) -> bool {
        self.until.is_some_and(|until| until < today)
    }
}
