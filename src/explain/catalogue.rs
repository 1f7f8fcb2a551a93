//! The rules of every kind, as `advisor rules` and `advisor explain` see them.

use std::path::Path;

use serde::Serialize;

use crate::engine::{Rule, Rules, Setting, Severity, with_placeholders};
use crate::error::{Error, Result};
use crate::fleet::rules::Rule as FleetRule;
use crate::text::{printable, suggestion};
use crate::tune::manual;

pub struct Catalogue {
    pub for_nodes: Rules,
    pub for_fabrics: Rules,
    pub for_fleets: Vec<FleetRule>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub enum AnyRule<'a> {
    Node(&'a Rule),
    Fabric(&'a Rule),
    Fleet(&'a FleetRule),
}

impl Catalogue {
    /// Sorted by id.
    pub fn all(&self) -> Vec<AnyRule<'_>> {
        let for_fleets = self.for_fleets.iter().map(AnyRule::Fleet);
        let for_fabrics = self.for_fabrics.iter().map(AnyRule::Fabric);
        let mut all = Vec::from_iter(self.for_nodes.iter().map(AnyRule::Node).chain(for_fleets).chain(for_fabrics));
        all.sort_by_key(|rule| rule.id());
        all
    }

    /// The error suggests another id.
    pub fn find(&self, id: &str) -> Result<AnyRule<'_>> {
        let all = self.all();
        let near = || suggestion(id, all.iter().map(|rule| rule.id()));
        let found = all.iter().find(|rule| rule.id() == id);
        found.copied().ok_or_else(|| Error::Other(format!("there is no rule `{id}`{}", near())))
    }
}

impl<'a> AnyRule<'a> {
    pub fn id(self) -> &'a str {
        match self {
            Self::Node(rule) | Self::Fabric(rule) => &rule.id,
            Self::Fleet(rule) => &rule.id,
        }
    }

    pub fn severity(self) -> Severity {
        match self {
            Self::Node(rule) | Self::Fabric(rule) => rule.severity,
            Self::Fleet(rule) => rule.severity,
        }
    }

    pub fn tags(self) -> &'a [String] {
        match self {
            Self::Node(rule) | Self::Fabric(rule) => &rule.tags,
            Self::Fleet(rule) => &rule.tags,
        }
    }

    /// `None` for a built-in rule.
    pub fn file(self) -> Option<&'a Path> {
        match self {
            Self::Node(rule) | Self::Fabric(rule) => rule.file.as_deref(),
            Self::Fleet(rule) => rule.file.as_deref(),
        }
    }

    /// May be empty.
    pub fn title(self) -> &'a str {
        match self {
            Self::Node(rule) | Self::Fabric(rule) => &rule.title,
            Self::Fleet(rule) => &rule.title,
        }
    }

    /// With placeholders for facts.
    pub fn summary(self) -> String {
        match self {
            Self::Node(rule) | Self::Fabric(rule) => with_placeholders(&rule.summary),
            Self::Fleet(rule) => rule.summary.clone(),
        }
    }
}

/// A line for each rule, then one for each setting.
pub fn rule_list(rules: &[AnyRule], settings: &[&Setting]) -> String {
    let of_settings = settings.iter().map(|setting| setting.id.len());
    let width = rules.iter().map(|rule| rule.id().len()).chain(of_settings).max().unwrap_or_default();
    let line = |id: &str, kind: &str, title: String, file: Option<&Path>| {
        let origin = file.map(|file| format!(" ({})", file.display())).unwrap_or_default();
        format!("{id:width$}  {kind:8}  {}\n", printable(&(title + &origin)))
    };
    let mut list = String::new();
    for rule in rules {
        let title = if rule.title().is_empty() { rule.summary() } else { rule.title().to_owned() };
        list += &line(rule.id(), rule.severity().name(), title, rule.file());
    }
    for setting in settings {
        list += &line(&setting.id, "setting", manual::title(setting), setting.file.as_deref());
    }
    list
}
