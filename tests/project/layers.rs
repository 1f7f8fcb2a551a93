//! Imports flow one way.

use std::fs;
use std::path::Path;

use regex::Regex;

/// Each may use only those before it.
const LAYERS: [&str; 14] = [
    "text",
    "error",
    "user_file",
    "probe",
    "source",
    "facts",
    "engine",
    "rule_test",
    "report",
    "compare",
    "config",
    "server",
    "cli",
    "fuzzing",
];

/// The top modules that a file names outside its comments and tests. It lies `depth` modules below the crate's root.
fn imports(source: &str, depth: usize) -> Vec<String> {
    let regex = |pattern: &str| Regex::new(pattern).unwrap();
    let code = regex(r"(?m)^\s*//.*|^#\[cfg\(test\)\]\nmod \w+ \{\n(?s:.*?)^\}").replace_all(source, "");
    let mut names = Vec::new();
    for root in regex(&format!(r"\b(crate::|(super::){{{depth}}})")).find_iter(&code) {
        let (mut nesting, mut is_first) = (0, true);
        for token in regex(r"\w+|[{},]").find_iter(&code[root.end()..]).map(|token| token.as_str()) {
            match token {
                "{" => nesting += 1,
                "}" => nesting -= 1,
                "," => is_first = nesting == 1,
                name if std::mem::take(&mut is_first) => names.push(name.to_owned()),
                _ => {}
            }
            if nesting == 0 {
                break;
            }
        }
    }
    names
}

fn rank(module: &str) -> usize {
    LAYERS.iter().position(|layer| *layer == module).unwrap_or_else(|| panic!("{module} has no place in LAYERS"))
}

/// `modules` lead from src/ to `folder`.
fn offences(folder: &Path, modules: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        if name.ends_with("tests") || modules.is_empty() && ["bin", "lib", "main"].contains(&name) {
            continue;
        }
        let modules = if name == "mod" { modules.to_vec() } else { [modules, &[name]].concat() };
        if path.is_dir() {
            found.extend(offences(&path, &modules));
        } else if path.extension().is_some_and(|suffix| suffix == "rs") {
            let (own, used) = (rank(modules[0]), imports(&fs::read_to_string(&path).unwrap(), modules.len()));
            found.extend(
                used.iter().filter(|used| rank(used) > own).map(|used| format!("{} uses {used}", path.display())),
            );
        }
    }
    found
}

#[test]
fn no_layer_uses_one_above_it() {
    assert_eq!(offences(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]), [""; 0]);
}

#[test]
fn an_import_against_the_flow_is_found_in_any_form() {
    let folder = tempfile::tempdir().unwrap();
    let source = "use crate::{text::{a, b}, report};\nuse super::super::cli::c;\nuse super::d;\n// crate::server\n\
                  #[cfg(test)]\nmod tests {\n    use crate::config;\n}\nfn e() { crate::engine::f(g, h) }\n";
    fs::write(folder.path().join("node.rs"), source).unwrap();
    let found = offences(folder.path(), &["facts"]);
    assert_eq!(Vec::from_iter(found.iter().filter_map(|line| line.rsplit(' ').next())), ["report", "cli", "engine"]);
}
