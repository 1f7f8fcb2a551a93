//! Finds what a finding's subject names in the topology.

use std::collections::HashMap;

use super::routing::HopFacts;
use crate::survey::topology::{NodeId, PortId, Topology};
use crate::text::nodeset;

pub enum Place {
    Port(PortId),
    /// A node, or the adapters of some hosts. There are none for the whole fabric, and for what is absent.
    Nodes(Vec<NodeId>),
}

pub struct Places<'a> {
    topology: &'a Topology,
    nodes: HashMap<&'a str, NodeId>,
}

impl<'a> Places<'a> {
    pub fn of(topology: &'a Topology) -> Self {
        let nodes = topology.nodes.iter().enumerate().map(|(index, node)| (node.name.as_str(), NodeId(index)));
        Self { topology, nodes: nodes.collect() }
    }

    pub fn node(&self, name: &str) -> Option<NodeId> {
        self.nodes.get(name).copied()
    }

    pub fn find(&self, subject: &str) -> Place {
        if let Some(node) = self.node(subject) {
            return Place::Nodes(vec![node]);
        }
        if let Some(port) = self.port(subject) {
            return Place::Port(port);
        }
        let hosts = nodeset::expand(subject).unwrap_or_else(|_| vec![subject.into()]);
        Place::Nodes(hosts.iter().flat_map(|host| self.topology.adapters_of(host)).copied().collect())
    }

    pub fn port(&self, subject: &str) -> Option<PortId> {
        let (name, number) = subject.rsplit_once('/')?;
        Some(PortId { node: self.node(name)?, number: number.parse().ok()? })
    }
}

/// A finding on a hop's link has one of these as its subject.
pub fn subjects_of(hop: &HopFacts) -> [String; 2] {
    [&hop.from, &hop.to].map(|end| format!("{}/{}", end.node, end.port))
}
