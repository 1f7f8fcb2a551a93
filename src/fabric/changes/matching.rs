//! Which node of the present each node of the baseline has become. LIDs play no part, since they change.

use std::collections::{BTreeSet, HashMap};

use crate::fabric::baseline::by_guid;
use crate::fabric::shape::commonest;
use crate::survey::topology::{Node, NodeId, NodeKind, PortId, Topology};

pub struct Matching<'a> {
    pub earlier: &'a Topology,
    pub present: &'a Topology,
    /// For each node of the baseline.
    successors: Vec<Option<NodeId>>,
    /// For each present node.
    is_matched: Vec<bool>,
    /// Earlier and present nodes with other GUIDs, of which one took the other's place.
    pub replaced: Vec<(NodeId, NodeId)>,
    /// The subnets of each side that the other has a part of. A scan sees only one subnet.
    earlier_subnets: BTreeSet<usize>,
    present_subnets: BTreeSet<usize>,
}

fn has_guid(node: &Node) -> bool {
    node.guid.is_some() || node.ports.values().any(|port| port.guid.is_some())
}

fn subnets(node: &Node) -> impl Iterator<Item = usize> {
    node.ports.values().map(|port| port.subnet)
}

impl<'a> Matching<'a> {
    pub fn of(earlier: &'a Topology, present: &'a Topology) -> Self {
        let mut matching = Self {
            earlier,
            present,
            successors: earlier.nodes.iter().map(|node| by_guid(node, present)).collect(),
            is_matched: present.nodes.iter().map(|node| by_guid(node, earlier).is_some()).collect(),
            replaced: Vec::new(),
            earlier_subnets: BTreeSet::new(),
            present_subnets: BTreeSet::new(),
        };
        matching.match_by_description();
        for kind in [NodeKind::Switch, NodeKind::Adapter, NodeKind::Router] {
            earlier.ids_of(kind).for_each(|node| matching.match_by_place(node));
        }
        for switch in earlier.ids_of(NodeKind::Switch) {
            if let Some(successor) = matching.node(switch) {
                matching.earlier_subnets.extend(subnets(&earlier[switch]));
                matching.present_subnets.extend(subnets(&present[successor]));
            }
        }
        matching
    }

    /// A new card in a host keeps its description, wherever it is plugged in.
    fn match_by_description(&mut self) {
        let (earlier, present) = (self.earlier, self.present);
        let new = present.ids_of(NodeKind::Adapter).filter(|&node| self.is_new(node) && present[node].host.is_some());
        let mut new: HashMap<&str, NodeId> = new.map(|node| (present[node].name.as_str(), node)).collect();
        for node in earlier.ids_of(NodeKind::Adapter) {
            if self.node(node).is_none()
                && let Some(successor) = new.remove(earlier[node].name.as_str())
            {
                self.join(node, successor);
            }
        }
    }

    /// A new node that has most of a gone node's cables has replaced it, unless it names another host.
    fn match_by_place(&mut self, node: NodeId) {
        if self.node(node).is_some() {
            return;
        }
        let old = &self.earlier[node];
        let now_there = |peer: PortId| Some(self.present.peer(self.port(peer)?)?.node);
        let takers = Vec::from_iter(self.earlier.neighbours(node).filter_map(|link| now_there(link.peer)));
        let Some(taker) = commonest(takers.iter().copied()) else { return };
        let new = &self.present[taker];
        let has_most = takers.iter().filter(|&&other| other == taker).count() * 2 > takers.len();
        let is_same_host = old.host.is_none() || new.host.is_none() || old.host == new.host;
        if has_most && is_same_host && new.kind == old.kind && self.is_new(taker) {
            self.join(node, taker);
        }
    }

    fn join(&mut self, old: NodeId, new: NodeId) {
        self.successors[old.0] = Some(new);
        self.is_matched[new.0] = true;
        if has_guid(&self.earlier[old]) && has_guid(&self.present[new]) {
            self.replaced.push((old, new));
        }
    }

    pub fn node(&self, earlier: NodeId) -> Option<NodeId> {
        self.successors[earlier.0]
    }

    /// By its own GUID first, since some forms show each port of an adapter as a node.
    pub fn port(&self, earlier: PortId) -> Option<PortId> {
        let by_own_guid = self.earlier.port(earlier).and_then(|port| self.present.port_with_guid(port.guid?));
        by_own_guid.or_else(|| Some(PortId { node: self.node(earlier.node)?, number: earlier.number }))
    }

    pub fn is_new(&self, present: NodeId) -> bool {
        !self.is_matched[present.0]
    }

    pub fn is_in_present_scan(&self, earlier: PortId) -> bool {
        self.earlier.port(earlier).is_some_and(|port| self.earlier_subnets.contains(&port.subnet))
    }

    pub fn is_in_earlier_scan(&self, present: PortId) -> bool {
        self.present.port(present).is_some_and(|port| self.present_subnets.contains(&port.subnet))
    }

    /// Whether the present scan shows that this earlier port's link is no longer there.
    pub fn shows_absence(&self, earlier: PortId) -> bool {
        let Some(now) = self.port(earlier) else { return false };
        match self.present.port(now) {
            Some(port) => !port.faces_silent_peer,
            None => self.present[now.node].record.get().is_some(),
        }
    }
}
