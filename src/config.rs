//! /etc/advisor/advisor.yaml, and the rules that it selects. None of it is needed.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer};

use crate::check::{FailOn, VOCABULARY};
use crate::engine::policy::{EXPECTATION_RULE, Expectation, Override, Waiver, rule_for};
use crate::engine::{RuleFolders, RuleKind, Rules, Vocabulary, yaml_files};
use crate::error::{Error, Result};
use crate::fabric;
use crate::text::{nearest, suggestion};
use crate::tune::Settings;
use crate::tune::profile::{Given, Role};
use crate::user_file;

const DEFAULT_FILE: &str = "/etc/advisor/advisor.yaml";
const DEFAULT_RULES: &str = "/etc/advisor/rules.d";
const DEFAULT_SETTINGS: &str = "/etc/advisor/tune.d";
const DEFAULT_STATE: &str = "/var/lib/advisor";
const DEFAULT_WAIVERS: &str = "/etc/advisor/waivers.d";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Config {
    pub fail_on: FailOn,
    /// Folders of site rules and settings, relative to this file.
    rules: Vec<PathBuf>,
    /// Ids of rules and settings to leave out.
    disable: Vec<String>,
    /// Folders of waivers, relative to this file.
    waivers: Vec<PathBuf>,
    /// Other severities and thresholds, by rule id.
    #[serde(deserialize_with = "Override::by_rule")]
    overrides: BTreeMap<String, Override>,
    expect: Vec<Expectation>,
    tune: Option<TuneSection>,
    #[serde(deserialize_with = "user_file::filled")]
    state_directory: PathBuf,
    pub listen: SocketAddr,
    pub interval_seconds: NonZeroU32,
    pub serve: Option<ServeSettings>,
    #[serde(skip)]
    pub file: PathBuf,
}

/// The `serve` section.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct ServeSettings {
    #[serde(deserialize_with = "user_file::given")]
    pub token_file: Option<PathBuf>,
    pub allow_unauthenticated: bool,
    /// Further names that requests may address without a token, such as an alias or a proxy's.
    pub host_names: Vec<String>,
    #[serde(deserialize_with = "user_file::given")]
    pub tls_certificate: Option<PathBuf>,
    #[serde(deserialize_with = "user_file::given")]
    pub tls_key: Option<PathBuf>,
    #[serde(deserialize_with = "number")]
    pub probe_interval_seconds: Option<NonZeroU32>,
}

/// The `tune` section, which stands in for `--role` and `--peers`.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct TuneSection {
    roles: Vec<Role>,
    #[serde(deserialize_with = "number")]
    peers: Option<NonZeroU32>,
}

/// Unlike an `Option`, it refuses a blank.
fn number<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Option<NonZeroU32>, D::Error> {
    NonZeroU32::deserialize(deserializer).map(Some)
}

impl Default for Config {
    fn default() -> Self {
        Self {
            fail_on: FailOn::Warning,
            rules: Vec::new(),
            disable: Vec::new(),
            waivers: Vec::new(),
            overrides: BTreeMap::new(),
            expect: Vec::new(),
            tune: None,
            state_directory: DEFAULT_STATE.into(),
            listen: (Ipv4Addr::LOCALHOST, 18770).into(),
            interval_seconds: const { NonZeroU32::new(60).unwrap() },
            serve: None,
            file: PathBuf::new(),
        }
    }
}

/// A default location that cannot be looked at counts as there, so that reading it reports why.
fn may_exist(path: &Path) -> bool {
    path.try_exists().unwrap_or(true)
}

impl Config {
    pub fn load(named: Option<&Path>) -> Result<Self> {
        let Some(file) = named.or(Some(Path::new(DEFAULT_FILE)).filter(|file| may_exist(file))) else {
            return Ok(Self::default());
        };
        // A file of comments alone is null.
        let config: Option<Self> = user_file::parse_yaml(file, &user_file::read(file)?)?;
        Ok(Self { file: file.to_owned(), ..config.unwrap_or_default() })
    }

    pub fn state_directory(&self) -> PathBuf {
        self.beside(&self.state_directory)
    }

    fn beside(&self, path: &Path) -> PathBuf {
        self.file.parent().unwrap_or(Path::new("")).join(path)
    }

    fn folders(&self, default: &str, own: &[PathBuf]) -> Vec<PathBuf> {
        let default = Some(PathBuf::from(default)).filter(|folder| may_exist(folder));
        default.into_iter().chain(own.iter().map(|folder| self.beside(folder))).collect()
    }

    /// This file, and the folders of rules, settings and waivers.
    pub fn inputs(&self, extra_rules: &[PathBuf]) -> Vec<PathBuf> {
        let folders = [
            self.folders(DEFAULT_RULES, &self.rules),
            self.folders(DEFAULT_SETTINGS, &[]),
            self.folders(DEFAULT_WAIVERS, &self.waivers),
        ];
        [&folders.concat(), extra_rules, std::slice::from_ref(&self.file)].concat()
    }

    /// Built-in rules, then rules.d, this file's folders and `extra`, each overriding those before.
    pub fn all_rules(&self, extra: &[PathBuf]) -> Result<Rules> {
        self.load_rules(RuleKind::Node, VOCABULARY, extra)
    }

    /// The same for a fabric's rules.
    pub fn all_fabric_rules(&self, extra: &[PathBuf]) -> Result<Rules> {
        self.load_rules(RuleKind::Fabric, fabric::VOCABULARY, extra)
    }

    fn load_rules(&self, kind: RuleKind, vocabulary: Vocabulary, extra: &[PathBuf]) -> Result<Rules> {
        let own = self.folders(DEFAULT_RULES, &self.rules);
        let rules = Rules::load(kind, RuleFolders { own: &own, shared: extra }, vocabulary)?;
        let (of_rules, of_settings) =
            (LazyCell::new(|| self.rule_ids(extra)), LazyCell::new(|| self.setting_ids(extra)));
        for id in self.named_ids() {
            if let Err(cause) = known_rule(id, &rules, &of_rules)
                && !of_settings.contains(id)
            {
                let near = nearest(id, of_settings.iter().map(String::as_str));
                let cause = near.map_or(cause, |near| format!("there is no setting `{id}`; did you mean `{near}`?"));
                return Err(at_word(&self.file, id, &cause));
            }
        }
        Ok(rules)
    }

    /// Of the rules for nodes and for fabrics, which share their folders, overrides and waivers.
    fn rule_ids(&self, extra: &[PathBuf]) -> Vec<String> {
        let folders = RuleFolders { own: &self.folders(DEFAULT_RULES, &self.rules), shared: extra };
        [RuleKind::Node.ids(folders), RuleKind::Fabric.ids(folders)].concat()
    }

    /// The ids under `disable` and `overrides`.
    fn named_ids(&self) -> impl Iterator<Item = &String> {
        self.disable.iter().chain(self.overrides.keys())
    }

    /// All rules, with the site's severities, thresholds, expectations and waivers.
    pub fn adjusted_rules(&self, extra: &[PathBuf]) -> Result<Rules> {
        self.adjusted(self.all_rules(extra)?, extra)
    }

    pub fn adjusted_fabric_rules(&self, extra: &[PathBuf]) -> Result<Rules> {
        self.adjusted(self.all_fabric_rules(extra)?, extra)
    }

    fn adjusted(&self, mut rules: Rules, extra: &[PathBuf]) -> Result<Rules> {
        for (id, changes) in &self.overrides {
            for rule in rules.each_mut(id) {
                changes.apply(rule).map_err(|(word, cause)| at_word(&self.file, &word, &cause))?;
            }
        }
        if self.expect.iter().any(|entry| entry.active_ports.is_some()) {
            let for_each_entry =
                |general: &_| self.expect.iter().filter_map(|entry| rule_for(entry, general)).collect();
            rules.multiply(EXPECTATION_RULE, for_each_entry);
        }
        rules.expect(&self.expect);
        let all_ids = LazyCell::new(|| self.rule_ids(extra));
        for folder in self.folders(DEFAULT_WAIVERS, &self.waivers) {
            yaml_files(&folder)?.iter().try_for_each(|file| add_waivers(file, &mut rules, &all_ids))?;
        }
        Ok(rules)
    }

    /// The adjusted rules, without those that the site has disabled.
    pub fn enabled_rules(&self, extra: &[PathBuf]) -> Result<Rules> {
        self.adjusted_rules(extra).map(|rules| self.without_disabled(rules))
    }

    pub fn enabled_fabric_rules(&self, extra: &[PathBuf]) -> Result<Rules> {
        self.adjusted_fabric_rules(extra).map(|rules| self.without_disabled(rules))
    }

    fn without_disabled(&self, mut rules: Rules) -> Rules {
        rules.retain(|rule| !self.disable.contains(&rule.id));
        rules
    }

    /// Settings are in tune.d, and among the rules in any folder of those.
    fn with_setting_folders<T>(&self, extra: &[PathBuf], work: impl FnOnce(RuleFolders) -> T) -> T {
        let shared = [&self.folders(DEFAULT_RULES, &self.rules), extra].concat();
        work(RuleFolders { own: &self.folders(DEFAULT_SETTINGS, &[]), shared: &shared })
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

/// The ids of all rules, which are looked up only for an id that is not among the loaded ones.
type AllIds<F> = LazyCell<Vec<String>, F>;

fn known_rule(
    id: &String,
    loaded: &Rules,
    all: &AllIds<impl FnOnce() -> Vec<String>>,
) -> std::result::Result<(), String> {
    if loaded.iter().any(|rule| rule.id == *id) || all.contains(id) {
        return Ok(());
    }
    Err(format!("there is no rule `{id}`{}", suggestion(id, all.iter().map(String::as_str))))
}

fn add_waivers(file: &Path, rules: &mut Rules, all_ids: &AllIds<impl FnOnce() -> Vec<String>>) -> Result<()> {
    let waivers: Option<Vec<Waiver>> = user_file::parse_yaml(file, &user_file::read(file)?)?;
    for waiver in waivers.into_iter().flatten() {
        known_rule(&waiver.rule, rules, all_ids).map_err(|cause| at_word(file, &waiver.rule, &cause))?;
        if waiver.nodes.is_some() && rules.iter().any(|rule| rule.id == waiver.rule && rule.judges.is_some()) {
            let cause = "this rule is for a fabric, so `nodes` would never hold; name the switch or port in `subject`";
            return Err(at_word(file, &waiver.rule, cause));
        }
        let waiver = Waiver { file: file.display().to_string(), ..waiver };
        rules.each_mut(&waiver.rule).take(1).for_each(|rule| rule.waivers.push(waiver.clone()));
    }
    Ok(())
}

/// The YAML parser keeps no positions, so the error names the first line that holds `word`.
fn at_word(file: &Path, word: &str, cause: &str) -> Error {
    let text = user_file::read(file).unwrap_or_default();
    let line = text.lines().position(|line| line.contains(word) && !line.trim_start().starts_with('#'));
    Error::at_line(file, line.map(|index| index + 1), cause)
}
