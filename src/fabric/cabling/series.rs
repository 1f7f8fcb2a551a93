//! Names that differ in one number, as spine1, spine2 and spine4 do.

use std::collections::BTreeSet;

pub struct Series {
    before: String,
    after: String,
    digits: usize,
    pub numbers: BTreeSet<u32>,
}

/// Runs of digits, and the runs between them.
fn pieces(name: &str) -> Vec<String> {
    let characters = Vec::from_iter(name.chars());
    characters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_iter).collect()
}

impl Series {
    /// Of a single name, the number at its end counts.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let names = Vec::from_iter(names.into_iter().map(pieces));
        let first = names.first().filter(|first| names.iter().all(|name| name.len() == first.len()))?;
        let varying = Vec::from_iter((0..first.len()).filter(|&at| names.iter().any(|name| name[at] != first[at])));
        let at = match varying[..] {
            [at] => at,
            [] if names.len() == 1 => first.len().checked_sub(1)?,
            _ => return None,
        };
        Some(Self {
            before: first[..at].concat(),
            after: first[at + 1..].concat(),
            digits: names.iter().map(|name| name[at].len()).min()?,
            numbers: names.iter().map(|name| name[at].parse().ok()).collect::<Option<_>>()?,
        })
    }

    pub fn name(&self, number: u32) -> String {
        format!("{}{number:0digits$}{}", self.before, self.after, digits = self.digits)
    }
}
