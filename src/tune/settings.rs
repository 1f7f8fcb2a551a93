//! The settings in force, and the names that their formulas may use.

use std::collections::{BTreeMap, HashSet};

use clap::ValueEnum;
use serde::Serialize;

use super::profile::{Given, Profile, Role};
use crate::check::VOCABULARY;
use crate::engine::policy::Expectation;
use crate::engine::schema::{self, Field, Type};
use crate::engine::{self, ROLE, Rule, RuleFolders, Setting, Vocabulary};
use crate::error::Result;
use crate::fact::Fact;
use crate::facts::{self, Facts};
use crate::text::suggestion;

/// Each comes after those that it uses.
#[derive(Clone)]
pub struct Settings {
    all: Vec<Setting>,
    rules: Vec<Rule>,
    /// What the configuration says of the node, for where the command line does not.
    pub given: Given,
}

impl std::ops::Deref for Settings {
    type Target = [Setting];

    fn deref(&self) -> &[Setting] {
        &self.all
    }
}

impl Settings {
    pub fn load(folders: RuleFolders) -> Result<Self> {
        let all = engine::load_settings(folders, Vocabulary { facts: Inputs::schema, ..VOCABULARY })?;
        Ok(Self { rules: all.iter().map(Setting::as_rule).collect(), all, given: Given::default() })
    }

    /// Stand-ins that declare what the settings read beyond the facts. They are not for evaluating.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The error says that there is no such setting, and suggests one.
    pub fn find(&self, id: &str) -> std::result::Result<&Setting, String> {
        let near = || suggestion(id, self.iter().map(|setting| setting.id.as_str()));
        self.iter().find(|setting| setting.id == id).ok_or_else(|| format!("there is no setting `{id}`{}", near()))
    }

    pub fn find_mut(&mut self, id: &str) -> Option<&mut Setting> {
        self.all.iter_mut().find(|setting| setting.id == id)
    }

    pub fn expect(&mut self, expectations: &[Expectation]) {
        self.rules.iter_mut().for_each(|rule| rule.expectations = expectations.into());
    }

    /// One that an enabled setting follows from stays, only to give that its present value.
    pub fn disable(&mut self, ids: &[String]) {
        let mut needed = HashSet::new();
        for setting in self.all.iter_mut().rev() {
            setting.is_disabled = ids.contains(&setting.id);
            if !setting.is_disabled || needed.contains(&setting.id) {
                needed.extend(setting.uses.values().chain([&setting.id]).cloned());
            }
        }
        self.retain(|setting| needed.contains(&setting.id));
    }

    /// Those that follow from one that goes, go too.
    pub fn retain(&mut self, keep: impl Fn(&Setting) -> bool) {
        let mut kept = HashSet::new();
        for setting in &self.all {
            if keep(setting) && setting.uses.values().all(|used| kept.contains(used)) {
                kept.insert(setting.id.clone());
            }
        }
        self.all.retain(|setting| kept.contains(&setting.id));
        self.rules.retain(|rule| kept.contains(&rule.id));
    }
}

/// What formulas see.
#[derive(Serialize)]
pub struct Inputs<'a> {
    #[serde(flatten)]
    facts: &'a Facts,
    profile: &'a Profile,
    role: BTreeMap<String, Fact<bool>>,
}

impl<'a> Inputs<'a> {
    pub fn of(facts: &'a Facts, profile: &'a Profile) -> Self {
        let mut role = BTreeMap::new();
        for one in Role::value_variants() {
            let doubt = profile.undecided_roles.iter().find(|(undecided, _)| undecided == one);
            let known = Fact::known(profile.roles.contains(one));
            role.insert(one.to_string(), doubt.map_or(known, |(_, gap)| Fact::unknown(gap.clone())));
        }
        Self { facts, profile, role }
    }

    fn schema() -> Vec<Field> {
        let roles = Role::value_variants().iter().map(|role| Field::new(&role.to_string(), Type::Boolean));
        let mut fields = facts::schema();
        fields.push(Field::new("profile", Type::Record(schema::of::<Profile>())));
        fields.push(Field::new(ROLE, Type::Record(roles.collect())));
        fields
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::RuleKind;

    #[test]
    fn each_built_in_setting_is_in_a_file_of_its_id_and_states_its_cost() {
        let settings = Settings::load(RuleFolders::default()).unwrap_or_else(|error| panic!("{error}"));
        let file_names = RuleKind::Setting.ids(RuleFolders::default());
        assert_eq!(settings.len(), file_names.len(), "two settings have one id");
        for setting in settings.iter() {
            let id = &setting.id;
            assert!(file_names.contains(id) && id.starts_with("tune-"), "{id} is misnamed");
            assert!(!setting.title.is_empty(), "{id} lacks a title");
            let has_cost = !setting.cost.is_empty() || setting.memory_bytes.is_some();
            assert!(has_cost || setting.never_changes(), "{id} lacks a cost");
        }
    }
}
