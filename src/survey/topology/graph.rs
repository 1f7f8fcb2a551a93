//! The nodes of a fabric, and the links between their ports.

use std::collections::HashMap;
use std::ops::Index;

use litemap::LiteMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::fact::{Fact, Gap};
use crate::survey::guid::Guid;
use crate::survey::rate::LinkRate;

/// An index into `Topology::nodes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub usize);

/// An index into `Topology::links`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LinkId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PortId {
    pub node: NodeId,
    /// Port 0 of a switch is the switch itself, and has its LID.
    pub number: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum NodeKind {
    Switch,
    Adapter,
    Router,
    // SHARP's adapter, inside a switch.
    AggregationNode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PortState {
    Polling,
    Disabled,
    Initialize,
    Armed,
    Active,
}

#[derive(Debug)]
pub struct Node {
    pub kind: NodeKind,
    /// No other node has it. It is the description, with the GUID where that does not tell nodes apart.
    pub name: String,
    /// As the node gives it.
    pub description: String,
    /// The host that an adapter's description names. The factory's text and `localhost` name none.
    pub host: Option<String>,
    /// Some forms give only an adapter's port GUID.
    pub guid: Option<Guid>,
    /// The chips of a director share it.
    pub system_guid: Option<Guid>,
    pub device_id: Option<u16>,
    pub port_count: Option<u8>,
    /// Those that any file shows, with a link or not.
    pub ports: LiteMap<u8, Port>,
    /// Cites the node's own record. It is unknown if the node may have links that no file shows.
    pub record: Fact<()>,
    /// A cut or filtered file names it at the far end of a link, and has no record of it.
    pub is_only_named: bool,
}

#[derive(Debug)]
pub struct Port {
    /// A switch has one only on port 0.
    pub guid: Option<Guid>,
    /// `None` if unassigned. A switch has one only on port 0.
    pub lid: Option<u16>,
    /// The port answers to 2^lmc LIDs.
    pub lmc: u8,
    /// Ports that reach each other have the same number. LIDs are unique only within one subnet.
    pub subnet: usize,
    /// `None` in the forms that do not show it.
    pub state: Option<PortState>,
    /// The number on a chassis's panel.
    pub panel_number: Option<u16>,
    pub link: Option<LinkId>,
    /// It has a link, but what is at the other end does not answer.
    pub faces_silent_peer: bool,
    /// Cites the port's line.
    pub record: Fact<()>,
}

#[derive(Debug)]
pub struct Link {
    /// A switch comes before an adapter.
    pub ends: [PortId; 2],
    pub rate: Fact<LinkRate>,
    /// What iblinkinfo says that both ends support, where that is more.
    pub could_be: Option<Fact<LinkRate>>,
}

/// Its order does not depend on that of the files or their lines: nodes are sorted by kind and name, and links by their ends.
#[derive(Debug, Default)]
pub struct Topology {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    /// Why there may be more nodes or links: no topology was given, it is cut short, or a node did not answer.
    pub gap: Option<Gap>,
    by_guid: HashMap<Guid, NodeId>,
    by_port_guid: HashMap<Guid, PortId>,
    by_lid: HashMap<u16, Vec<PortId>>,
    by_host: HashMap<String, Vec<NodeId>>,
}

impl Topology {
    pub fn new(nodes: Vec<Node>, links: Vec<Link>, gap: Option<Gap>) -> Self {
        let mut topology = Self { links, gap, ..Self::default() };
        for (index, node) in nodes.iter().enumerate() {
            let id = NodeId(index);
            topology.by_guid.extend(node.guid.map(|guid| (guid, id)));
            if let Some(host) = &node.host {
                topology.by_host.entry(host_key(host)).or_default().push(id);
            }
            for (&number, port) in &node.ports {
                let port_id = PortId { node: id, number };
                topology.by_port_guid.extend(port.guid.map(|guid| (guid, port_id)));
                if let Some(lid) = port.lid {
                    topology.by_lid.entry(lid).or_default().push(port_id);
                }
            }
        }
        Self { nodes, ..topology }
    }

    pub fn ids_of(&self, kind: NodeKind) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len()).map(NodeId).filter(move |&id| self[id].kind == kind)
    }

    pub fn link_ids(&self) -> impl Iterator<Item = LinkId> + use<> {
        (0..self.links.len()).map(LinkId)
    }

    pub fn is_switch(&self, node: NodeId) -> bool {
        self[node].kind == NodeKind::Switch
    }

    pub fn subnet_of(&self, port: PortId) -> Option<usize> {
        Some(self.port(port)?.subnet)
    }

    pub fn port(&self, id: PortId) -> Option<&Port> {
        self[id.node].ports.get(&id.number)
    }

    /// The port at the other end of this one's link.
    pub fn peer(&self, id: PortId) -> Option<PortId> {
        Some(self[self.port(id)?.link?].other_end(id))
    }

    /// In the order of its ports.
    pub fn neighbours(&self, node: NodeId) -> impl Iterator<Item = Neighbour> {
        self[node].ports.iter().filter_map(move |(&number, port)| {
            let (own, link) = (PortId { node, number }, port.link?);
            Some(Neighbour { own, link, peer: self[link].other_end(own) })
        })
    }

    /// By its own GUID, or that of one of its ports.
    pub fn node_with_guid(&self, guid: Guid) -> Option<NodeId> {
        self.by_guid.get(&guid).copied().or_else(|| Some(self.port_with_guid(guid)?.node))
    }

    pub fn port_with_guid(&self, guid: Guid) -> Option<PortId> {
        self.by_port_guid.get(&guid).copied()
    }

    /// There are several only with several subnets, or if the LID is a duplicate.
    pub fn ports_with_lid(&self, lid: u16) -> &[PortId] {
        self.by_lid.get(&lid).map_or(&[], Vec::as_slice)
    }

    /// The name's case and domain do not matter.
    pub fn adapters_of(&self, host: &str) -> &[NodeId] {
        self.by_host.get(&host_key(host)).map_or(&[], Vec::as_slice)
    }

    /// The subject of a finding on this port, as in `leaf2/3` or `cn0007 mlx5_0/1`.
    pub fn port_name(&self, id: PortId) -> String {
        format!("{}/{}", self[id.node].name, id.number)
    }

    /// For a sentence, as in `leaf2 port 3`.
    pub fn port_label(&self, id: PortId) -> String {
        let panel = self.port(id).and_then(|port| port.panel_number).map(|number| format!(" ({number} on the panel)"));
        format!("{} port {}{}", self[id.node].name, id.number, panel.unwrap_or_default())
    }
}

fn host_key(host: &str) -> String {
    crate::text::nodeset::short_name(host).to_lowercase()
}

/// A link, as one of its nodes sees it.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    pub own: PortId,
    pub link: LinkId,
    pub peer: PortId,
}

impl Port {
    /// One of which nothing more is known.
    pub(super) fn shown_by(record: Fact<()>) -> Self {
        let (guid, lid, state, panel_number, link) = (None, None, None, None, None);
        Self { guid, lid, lmc: 0, subnet: 0, state, panel_number, link, faces_silent_peer: false, record }
    }
}

impl Link {
    pub fn other_end(&self, end: PortId) -> PortId {
        if self.ends[0] == end { self.ends[1] } else { self.ends[0] }
    }
}

impl Index<NodeId> for Topology {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl Index<LinkId> for Topology {
    type Output = Link;

    fn index(&self, id: LinkId) -> &Link {
        &self.links[id.0]
    }
}
