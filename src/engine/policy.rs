//! A site's own word on the rules: waivers, other severities and thresholds, and what its nodes must have.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize};

use super::rule::{Rule, Severity};
use crate::fact::Fact;
use crate::text::{as_typed, folded_names_match, malformed_range, nodeset, suggestion};
use crate::user_file;

pub const EXPECTATION_RULE: &str = "port-fewer-than-expected";

/// A node set, as in `oss[01-64],mds1`. Only its text is kept, since each of many waivers may name a whole cluster.
#[derive(Clone, Debug, Serialize)]
pub struct Nodes(String);

impl Nodes {
    /// Either side may leave the domain out, but one domain is not taken for another.
    pub fn contains(&self, host: &str) -> bool {
        let host = host.to_lowercase();
        let Ok(set) = nodeset::checked(&self.0.to_lowercase()) else { return false };
        if self.0.contains('.') && !host.contains('.') {
            return set.iter().any(|name| nodeset::short_name(&name) == host);
        }
        nodeset::holds(&set, &host) || nodeset::holds(&set, nodeset::short_name(&host))
    }

    /// Unknown for a node that has not been given its name.
    pub fn has_node(&self, host: &Fact<String>) -> Fact<bool> {
        host.and_then(|host| match self.contains(host) {
            false if nodeset::is_no_name(host) => Fact::undecided(format!("the node calls itself `{host}`")),
            is_in => Fact::known(is_in),
        })
    }
}

impl<'de> Deserialize<'de> for Nodes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        if nodeset::checked(&text.to_lowercase()).map_err(de::Error::custom)?.is_empty() {
            return Err(de::Error::custom(format!("`{text}` names no node")));
        }
        Ok(Self(text))
    }
}

/// The format of waivers.d (docs/policy.md). Keys may be added, never removed or changed.
#[derive(Clone, Debug, Deserialize, Serialize)]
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
    /// Its last day, in UTC.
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

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Override {
    #[serde(deserialize_with = "user_file::given")]
    severity: Option<Severity>,
    #[serde(deserialize_with = "user_file::unique_keys")]
    thresholds: BTreeMap<String, f64>,
}

impl Override {
    /// Entries for one rule add up, unless both give the same key.
    pub fn by_rule<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<String, Self>, D::Error> {
        let mut all = BTreeMap::<String, Self>::new();
        for (rule, more) in user_file::entries::<D, Self>(deserializer)? {
            let twice = |key: &str| de::Error::custom(format!("`{key}` of {rule} is given twice in `overrides`"));
            let sum = all.entry(rule.clone()).or_default();
            if sum.severity.is_some() && more.severity.is_some() {
                return Err(twice("severity"));
            }
            if let Some(name) = more.thresholds.keys().find(|name| sum.thresholds.contains_key(*name)) {
                return Err(twice(name));
            }
            sum.severity = sum.severity.or(more.severity);
            sum.thresholds.extend(more.thresholds);
        }
        Ok(all)
    }

    /// An error holds the word at fault, and the cause.
    pub fn apply(&self, rule: &mut Rule) -> Result<(), (String, String)> {
        if let Some(severity) = self.severity {
            rule.severity = severity;
            rule.adjust.clear();
        }
        for (name, value) in &self.thresholds {
            let known = Vec::from_iter(rule.thresholds.keys().map(String::as_str));
            let cause = match known[..] {
                _ if !value.is_finite() => format!("`{name}` needs a number"),
                [] => format!("{} has no thresholds", rule.id),
                _ if !known.contains(&name.as_str()) => {
                    format!(
                        "{} has no threshold `{name}`, only {}{}",
                        rule.id,
                        known.join(", "),
                        suggestion(name, known.clone())
                    )
                }
                _ => {
                    rule.thresholds.insert(name.clone(), *value);
                    continue;
                }
            };
            return Err((name.clone(), cause));
        }
        Ok(())
    }
}

/// What some nodes must have.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    #[serde(default, deserialize_with = "user_file::given")]
    nodes: Option<Nodes>,
    active_ports: std::num::NonZeroU16,
    #[serde(default, deserialize_with = "rate")]
    least_gbps: f64,
}

/// Every comparison with "not a number" is false, which would pass any port.
fn rate<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let gbps = Some(f64::deserialize(deserializer)?).filter(|gbps| gbps.is_finite() && *gbps >= 0.0);
    gbps.ok_or_else(|| de::Error::custom("`least_gbps` needs a number of 0 or more"))
}

impl Expectation {
    /// The rule that checks it.
    pub fn rule(&self, general: &Rule) -> Rule {
        let thresholds =
            [("active_ports".into(), self.active_ports.get().into()), ("least_gbps".into(), self.least_gbps)];
        Rule { thresholds: thresholds.into(), nodes: self.nodes.clone(), is_expectation: true, ..general.clone() }
    }
}
