//! Puts hops and long lists into sentences.

use crate::survey::routes::Hop;
use crate::survey::topology::Topology;
use crate::text::listed;

pub const MAX_NAMED: usize = 6;

/// As in `leaf1 port 7 to spine1 port 1`.
pub fn hop_label(hop: Hop, topology: &Topology) -> String {
    format!("{} to {}", topology.port_label(hop.from), topology.port_label(hop.to))
}

/// Names the first of `count` things, as in `a, b, c, d, e, f and 9 more`.
pub fn some_of(names: impl IntoIterator<Item = impl Into<String>>, count: usize) -> String {
    let mut shown: Vec<String> = names.into_iter().take(MAX_NAMED).map(Into::into).collect();
    if count > shown.len() {
        shown.push(format!("{} more", count - shown.len()));
    }
    listed(&shown)
}
