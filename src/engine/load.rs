//! The built-in rules, and site rules that add to them or replace them.

use std::fs;
use std::path::{Path, PathBuf};

use super::rule::Rule;
use super::schema::{self, Field, Type};
use super::typecheck::{Mistake, Scope};
use crate::error::{Error, Result};
use crate::text::suggestion;
use crate::user_file;

/// Beside site rules, this folder holds their tests.
pub const TESTS_FOLDER: &str = "tests";
const BUILT_IN: &str = include_str!(concat!(env!("OUT_DIR"), "/rules.json"));
const MAX_NESTING: usize = 8;

/// Sorted by id.
pub struct Rules(Vec<Rule>);

impl std::ops::Deref for Rules {
    type Target = [Rule];

    fn deref(&self) -> &[Rule] {
        &self.0
    }
}

impl Rules {
    /// A rule in a later folder replaces one of the same id. Built-in rules are checked by the tests, not here.
    pub fn load(folders: &[PathBuf], fact_types: fn() -> Vec<Field>) -> Result<Self> {
        let mut rules: Vec<Rule> =
            serde_json::from_str(BUILT_IN).map_err(|cause| Error::Other(format!("built-in rules: {cause}")))?;
        let mut facts = None;
        for folder in folders {
            let mut own: Vec<Rule> = Vec::new();
            for file in yaml_files(folder, 0)? {
                let rule = read(&file, facts.get_or_insert_with(|| schema::with_baseline(fact_types())))?;
                if let Some(first) = own.iter().find(|first| first.id == rule.id).and_then(|first| first.file.as_ref())
                {
                    return Err(Error::in_file(&file, format!("{} has the id `{}` too", first.display(), rule.id)));
                }
                own.push(rule);
            }
            rules.retain(|rule| !own.iter().any(|replacement| replacement.id == rule.id));
            rules.extend(own);
        }
        rules.sort_by(|a, b| a.id.cmp(&b.id));
        let rules = Self(rules);
        rules
            .iter()
            .filter_map(|rule| Some((rule, rule.file.as_ref()?)))
            .try_for_each(|(rule, file)| rules.check_supersedes(rule, file))?;
        Ok(rules)
    }

    fn check_supersedes(&self, rule: &Rule, file: &Path) -> Result<()> {
        for id in rule.supersedes.iter() {
            let cause = match self.find(id) {
                Ok(general) if general.supersedes.contains(&rule.id) => {
                    format!("`{id}` supersedes this rule too, so neither would be reported")
                }
                Ok(_) => continue,
                Err(cause) => cause,
            };
            return Err(Error::at_line(file, line_of(&user_file::read(file)?, "supersedes", id, id), cause));
        }
        Ok(())
    }

    /// The error says that there is no such rule, and suggests one.
    pub fn find(&self, id: &str) -> std::result::Result<&Rule, String> {
        let missing = || format!("there is no rule `{id}`{}", suggestion(id, self.iter().map(|rule| rule.id.as_str())));
        self.iter().find(|rule| rule.id == id).ok_or_else(missing)
    }

    pub fn each_mut(&mut self, id: &str) -> impl Iterator<Item = &mut Rule> {
        self.0.iter_mut().filter(move |rule| rule.id == id)
    }

    /// Puts several rules of one id in the place of that rule.
    pub fn multiply(&mut self, id: &str, copies: impl FnOnce(&Rule) -> Vec<Rule>) {
        if let Some(at) = self.iter().position(|rule| rule.id == id) {
            let copies = copies(&self.0[at]);
            self.0.splice(at..=at, copies);
        }
    }

    pub fn retain(&mut self, keep: impl Fn(&Rule) -> bool) {
        self.0.retain(keep);
    }
}

/// With those of its subfolders.
pub fn yaml_files(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in entries(folder)? {
        if path.is_dir() && depth >= MAX_NESTING {
            return Err(Error::in_file(path, "folders are nested too deeply"));
        } else if path.is_dir() {
            files.extend(yaml_files(&path, depth + 1)?);
        } else if is_yaml(&path) {
            files.push(path);
        }
    }
    Ok(files)
}

/// Without a look into its subfolders.
pub fn top_yaml_files(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(entries(folder)?.into_iter().filter(|path| is_yaml(path)).collect())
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

fn read(file: &Path, facts: &[Field]) -> Result<Rule> {
    let yaml = user_file::read(file)?;
    let rule = Rule { file: Some(file.to_owned()), ..user_file::parse_yaml(file, &yaml)? };
    check(&rule, facts).map_err(|(key, text, mistake)| {
        Error::at_line(file, line_of(&yaml, key, text, &mistake.word), mistake.cause)
    })?;
    Ok(rule)
}

/// An error holds the key, and the text under it, in which the mistake is.
fn check<'a>(rule: &'a Rule, facts: &[Field]) -> std::result::Result<(), (&'static str, &'a str, Mistake)> {
    let plain = |key, cause: &str| Err((key, "", Mistake { word: String::new(), cause: cause.into() }));
    // A dot would make `advisor explain` take the id for a module parameter.
    if rule.id.is_empty() || !rule.id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_') {
        return plain("id", "an id is made of letters, digits and dashes, as in `site-mtu-too-small`");
    }
    if rule.when.is_empty() {
        return plain("when", "`when` needs a condition");
    }
    let mut scope = Scope::new(facts, rule.each.as_deref()).map_err(|mistake| ("each", "", mistake))?;
    let threshold = |name: &String| Field { name: name.clone(), about: String::new(), kind: Type::Number };
    scope.bind("thresholds", &Type::Record(rule.thresholds.keys().map(threshold).collect()));
    rule.conditions()
        .try_for_each(|(key, text)| scope.check_condition(text).map_err(|mistake| (key, text, mistake)))?;
    rule.templates().try_for_each(|(key, text)| scope.check_template(text).map_err(|mistake| (key, text, mistake)))
}

/// The YAML parser keeps no positions, so look under `key` for `text`, or failing that for `word`.
fn line_of(yaml: &str, key: &str, text: &str, word: &str) -> Option<usize> {
    let from_key =
        || (1..).zip(yaml.lines()).skip_while(|(_, line)| line.split(':').next().map(str::trim_end) != Some(key));
    let holding = |part: &str| {
        from_key().find(|(_, line)| !part.is_empty() && line.contains(part) && !line.trim_start().starts_with('#'))
    };
    holding(text).or_else(|| holding(word)).or_else(|| from_key().next()).map(|(number, _)| number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_rules_pass_the_checks_that_site_rules_do() {
        let rules = crate::check::load_rules(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("rules")])
            .unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(rules.len(), crate::check::load_rules(&[]).unwrap().len());
        for rule in rules.iter() {
            let file = rule.file.as_ref().unwrap();
            assert_eq!(file.file_stem().unwrap(), rule.id.as_str());
            assert!(
                ![&rule.title, &rule.why, &rule.fix.advice].iter().any(|text| text.is_empty()),
                "{} lacks a text",
                rule.id
            );
            assert!(rule.basis.is_some() && !rule.tags.is_empty(), "{} lacks a basis or tags", rule.id);
        }
    }
}
