//! The pairs of switches that have fewer cables than their twins.

use std::collections::BTreeMap;

use super::norm::{Norm, commonest};
use crate::survey::topology::{Neighbour, Node, NodeId, NodeKind, Topology};

#[derive(Clone, Copy, Debug)]
pub struct Shortfall {
    pub lower: NodeId,
    pub upper: NodeId,
    pub present: usize,
    pub usual: usize,
    /// The lower switch lacks the cables, but they may belong to another upper switch.
    pub is_guess: bool,
}

impl Shortfall {
    pub fn missing(&self) -> usize {
        self.usual - self.present
    }
}

/// The ports of a switch at which nothing is linked.
pub fn unlinked_ports(switch: &Node) -> Vec<u8> {
    let count = switch.port_count.or(switch.ports.keys().next_back().copied()).unwrap_or_default();
    let is_unlinked =
        |number: &u8| switch.ports.get(number).is_none_or(|it| it.link.is_none() && !it.faces_silent_peer);
    (1..=count).filter(is_unlinked).collect()
}

/// What is left of a name without its numbers, which the members of a series share.
pub fn name_stem(name: &str) -> String {
    name.chars().filter(|c| !c.is_ascii_digit()).flat_map(char::to_lowercase).collect()
}

/// `uplinks` and `levels` have an entry for every node.
pub fn all(topology: &Topology, uplinks: &[Vec<Neighbour>], levels: &[u8], groups: &[Vec<NodeId>]) -> Vec<Shortfall> {
    let mut rows: BTreeMap<u8, Vec<Vec<usize>>> = BTreeMap::new();
    for switch in groups.iter().flatten() {
        let mut cables: BTreeMap<NodeId, usize> = BTreeMap::new();
        uplinks[switch.0].iter().for_each(|uplink| *cables.entry(uplink.peer.node).or_default() += 1);
        rows.entry(levels[switch.0]).or_default().push(cables.into_values().collect());
    }
    let mut shortfalls = Vec::new();
    for (level, rows) in rows {
        let usual_row = commonest(rows).unwrap_or_default();
        for twins in groups.iter().filter(|twins| levels[twins[0].0] == level) {
            shortfalls.extend(among(topology, uplinks, twins, &usual_row));
        }
    }
    shortfalls.sort_by_key(|pair| (pair.lower, pair.upper));
    shortfalls
}

/// `usual_row` is how most switches of this level are cabled, in any pod.
fn among(topology: &Topology, uplinks: &[Vec<Neighbour>], twins: &[NodeId], usual_row: &[usize]) -> Vec<Shortfall> {
    let was_read = |switch: &NodeId| topology[*switch].record.get().is_some() || has_silent_port(&topology[*switch]);
    let twins = Vec::from_iter(twins.iter().copied().filter(was_read));
    let mut cables: BTreeMap<NodeId, Vec<usize>> = BTreeMap::new();
    for (index, twin) in twins.iter().enumerate() {
        for uplink in &uplinks[twin.0] {
            cables.entry(uplink.peer.node).or_insert_with(|| vec![0; twins.len()])[index] += 1;
        }
    }
    let uppers = shared_uppers(topology, &twins, &cables);
    // It takes sound pairs to show that another is not. And a switch that a cut scan lacks may be no upper one.
    if twins.len() < 2 || twins.len() * uppers.len() < 3 || !uppers.iter().all(was_read) {
        return Vec::new();
    }
    let row = |index: usize| Vec::from_iter(uppers.iter().map(|upper| cables[upper][index]));
    let mut rows = Vec::from_iter((0..twins.len()).map(row));
    // In a small pod every twin may lack a cable, so one from elsewhere joins them.
    let is_even = usual_row.iter().all(|cables| *cables == usual_row[0]);
    if is_even && usual_row.len() == uppers.len() && rows.iter().all(|row| row.iter().max() == usual_row.first()) {
        rows.push(usual_row.to_vec());
    }
    let norm = Norm::of(&rows);
    let mut shortfalls = Vec::new();
    for (&lower, row) in twins.iter().zip(&rows) {
        let elsewhere = uplinks[lower.0].len() - row.iter().sum::<usize>();
        let Some(expected) = norm.expected(row, elsewhere) else { continue };
        let mut own = Vec::new();
        for ((&upper, &present), usual) in uppers.iter().zip(row).zip(expected.per_upper) {
            let pair = Shortfall { lower, upper, present, usual, is_guess: expected.is_guess };
            if present < usual && could_take_cable(topology, &pair) {
                own.push(pair);
            }
        }
        // A switch that has no room for the cables was not meant to have them.
        if own.iter().map(Shortfall::missing).sum::<usize>() <= unlinked_ports(&topology[lower]).len() {
            shortfalls.extend(own);
        }
    }
    shortfalls
}

/// Leaves out a switch that merely hangs from one or two of the twins.
fn shared_uppers(topology: &Topology, twins: &[NodeId], cables: &BTreeMap<NodeId, Vec<usize>>) -> Vec<NodeId> {
    let reach = |upper: &NodeId| cables[upper].iter().filter(|&&cables| cables > 0).count();
    let stem = |switch: &NodeId| name_stem(&topology[*switch].description);
    let has_hosts =
        |upper: &NodeId| topology.neighbours(*upper).any(|it| topology[it.peer.node].kind == NodeKind::Adapter);
    let spine_stem = commonest(cables.keys().filter(|upper| reach(upper) * 2 > twins.len()).map(stem));
    let spine_stem = spine_stem.filter(|spine| twins.first().is_some_and(|twin| stem(twin) != *spine));
    let is_shared = |upper: &NodeId| {
        reach(upper) * 2 > twins.len()
            || spine_stem == Some(stem(upper))
            || !has_hosts(upper) && (reach(upper) > 1 || twins.len() == 2)
    };
    cables.keys().copied().filter(is_shared).collect()
}

fn has_silent_port(switch: &Node) -> bool {
    switch.ports.values().any(|port| port.faces_silent_peer)
}

/// It cannot if the upper switch is full. Nor is it missing for sure unless all links of one of the two are known.
fn could_take_cable(topology: &Topology, pair: &Shortfall) -> bool {
    let (lower, upper) = (&topology[pair.lower], &topology[pair.upper]);
    let is_full = upper.port_count.is_some() && unlinked_ports(upper).is_empty();
    !is_full && (lower.record.get().is_some() || upper.record.get().is_some())
}
