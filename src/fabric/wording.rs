//! Names and evidence for a finding that covers several things.

use crate::fact::Fact;
use crate::text::listed;

/// The subject of a finding that belongs to no one node.
pub const WHOLE_FABRIC: &str = "fabric";
pub const MAX_NAMED: usize = 5;
const MAX_CITED: usize = 8;

/// As in `a, b, c, d, e and 9 more`.
pub fn first_few(names: impl ExactSizeIterator<Item = impl Into<String>>) -> String {
    let count = names.len();
    first_few_of(count, names)
}

/// For a caller that has kept only the first of `count` names.
pub fn first_few_of(count: usize, names: impl Iterator<Item = impl Into<String>>) -> String {
    let mut shown: Vec<String> = names.take(MAX_NAMED).map(Into::into).collect();
    if count > shown.len() {
        shown.push(format!("{} more", count - shown.len()));
    }
    listed(&shown)
}

/// How many records there are, citing the first few.
pub fn count_of<'a>(records: impl ExactSizeIterator<Item = &'a Fact<()>>) -> Fact<usize> {
    let count = Fact::known(records.len());
    records.take(MAX_CITED).fold(count, Fact::because)
}
