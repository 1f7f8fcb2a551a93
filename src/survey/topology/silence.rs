//! Finds the nodes that did not answer, and the ports that face them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::build::Built;
use super::defects::{Silence, Silent};
use super::graph::{NodeId, PortId, PortState, Topology};
use super::merge::Merged;
use super::row::KeptLine;
use super::scan_errors::FailedQuery;
use super::view::Peer;

/// A route is tried from each node that ran a scan. With more of them, a fit would be chance.
const MAX_ORIGINS: usize = 16;

pub fn silences(merged: &Merged, built: &Built, failed_queries: &[FailedQuery]) -> Vec<Silence> {
    let mut found = BTreeMap::new();
    let mut note = |who: Silent, line: &KeptLine, is_confirmed: bool| {
        found.entry(who.clone()).or_insert_with(|| Silence { who, is_confirmed, record: line.shows(()) });
    };
    let mut origins: HashMap<Option<&str>, BTreeSet<NodeId>> = HashMap::new();
    for (scan, origin) in &merged.scans {
        let Some(node) = origin.and_then(|guid| built.topology.node_with_guid(guid)) else { continue };
        origins.entry(Some(&scan.first_line.file.name)).or_default().insert(node);
        origins.entry(None).or_default().insert(node);
    }
    for query in failed_queries {
        // stderr may have been saved with its scan, or in a file of its own.
        let origins = origins.get(&Some(query.line.file.name.as_str())).or(origins.get(&None));
        if let Some(who) = who_is_silent(&built.topology, origins.unwrap_or(&BTreeSet::new()), query) {
            note(who, &query.line, true);
        }
    }
    for (&identity, node) in &merged.view.nodes {
        if let Some(row) = node.unanswered {
            note(Silent::Node(built.ids[&identity]), &row.line, true);
        }
        for (&number, port) in node.ports.iter().filter(|(_, port)| port.peer == Peer::Silent) {
            note(Silent::PeerOf(built.port((identity, number))), &port.row.line, false);
        }
    }
    found.into_values().collect()
}

/// `None` if the node answered another time.
fn who_is_silent(topology: &Topology, origins: &BTreeSet<NodeId>, query: &FailedQuery) -> Option<Silent> {
    let (mut suspects, mut has_answered) = (BTreeSet::new(), false);
    let can_follow = origins.len() <= MAX_ORIGINS && !query.starts_elsewhere;
    for exit in origins.iter().take_while(|_| can_follow).filter_map(|&node| last_exit(topology, node, &query.route)) {
        let state = topology.port(exit).and_then(|port| port.state);
        match (topology.peer(exit), query.is_of_known_node) {
            (Some(peer), true) => suspects.extend([Silent::Node(peer.node)]),
            (Some(_), false) => has_answered = true,
            (None, false) if !matches!(state, Some(PortState::Polling | PortState::Disabled)) => {
                suspects.insert(Silent::PeerOf(exit));
            }
            (None, _) => {}
        }
    }
    match suspects.len() {
        0 if has_answered => None,
        1 => suspects.pop_first(),
        _ => Some(Silent::Route(query.route.clone())),
    }
}

/// The port by which a directed route leaves the last node but one.
fn last_exit(topology: &Topology, origin: NodeId, route: &str) -> Option<PortId> {
    let mut exit = None;
    for number in route.strip_prefix("0,")?.split(',') {
        let node = match exit {
            None => origin,
            Some(exit) => Some(topology.peer(exit)?.node).filter(|&node| topology.is_switch(node))?,
        };
        let ports = 1..=topology[node].port_count.unwrap_or(u8::MAX);
        exit = Some(PortId { node, number: number.parse().ok().filter(|number| ports.contains(number))? });
    }
    exit
}
