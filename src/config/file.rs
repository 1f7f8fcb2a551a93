//! The keys of advisor.yaml, and the folders that it names.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer};

use crate::check::FailOn;
use crate::engine::policy::{Expectation, Override};
use crate::error::{Error, Result};
use crate::tune::profile::Role;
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
    pub(super) disable: Vec<String>,
    /// Folders of waivers, relative to this file.
    waivers: Vec<PathBuf>,
    /// Other severities and thresholds, by rule id.
    #[serde(deserialize_with = "Override::by_rule")]
    pub(super) overrides: BTreeMap<String, Override>,
    pub(super) expect: Vec<Expectation>,
    pub(super) tune: Option<TuneSection>,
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
pub(super) struct TuneSection {
    pub(super) roles: Vec<Role>,
    #[serde(deserialize_with = "number")]
    pub(super) peers: Option<NonZeroU32>,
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

    pub(super) fn rule_folders(&self) -> Vec<PathBuf> {
        self.folders(DEFAULT_RULES, &self.rules)
    }

    pub(super) fn setting_folders(&self) -> Vec<PathBuf> {
        self.folders(DEFAULT_SETTINGS, &[])
    }

    pub(super) fn waiver_folders(&self) -> Vec<PathBuf> {
        self.folders(DEFAULT_WAIVERS, &self.waivers)
    }

    /// This file, and the folders of rules, settings and waivers.
    pub fn inputs(&self, extra_rules: &[PathBuf]) -> Vec<PathBuf> {
        let folders = [self.rule_folders(), self.setting_folders(), self.waiver_folders()];
        [&folders.concat(), extra_rules, std::slice::from_ref(&self.file)].concat()
    }

    /// The ids under `disable` and `overrides`.
    pub(super) fn named_ids(&self) -> impl Iterator<Item = &String> {
        self.disable.iter().chain(self.overrides.keys())
    }
}

/// The YAML parser keeps no positions, so the error names the first line that holds `word`.
pub(super) fn at_word(file: &Path, word: &str, cause: &str) -> Error {
    let text = user_file::read(file).unwrap_or_default();
    let line = text.lines().position(|line| line.contains(word) && !line.trim_start().starts_with('#'));
    Error::at_line(file, line.map(|index| index + 1), cause)
}
