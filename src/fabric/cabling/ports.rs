//! The very ports that lack a cable, where the way that the others are cabled shows them.

use std::collections::BTreeMap;

use crate::fabric::context::Context;
use crate::fabric::shape::{Shortfall, commonest, unlinked_ports};
use crate::survey::topology::{NodeId, PortId, Topology};
use crate::text::ranges;

/// The ports of `near`, one of the pair's two switches. It is empty if they cannot be told.
pub fn lacking(context: &Context, pair: &Shortfall, near: NodeId) -> Vec<u8> {
    let Context { topology, shape, .. } = context;
    if topology[near].record.get().is_none() {
        return Vec::new();
    }
    let far = if near == pair.lower { pair.upper } else { pair.lower };
    let mut ports_to_far: BTreeMap<NodeId, Vec<u8>> = BTreeMap::new();
    for link in topology.neighbours(far).filter(|link| shape.level(link.peer.node) == shape.level(near)) {
        ports_to_far.entry(link.peer.node).or_default().push(link.peer.number);
    }
    ports_to_far.values_mut().for_each(|ports| ports.sort_unstable());
    let own = ports_to_far.remove(&near).unwrap_or_default();
    let unlinked = unlinked_ports(&topology[near]);

    let sound = Vec::from_iter(ports_to_far.values().filter(|ports| ports.len() == pair.usual));
    let pattern = commonest(sound.iter().copied())
        .filter(|pattern| sound.iter().filter(|ports| *ports == pattern).count() * 2 > sound.len())
        .filter(|pattern| own.iter().all(|port| pattern.contains(port)));
    let as_on_twins = |port: &u8| pattern.is_some_and(|pattern| pattern.contains(port));
    let among_its_own = |port: &u8| own.first().is_some_and(|first| first < port) && own.last() > Some(port);
    let clues: [&dyn Fn(&u8) -> bool; 3] = [&as_on_twins, &among_its_own, &|_| true];
    let suggested = clues.map(|clue| Vec::from_iter(unlinked.iter().copied().filter(clue)));
    suggested.into_iter().find(|ports| ports.len() == pair.missing()).unwrap_or_default()
}

/// As in `port 7` or `ports 7-9,12`.
pub fn numbered(ports: &[u8]) -> String {
    let numbers = Vec::from_iter(ports.iter().copied().map(u64::from));
    format!("port{} {}", if ports.len() == 1 { "" } else { "s" }, ranges(&numbers))
}

/// As in `leaf4 ports 7-8`, or only the name if there are no ports.
pub fn label(topology: &Topology, node: NodeId, ports: &[u8]) -> String {
    match ports {
        [] => topology[node].name.clone(),
        &[number] => topology.port_label(PortId { node, number }),
        _ => format!("{} {}", topology[node].name, numbered(ports)),
    }
}
