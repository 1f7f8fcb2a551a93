//! Names for a finding that covers several ports.

use crate::fact::Fact;
use crate::text::listed;

/// The subject of a finding that belongs to no one node.
pub const WHOLE_FABRIC: &str = "fabric";
const MAX_NAMED: usize = 4;
const MAX_CITED: usize = 8;

/// "a, b and c", and for many, the first few "and 12 more".
pub fn first_few(names: impl ExactSizeIterator<Item = String>) -> String {
    let others = names.len().saturating_sub(MAX_NAMED);
    let more = (others > 0).then(|| format!("{others} more"));
    listed(&Vec::from_iter(names.take(MAX_NAMED).chain(more)))
}

/// How many records there are, citing the first few.
pub fn count_of<'a>(records: impl ExactSizeIterator<Item = &'a Fact<()>>) -> Fact<usize> {
    let count = Fact::known(records.len());
    records.take(MAX_CITED).fold(count, Fact::because)
}
