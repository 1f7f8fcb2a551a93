//! Takes the parts of a regular expression's match, and the numbers in them.

use regex::Captures;

/// A group that took no part in the match is empty.
pub fn group<'t>(captures: &Captures<'t>, index: usize) -> &'t str {
    captures.get(index).map_or("", |found| found.as_str())
}

pub fn named<'t>(captures: &Captures<'t>, name: &str) -> &'t str {
    captures.name(name).map_or("", |found| found.as_str())
}

pub fn start(captures: &Captures) -> usize {
    captures.get(0).map_or(0, |whole| whole.start())
}

/// Digits with at most one point. A comma is neither a decimal mark nor a separator that we could be sure of.
pub fn number(text: &str) -> Option<f64> {
    text.parse()
        .ok()
        .filter(|value: &f64| *value < 1e30 && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'))
}
