//! Puts long lists into sentences.

use crate::text::listed;

pub const MAX_NAMED: usize = 6;

/// Names the first of `count` things, as in `a, b, c, d, e, f and 9 more`.
pub fn some_of(names: impl IntoIterator<Item = impl Into<String>>, count: usize) -> String {
    let mut shown: Vec<String> = names.into_iter().take(MAX_NAMED).map(Into::into).collect();
    if count > shown.len() {
        shown.push(format!("{} more", count - shown.len()));
    }
    listed(&shown)
}
