//! The settings of `advisor tune`, as the site has changed and disabled them.

use std::num::NonZeroU32;
use std::path::PathBuf;

use super::file::{Config, TuneSection, at_word};
use crate::engine::{RuleFolders, RuleKind};
use crate::error::Result;
use crate::tune::Settings;
use crate::tune::profile::Given;

impl Config {
    /// Settings are in tune.d, and among the rules in any folder of those.
    fn with_setting_folders<T>(&self, extra: &[PathBuf], work: impl FnOnce(RuleFolders) -> T) -> T {
        let shared = [&self.rule_folders(), extra].concat();
        work(RuleFolders { own: &self.setting_folders(), shared: &shared })
    }

    /// It loads no setting, so it takes little time, and a mistake in one does not stop a check.
    pub fn setting_ids(&self, extra: &[PathBuf]) -> Vec<String> {
        self.with_setting_folders(extra, |folders| RuleKind::Setting.ids(folders))
    }

    /// Built-in settings, then tune.d, rules.d, this file's folders and `extra`, each overriding those before.
    pub fn all_settings(&self, extra: &[PathBuf]) -> Result<Settings> {
        let settings = self.with_setting_folders(extra, Settings::load)?;
        if self.named_ids().any(|id| settings.find(id).is_err()) {
            // It refuses an id that is not a rule's either.
            self.all_rules(extra)?;
        }
        Ok(settings)
    }

    /// All settings, with the site's thresholds and what it says of the node.
    pub fn adjusted_settings(&self, extra: &[PathBuf]) -> Result<Settings> {
        let mut settings = self.all_settings(extra)?;
        for (id, changes) in &self.overrides {
            if let Some(setting) = settings.find_mut(id) {
                changes.apply_to_setting(setting).map_err(|(word, cause)| at_word(&self.file, &word, &cause))?;
            }
        }
        settings.expect(&self.expect);
        if let Some(TuneSection { roles, peers }) = &self.tune {
            settings.given = Given { roles: roles.clone(), peers: peers.map(NonZeroU32::get) };
        }
        Ok(settings)
    }

    /// The adjusted settings, of which those that the site has disabled suggest nothing.
    pub fn enabled_settings(&self, extra: &[PathBuf]) -> Result<Settings> {
        let mut settings = self.adjusted_settings(extra)?;
        settings.disable(&self.disable);
        Ok(settings)
    }
}
