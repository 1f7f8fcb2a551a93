//! Finds which source files each source file uses, outside its comments and tests.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex::Regex;

/// A file's path of modules, as in `["subjects", "hca"]` for subjects/hca/mod.rs.
pub type Module = Vec<String>;

/// Each user, with the file that it uses.
pub type Imports = BTreeSet<(Module, Module)>;

pub fn in_crate(source_folder: &Path) -> Imports {
    let mut files = BTreeMap::new();
    read_files(source_folder, &[], &mut files);
    let scanner = Scanner::new();
    let mut imports = Imports::new();
    for (user, source) in &files {
        for mut used in scanner.paths_in(source, user, &files) {
            while !used.is_empty() && !files.contains_key(&used) {
                used.pop();
            }
            if !used.is_empty() && used != *user {
                imports.insert((user.clone(), used));
            }
        }
    }
    imports
}

fn read_files(folder: &Path, parent: &[String], files: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        if name.ends_with("tests") || (parent.is_empty() && ["lib", "main"].contains(&name.as_str())) {
            continue;
        }
        let module = if name == "mod" { parent.to_vec() } else { [parent, &[name]].concat() };
        if path.is_dir() && module != ["bin"] {
            read_files(&path, &module, files);
        } else if path.extension().is_some_and(|suffix| suffix == "rs") {
            files.insert(module, fs::read_to_string(&path).unwrap());
        }
    }
}

struct Scanner {
    not_code: Regex,
    use_statement: Regex,
    token: Regex,
    path: Regex,
}

impl Scanner {
    fn new() -> Self {
        let regex = |pattern| Regex::new(pattern).unwrap();
        Self {
            not_code: regex(r"(?m)^\s*//.*|^#\[cfg\(test\)\]\nmod \w+ \{\n(?s:.*?)^\}"),
            use_statement: regex(r"(?m)^\s*(?:pub(?:\(\w+\))? )?use ([^;]+);"),
            token: regex(r"as \w+|\w+|[{},]"),
            path: regex(r"\w+(?:::\w+)+"),
        }
    }

    /// The paths into this crate that `source` names, each from the crate's root.
    fn paths_in(&self, source: &str, own: &Module, files: &BTreeMap<Module, String>) -> Vec<Module> {
        let code = self.not_code.replace_all(source, "");
        let statements = self.use_statement.captures_iter(&code);
        let imported = statements.flat_map(|statement| self.flatten(&statement[1]));
        let imported = Vec::from_iter(imported.filter_map(|path| from_root(&path, own, files)));
        let mut paths = imported.clone();
        for found in self.path.find_iter(&self.use_statement.replace_all(&code, "")) {
            let path = Vec::from_iter(found.as_str().split("::").map(str::to_owned));
            match imported.iter().find(|import| import.last() == path.first()) {
                Some(import) => paths.push([import, &path[1..]].concat()),
                None => paths.extend(from_root(&path, own, files)),
            }
        }
        paths
    }

    /// `a::{self, b::c}` gives `a` and `a::b::c`.
    fn flatten(&self, tree: &str) -> Vec<Module> {
        let (mut paths, mut path, mut prefix_lengths) = (Vec::new(), Module::new(), Vec::new());
        let mut has_name = false;
        for token in self.token.find_iter(tree).map(|token| token.as_str()).chain([","]) {
            match token {
                "{" => prefix_lengths.push(path.len()),
                "," | "}" => {
                    if std::mem::take(&mut has_name) {
                        paths.push(path.clone());
                    }
                    path.truncate(prefix_lengths.last().copied().unwrap_or(0));
                    if token == "}" {
                        prefix_lengths.pop();
                    }
                }
                name => {
                    has_name = true;
                    if name != "self" && !name.starts_with("as ") {
                        path.push(name.to_owned());
                    }
                }
            }
        }
        paths
    }
}

/// `None` for a path into another crate.
fn from_root(path: &[String], own: &Module, files: &BTreeMap<Module, String>) -> Option<Module> {
    let steps_up = path.iter().take_while(|name| *name == "super").count();
    match path.first()?.as_str() {
        "crate" => Some(path[1..].to_vec()),
        "super" => Some([&own[..own.len() - steps_up], &path[steps_up..]].concat()),
        _ => files.contains_key(&[own, &path[..1]].concat()).then(|| [own, path].concat()),
    }
}
