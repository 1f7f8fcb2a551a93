//! A rule's text with placeholders for facts, for the manual and `advisor explain`.

use minijinja::machinery::ast::Stmt;
use minijinja::machinery::parse;

use super::syntax::last_word;

/// `{{ ipoib.mtu }}` becomes `<mtu>`, and text that depends on a condition stands in brackets.
pub fn with_placeholders(template: &str) -> String {
    parse(template, "", Default::default()).map_or_else(|_| template.to_owned(), |parsed| words(&statements(&[parsed])))
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn statements(all: &[Stmt]) -> String {
    let one = |statement: &Stmt| match statement {
        Stmt::Template(template) => statements(&template.children),
        Stmt::EmitRaw(text) => text.raw.to_owned(),
        Stmt::EmitExpr(emit) => {
            format!("<{}>", Some(last_word(&emit.expr)).filter(|word| !word.is_empty()).unwrap_or("value"))
        }
        Stmt::ForLoop(each) => format!("[{}]...", words(&statements(&each.body))),
        Stmt::IfCond(branch) => {
            let branches = [&branch.true_body, &branch.false_body].map(|body| words(&statements(body)));
            format!(" [{}]", branches.iter().filter(|text| !text.is_empty()).cloned().collect::<Vec<_>>().join(" | "))
        }
        _ => String::new(),
    };
    all.iter().map(one).collect()
}
