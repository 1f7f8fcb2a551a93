//! Rules on what nodes must agree on (docs/fleet-rules.md). Keys may be added, never removed or changed.

mod agreement;
pub mod cases;
pub(super) mod derived;
mod fact;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::values::shown;
use crate::engine::schema::{Field, Type};
use crate::engine::{Severity, TakesEffect, top_yaml_files};
use crate::error::{Error, Result};
use crate::text::suggestion;
use crate::user_file;
pub(super) use agreement::Agreement;
pub use agreement::Disagreement;
use fact::FactName;

/// The files of fleet-rules, by name; the cases are under `tests/`.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/fleet_rules.rs"));
const SITE_FOLDER: &str = "/etc/advisor/fleet.d";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    id: String,
    severity: Severity,
    each: Option<String>,
    #[serde(default, rename = "where", deserialize_with = "user_file::unique_keys")]
    conditions: BTreeMap<String, Value>,
    #[serde(default)]
    within: Vec<String>,
    same: String,
    summary: String,
    #[serde(default)]
    why: String,
    #[serde(default)]
    fix: Fix,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields, default)]
pub struct Fix {
    pub advice: String,
    pub takes_effect: Option<TakesEffect>,
}

pub struct Rule {
    pub id: String,
    /// `None` for a built-in rule.
    pub file: Option<PathBuf>,
    severity: Severity,
    each: Option<String>,
    conditions: Vec<(FactName, String)>,
    within: Vec<FactName>,
    same: FactName,
    summary: String,
    why: String,
    fix: Fix,
}

/// The built-in rules, then fleet.d and `folders`, each replacing those of the same id before it.
pub fn load(folders: &[PathBuf], disabled: &[String]) -> Result<Vec<Rule>> {
    let facts = derived::schema();
    let mut rules = BTreeMap::new();
    for (name, yaml) in BUILT_IN.iter().filter(|(name, _)| !name.contains('/')) {
        let rule = Rule::parse(Path::new(name), yaml, &facts)?;
        rules.insert(rule.id.clone(), rule);
    }
    let site = Some(PathBuf::from(SITE_FOLDER)).filter(|folder| folder.try_exists().unwrap_or(true));
    for folder in site.iter().chain(folders) {
        for file in top_yaml_files(folder)? {
            let rule = Rule { file: Some(file.clone()), ..Rule::parse(&file, &user_file::read(&file)?, &facts)? };
            let replaced = rules.insert(rule.id.clone(), rule).and_then(|replaced| replaced.file);
            if let Some(twin) = replaced.filter(|twin| *twin != file && twin.parent() == file.parent()) {
                return Err(Error::in_file(file, format!("{} has the same id", twin.display())));
            }
        }
    }
    if let Some(id) = disabled.iter().find(|id| !rules.contains_key(*id)) {
        let near = suggestion(id, rules.keys().map(String::as_str));
        return Err(Error::Other(format!("there is no fleet rule `{id}`{near}")));
    }
    Ok(rules.into_values().filter(|rule| !disabled.contains(&rule.id)).collect())
}

impl Rule {
    fn parse(file: &Path, yaml: &str, facts: &[Field]) -> Result<Self> {
        let written: Written = user_file::parse_yaml(file, yaml)?;
        // The YAML parser keeps no positions.
        let mistake = |word: &str, cause: String| {
            let line = yaml.lines().position(|line| line.contains(word) && !line.trim_start().starts_with('#'));
            Error::at_line(file, line.map(|index| index + 1), cause)
        };
        if written.id.is_empty() || !written.id.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)) {
            return Err(mistake("id:", "an id is made of letters, digits and dashes".into()));
        }
        let lists = facts.iter().filter(|fact| matches!(fact.kind, Type::List(_))).map(|fact| fact.name.as_str());
        if let Some(each) = written.each.as_deref().filter(|each| !lists.clone().any(|list| list == *each)) {
            return Err(mistake("each:", format!("there is no list `{each}`{}", suggestion(each, lists))));
        }
        let fact = |name: &String| {
            FactName::checked(name, written.each.as_deref(), facts).map_err(|cause| mistake(name, cause))
        };
        let condition = |(name, value): (&String, &Value)| {
            let fact = fact(name)?;
            fact.admits(value).map_err(|cause| mistake(name, cause))?;
            Ok((fact, shown(value).unwrap_or_default().into_owned()))
        };
        Ok(Self {
            conditions: written.conditions.iter().map(condition).collect::<Result<_>>()?,
            within: written.within.iter().map(fact).collect::<Result<_>>()?,
            same: fact(&written.same)?,
            id: written.id,
            file: None,
            severity: written.severity,
            each: written.each,
            summary: written.summary.trim().into(),
            why: written.why.trim().into(),
            fix: written.fix,
        })
    }

    /// What must be kept of a report.
    pub(super) fn facts(&self) -> impl Iterator<Item = String> {
        let named = self.conditions.iter().map(|(fact, _)| fact).chain(&self.within).chain([&self.same]);
        named.flat_map(FactName::needs).chain(self.each.iter().map(|list| format!("{list}.name")))
    }
}
