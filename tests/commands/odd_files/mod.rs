//! Files as people save them, and files that are meant to do harm (docs/limits.md).

mod archives;
mod limits;
mod pipes;
mod saved;

use std::process::Command;

use crate::common::{BINARY, Output, Tree};

const RULE: &str = "id: site-a\nseverity: warning\ntags: site\n";

/// The caps are far above what any of these needs, and far below what it would take without its limit.
fn capped(arguments: &[&str]) -> Output {
    let script = r#"ulimit -v 600000 && exec timeout 120 "$@""#;
    Output::of(Command::new("sh").args(["-c", script, "sh", BINARY]).args(arguments))
}

fn check(tree: &Tree, arguments: &[&str]) -> Output {
    capped(&[&["check", "--root", tree.root.to_str().unwrap()], arguments].concat())
}

fn check_with_rule(tree: &Tree, rule: impl AsRef<[u8]>) -> Output {
    tree.write_beside("rules/a.yaml", rule);
    check(tree, &["--rules", &tree.beside("rules"), "--tag", "site", "--format", "json"])
}
