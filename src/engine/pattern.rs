//! The regular expressions that rules write. In them `\d`, `\w`, `\s` and `\b` know only ASCII.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use regex::{Regex, RegexBuilder};

use crate::text::with_ascii_classes;

const MAX_COMPILED_BYTES: usize = 4 << 20;
/// A rule may build its patterns from facts, and so have any number of them.
const MAX_KEPT_PATTERNS: usize = 64;

/// An error is a message for the rule's author.
pub fn compile(written: &str) -> Result<Regex, String> {
    compile_within(written, MAX_COMPILED_BYTES)
}

pub fn compile_within(written: &str, max_compiled_bytes: usize) -> Result<Regex, String> {
    let compiled = RegexBuilder::new(&with_ascii_classes(written)?).size_limit(max_compiled_bytes).build();
    compiled.map_err(|error| format!("bad pattern: {}", error.to_string().lines().last().unwrap_or_default()))
}

/// Compiles each pattern once, however many items it is tried on.
#[derive(Default)]
pub struct Patterns(Mutex<HashMap<String, Result<Regex, String>>>);

impl Patterns {
    pub fn is_match(&self, written: &str, text: &str) -> Result<bool, String> {
        let mut compiled = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if compiled.len() > MAX_KEPT_PATTERNS {
            compiled.clear();
        }
        let regex = compiled.entry(written.to_owned()).or_insert_with(|| compile(written));
        regex.as_ref().map(|regex| regex.is_match(text)).map_err(String::clone)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_and_word_boundaries_are_ascii_but_a_dot_is_any_character() {
        for (written, matching, other) in [
            (r"^\d+$", "42", "٤٢"),
            (r"^[\w.]+$", "ib0.8001", "é"),
            (r"^[^\d\s]$", "\u{a0}", " "),
            (r"^\W\D\S$", "é٤\u{a0}", "a1 "),
            (r"\bib\b", "éibé", "aib"),
            (r"\b{start}ib\>", "éibé", "ibx"),
            (r"^.$", "é", "ab"),
            (r"^\\d$", r"\d", "1"),
        ] {
            let regex = compile(written).unwrap();
            assert!(regex.is_match(matching) && !regex.is_match(other), "{written}");
        }
    }

    #[test]
    fn a_long_repetition_of_a_class_compiles() {
        for written in [r"\w{1,1000}", r".{1000}", r"(?i)[^\s]{1,2000}"] {
            assert!(compile(written).is_ok(), "{written}");
        }
    }
}
