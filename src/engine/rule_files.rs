//! Finds and reads the files of rules of every kind: those built in, and a site's, which add to them or replace them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::rule::Judges;
use crate::error::{Error, Result};
use crate::text::file_name;
use crate::user_file;

/// Beside site rules, this folder holds their tests.
pub const TESTS_FOLDER: &str = "tests";
/// The files of rules/, by their paths within it and without the suffix.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));
const MAX_NESTING: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuleKind {
    /// Judges one node.
    Node,
    /// Says what nodes must agree on.
    Fleet,
    /// Judges a fabric.
    Fabric,
    /// Says what a value should be, for `advisor tune`.
    Setting,
}

/// Where a site's rules of one kind are. A rule in a later folder replaces one of the same id.
#[derive(Clone, Copy, Default)]
pub struct RuleFolders<'a> {
    /// These are for this kind alone.
    pub own: &'a [PathBuf],
    /// These may hold rules of other kinds too, as do those named by `--rules`.
    pub shared: &'a [PathBuf],
}

#[derive(Clone)]
pub struct RuleFile {
    pub path: PathBuf,
    yaml: String,
    is_built_in: bool,
}

/// Any file whose `where` is a map.
#[derive(Deserialize)]
struct WithFleetConditions {
    #[serde(rename = "where")]
    _conditions: BTreeMap<String, IgnoredAny>,
}

/// Any file with `for: fabric`.
#[derive(Deserialize)]
struct WithFabric {
    #[serde(rename = "for")]
    _judges: Judges,
}

impl RuleKind {
    /// Every rule of this kind, sorted by id. `parse` makes one of a file, and gives its id too.
    pub fn load<R>(self, folders: RuleFolders, parse: impl Fn(&RuleFile) -> Result<(String, R)>) -> Result<Vec<R>> {
        let mut rules: BTreeMap<String, R> = self.built_in().map(|file| parse(&file)).collect::<Result<_>>()?;
        let own = folders.own.iter().map(|folder| (folder, false));
        for (folder, is_shared) in own.chain(folders.shared.iter().map(|folder| (folder, true))) {
            let mut paths_by_id = BTreeMap::new();
            for file in self.files_in(folder, is_shared)? {
                let (id, rule) = parse(&file)?;
                // A dot would make `advisor explain` take the id for a module parameter.
                if id.is_empty() || !id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_') {
                    let cause = "an id is made of letters, digits and dashes, as in `site-mtu-too-small`";
                    return Err(file.mistake("id", &[], cause));
                }
                if let Some(first) = paths_by_id.insert(id.clone(), file.path.clone()) {
                    return Err(Error::in_file(&file.path, format!("{} has the id `{id}` too", first.display())));
                }
                rules.insert(id, rule);
            }
        }
        Ok(rules.into_values().collect())
    }

    pub fn built_in(self) -> impl Iterator<Item = RuleFile> {
        self.built_in_texts().map(|(name, yaml)| RuleFile {
            path: format!("rules/{name}.yaml").into(),
            yaml: (*yaml).to_owned(),
            is_built_in: true,
        })
    }

    /// The ids alone, without the time that it takes to load the rules. No mistake in one stops it.
    pub fn ids(self, folders: RuleFolders) -> Vec<String> {
        // A built-in file is named for its id.
        let mut ids = Vec::from_iter(self.built_in_texts().map(|(name, _)| file_name(name).to_owned()));
        ids.extend(self.readable_site_files(folders).iter().filter_map(RuleFile::id));
        ids
    }

    fn built_in_texts(self) -> impl Iterator<Item = &'static (&'static str, &'static str)> {
        let kind_of = |name: &str| match name.split('/').next() {
            Some("fleet") => Self::Fleet,
            Some("fabric") => Self::Fabric,
            Some("tune") => Self::Setting,
            _ => Self::Node,
        };
        BUILT_IN.iter().filter(move |(name, _)| kind_of(name) == self)
    }

    /// The site's files that may be of this kind, without any that cannot be read.
    fn readable_site_files(self, folders: RuleFolders) -> Vec<RuleFile> {
        let paths = folders.own.iter().chain(folders.shared).flat_map(|folder| yaml_files(folder).unwrap_or_default());
        let files = paths.filter_map(|path| RuleFile::read(&path).ok());
        files.filter(|file| file.kind().is_none_or(|kind| kind == self)).collect()
    }

    fn files_in(self, folder: &Path, is_shared: bool) -> Result<Vec<RuleFile>> {
        let paths = match self {
            Self::Node | Self::Fabric | Self::Setting => yaml_files(folder)?,
            Self::Fleet => entries(folder)?.into_iter().filter(|path| is_yaml(path)).collect(),
        };
        let mut files = Vec::new();
        for path in paths {
            let file = RuleFile::read(&path)?;
            match file.kind().filter(|kind| *kind != self) {
                None => files.push(file),
                Some(Self::Node | Self::Fabric | Self::Setting) if is_shared => {}
                // The folders of a node's rules hold those of a fabric too, and settings.
                Some(Self::Node | Self::Fabric | Self::Setting) if matches!(self, Self::Node | Self::Fabric) => {}
                Some(Self::Fleet) if is_shared && path.parent() == Some(folder) => {}
                // No command would ever run it.
                Some(misplaced) => return Err(Error::in_file(path, misplaced.where_it_belongs())),
            }
        }
        Ok(files)
    }

    fn where_it_belongs(self) -> &'static str {
        match self {
            Self::Node => "this rule has `when`, so it is for one node; move it to /etc/advisor/rules.d",
            Self::Fabric => "this rule has `for: fabric`; move it to /etc/advisor/rules.d",
            Self::Setting => "this has `suggested`, so it is a setting; move it to /etc/advisor/tune.d",
            Self::Fleet => {
                "this rule has `same`, `unique`, `empty`, `where` or `within`, so it is a fleet rule; move it to \
                 /etc/advisor/fleet.d, or to the top of a folder that `--rules` names"
            }
        }
    }
}

impl RuleFile {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), yaml: user_file::read(path)?, is_built_in: false })
    }

    /// `None` for a built-in rule.
    pub fn site_path(&self) -> Option<PathBuf> {
        (!self.is_built_in).then(|| self.path.clone())
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        user_file::parse_yaml(&self.path, &self.yaml)
    }

    /// Its id, even if the rest has a mistake.
    pub fn id(&self) -> Option<String> {
        #[derive(Deserialize)]
        struct WithId {
            id: String,
        }
        self.key("id").map(|WithId { id }| id)
    }

    /// `T` has only this key. In a file that is not YAML, it is read from the key's own line.
    fn key<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        self.parse().ok().or_else(|| user_file::parse_yaml(&self.path, self.line_of(key)?).ok())
    }

    /// The line that starts with this key. It is found even in a file that is not YAML.
    fn line_of(&self, key: &str) -> Option<&str> {
        self.yaml.lines().find(|line| is_line_of(key, line))
    }

    /// `None` if its keys do not tell. Parsing it as a rule then says what is wrong.
    fn kind(&self) -> Option<RuleKind> {
        // Whatever else is wrong with a setting, `check` must not stop at it.
        if self.line_of("current").and(self.line_of("suggested")).is_some() {
            return Some(RuleKind::Setting);
        }
        let keys: Option<BTreeMap<String, IgnoredAny>> = self.parse().ok();
        // Nor at a mistake in a fabric's rule.
        if keys.as_ref().is_none_or(|keys| keys.contains_key("for")) && self.key::<WithFabric>("for").is_some() {
            return Some(RuleKind::Fabric);
        }
        let keys = keys?;
        // A `where` that holds conditions as text is a misspelt `when`, and `check` must not skip that rule.
        let has_fleet_keys = || keys.contains_key("within") || self.parse::<WithFleetConditions>().is_ok();
        let has_demand = ["same", "unique", "empty"].into_iter().any(|key| keys.contains_key(key));
        match (keys.contains_key("when"), has_demand) {
            // `for: node` or a misspelt `fabric`. No command may skip that rule in silence.
            (true, false) if keys.contains_key("for") => None,
            (true, false) => Some(RuleKind::Node),
            (false, true) => Some(RuleKind::Fleet),
            (false, false) if keys.contains_key("suggested") || keys.contains_key("current") => Some(RuleKind::Setting),
            (false, false) if has_fleet_keys() => Some(RuleKind::Fleet),
            _ => None,
        }
    }

    /// The YAML parser keeps no positions, so the error names the first line from `key` on that holds one of
    /// `clues`, the best of which come first; or failing that, the line of `key`.
    pub fn mistake(&self, key: &str, clues: &[&str], cause: impl std::fmt::Display) -> Error {
        let from_key = || (1..).zip(self.yaml.lines()).skip_while(|(_, line)| !is_line_of(key, line));
        let holding =
            |clue: &&str| from_key().find(|(_, line)| line.contains(clue) && !line.trim_start().starts_with('#'));
        let line = clues.iter().filter(|clue| !clue.is_empty()).find_map(holding).or_else(|| from_key().next());
        Error::at_line(&self.path, line.map(|(number, _)| number), cause)
    }
}

fn is_line_of(key: &str, line: &str) -> bool {
    line.split(':').next().map(str::trim_end) == Some(key)
}

/// Those in a folder and its subfolders.
pub fn yaml_files(folder: &Path) -> Result<Vec<PathBuf>> {
    yaml_files_below(folder, 0)
}

fn yaml_files_below(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in entries(folder)? {
        if path.is_dir() && depth >= MAX_NESTING {
            return Err(Error::in_file(path, "folders are nested too deeply"));
        } else if path.is_dir() {
            files.extend(yaml_files_below(&path, depth + 1)?);
        } else if is_yaml(&path) {
            files.push(path);
        }
    }
    Ok(files)
}

/// Sorted, and without hidden ones and the tests.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>());
    let mut entries = entries.map_err(|cause| Error::in_file(folder, cause))?;
    entries.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        !name.starts_with('.') && name != TESTS_FOLDER
    });
    entries.sort();
    Ok(entries)
}

pub fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("yaml") || suffix.eq_ignore_ascii_case("yml"))
}
