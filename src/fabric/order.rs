//! Orders a fabric's findings, so that the first is the one to start with.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use super::facts::FabricFacts;
use super::places::{Place, Places, subjects_of};
use crate::engine::{Finding, has_tag};
use crate::survey::topology::{NodeId, NodeKind, Topology};

/// The tag of the rules that judge the input, and not the fabric.
pub const SCAN: &str = "scan";

/// Causes come before their effects: a missing cable changes the routes, and they crowd the storage traffic.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Server,
    /// A switch that has a server, or its link to another switch.
    ServersSwitch,
    /// Any other switch or link between switches, several adapters, or the whole fabric.
    Shared,
    Routing,
    Storage,
    OneClient,
    Scan,
}

const RANKS_BY_TAG: [(&str, Rank); 3] = [("routing", Rank::Routing), ("storage", Rank::Storage), (SCAN, Rank::Scan)];

/// By severity, then those on the traced path, then by rank.
pub fn sort(findings: &mut [Finding], topology: &Topology, facts: &FabricFacts, servers: &BTreeSet<NodeId>) {
    let hops = facts.routing.path.items.iter().flat_map(|direction| &direction.hop);
    let on_path: HashSet<String> = hops.flat_map(subjects_of).collect();
    let switches = servers.iter().flat_map(|&server| topology.neighbours(server)).map(|next| next.peer.node).collect();
    let ranker = Ranker { topology, places: Places::of(topology), servers, servers_switches: switches };
    findings.sort_by_cached_key(|finding| {
        let is_on_path = finding.subjects.iter().any(|subject| on_path.contains(subject));
        (Reverse(finding.severity), Reverse(is_on_path), ranker.rank(finding))
    });
}

struct Ranker<'a> {
    topology: &'a Topology,
    places: Places<'a>,
    servers: &'a BTreeSet<NodeId>,
    servers_switches: BTreeSet<NodeId>,
}

impl Ranker<'_> {
    fn rank(&self, finding: &Finding) -> Rank {
        if let Some((_, rank)) = RANKS_BY_TAG.iter().find(|(tag, _)| has_tag(&finding.tags, tag)) {
            return *rank;
        }
        let nodes = self.nodes(finding);
        match nodes.iter().filter(|&&node| self.topology[node].kind == NodeKind::Adapter).count() {
            _ if !nodes.is_disjoint(self.servers) => Rank::Server,
            0 if !nodes.is_disjoint(&self.servers_switches) => Rank::ServersSwitch,
            1 => Rank::OneClient,
            _ => Rank::Shared,
        }
    }

    /// Of a link, both ends.
    fn nodes(&self, finding: &Finding) -> BTreeSet<NodeId> {
        let mut nodes = BTreeSet::new();
        for subject in &finding.subjects {
            match self.places.find(subject) {
                Place::Port(port) => nodes.extend([port.node, self.topology.peer(port).unwrap_or(port).node]),
                Place::Nodes(named) => nodes.extend(named),
            }
        }
        nodes
    }
}
