//! Turns the merged view into the graph: cards, names, links and subnets.

use std::collections::HashMap;

use litemap::LiteMap;

use super::descriptions::{Described, host_of, is_aggregation_node, unique_names};
use super::graph::{Link, LinkId, Node, NodeId, NodeKind, Port, PortId, PortState, Topology};
use super::row::{Hardware, Identity, PortKey};
use super::view::{NodeView, Peer, PortView, View};
use crate::fact::Fact;
use crate::survey::guid::Guid;
use crate::text::natural_order;

const AGGREGATION_NODE_DEVICE: u16 = 0xcf09;
/// How much greater the GUID of a card's second port is than that of its first. Connect-IB has 8.
const PORT_GUID_STEPS: [u64; 2] = [1, 8];

/// The graph, in which every node's record still counts as known.
pub struct Built {
    pub topology: Topology,
    pub ids: HashMap<Identity, NodeId>,
}

impl Built {
    pub fn port(&self, (identity, number): PortKey) -> PortId {
        PortId { node: self.ids[&identity], number }
    }
}

/// A switch, or the ports of one adapter.
struct Device<'a> {
    identity: Identity,
    view: &'a NodeView<'a>,
    other_ports: Vec<(Identity, &'a NodeView<'a>)>,
}

pub fn build(view: &View) -> Built {
    let devices = devices(view);
    let described = Vec::from_iter(devices.iter().map(Device::described));
    let mut nodes =
        Vec::from_iter(devices.iter().zip(unique_names(&described)).map(|(device, name)| (device.node(name), device)));
    nodes.sort_by(|(one, _), (other, _)| one.kind.cmp(&other.kind).then_with(|| natural_order(&one.name, &other.name)));
    let (mut nodes, devices): (Vec<Node>, Vec<&Device>) = nodes.into_iter().unzip();
    let mut ids = HashMap::new();
    for (index, device) in devices.iter().enumerate() {
        ids.extend(device.parts().map(|(identity, _)| (identity, NodeId(index))));
    }
    let links = links(view, &ids);
    for (index, link) in links.iter().enumerate() {
        for end in link.ends {
            nodes[end.node.0].ports.entry(end.number).and_modify(|port| port.link = Some(LinkId(index)));
        }
    }
    number_subnets(&mut nodes, &links);
    Built { topology: Topology::new(nodes, links, None), ids }
}

fn devices<'a>(view: &'a View<'a>) -> Vec<Device<'a>> {
    let mut devices: Vec<Device> = Vec::new();
    let mut cards = HashMap::new();
    for (&identity, node) in &view.nodes {
        let at = match node.kind {
            NodeKind::Switch => devices.len(),
            _ => *cards.entry(card_of(view, identity, node)).or_insert(devices.len()),
        };
        match devices.get_mut(at).filter(|card| !node.ports.keys().any(|number| card.has_port(*number))) {
            Some(card) => card.other_ports.push((identity, node)),
            None => devices.push(Device { identity, view: node, other_ports: Vec::new() }),
        }
    }
    devices
}

/// The same for both ports of a card. Without the node's GUID, they have one description and neighbouring GUIDs.
fn card_of(view: &View, identity: Identity, port: &NodeView) -> Identity {
    let (None, Some(Guid(guid))) = (port.hardware.guid, identity.guid()) else {
        return port.hardware.guid.map_or(identity, Identity::Guid);
    };
    let is_first = port.ports.contains_key(&1);
    for step in PORT_GUID_STEPS {
        let (other_guid, number) = if is_first { (guid.wrapping_add(step), 2) } else { (guid.wrapping_sub(step), 1) };
        let other_identity = Identity::Guid(Guid(other_guid));
        if let Some(other) = view.nodes.get(&other_identity)
            && other.description == port.description
            && other.ports.contains_key(&number)
        {
            return other.hardware.guid.map_or(identity.min(other_identity), Identity::Guid);
        }
    }
    identity
}

impl<'a> Device<'a> {
    fn parts(&self) -> impl Iterator<Item = (Identity, &'a NodeView<'a>)> {
        [(self.identity, self.view)].into_iter().chain(self.other_ports.iter().copied())
    }

    fn has_port(&self, number: u8) -> bool {
        self.parts().any(|(_, part)| part.ports.contains_key(&number))
    }

    fn hardware(&self) -> Hardware {
        self.parts().fold(Hardware::default(), |known, (_, part)| known.or(part.hardware))
    }

    fn kind(&self) -> NodeKind {
        let aggregates =
            self.hardware().device_id == Some(AGGREGATION_NODE_DEVICE) || is_aggregation_node(self.view.description);
        if self.view.kind == NodeKind::Adapter && aggregates { NodeKind::AggregationNode } else { self.view.kind }
    }

    fn described(&self) -> Described<'a> {
        let by_lid = || format!("LID {}", self.view.lid.unwrap_or_default());
        let mark = self.identity.guid().map_or_else(by_lid, |guid| guid.to_string());
        Described { kind: self.kind(), description: self.view.description, mark }
    }

    fn node(&self, name: String) -> Node {
        let (kind, hardware, record) = (self.kind(), self.hardware(), self.view.line.shows(()));
        let is_switch = kind == NodeKind::Switch;
        let mut ports = LiteMap::with_capacity(self.view.ports.len() + usize::from(is_switch));
        for (identity, part) in self.parts() {
            let addressed = |port| Port { guid: identity.guid(), lid: part.lid, lmc: part.lmc, ..port };
            for (&number, seen) in &part.ports {
                ports.insert(number, if is_switch { port(seen) } else { addressed(port(seen)) });
            }
            if is_switch {
                ports.insert(0, addressed(Port::shown_by(record.clone())));
            }
        }
        Node {
            kind,
            name,
            description: self.view.description.to_owned(),
            host: host_of(self.view.description).filter(|_| kind == NodeKind::Adapter).map(str::to_owned),
            guid: hardware.guid.or(self.identity.guid().filter(|_| is_switch)),
            system_guid: hardware.system_guid,
            device_id: hardware.device_id,
            port_count: hardware.port_count,
            ports,
            record,
            is_only_named: self.parts().all(|(_, part)| !part.has_record),
        }
    }
}

fn port(seen: &PortView) -> Port {
    let row = seen.state.filter(|row| row.state != Some(PortState::Active)).unwrap_or(seen.row);
    Port {
        state: seen.state.and_then(|row| row.state),
        panel_number: seen.panel_number,
        faces_silent_peer: seen.peer == Peer::Silent,
        ..Port::shown_by(row.line.shows(()))
    }
}

fn links(view: &View, ids: &HashMap<Identity, NodeId>) -> Vec<Link> {
    let mut links = Vec::new();
    for (identity, node) in &view.nodes {
        for (&number, near) in &node.ports {
            let Peer::Port(peer) = near.peer else { continue };
            let ends = [PortId { node: ids[identity], number }, PortId { node: ids[&peer.0], number: peer.1 }];
            let Some(far) = view.port(peer).filter(|_| ends[0] <= ends[1]) else { continue };
            // The ends are asked one after the other, and the link may lose lanes in between.
            let narrower = near.rate.into_iter().chain(far.rate).min_by_key(|row| row.rate.map(|rate| rate.width));
            let rate = narrower.and_then(|row| Some(row.line.shows(row.rate?)));
            let no_rate = || Fact::undecided("the link's rate is cut off, or too new for the tool");
            links.push(Link {
                ends,
                rate: rate.unwrap_or_else(|| no_rate().citing([near.row.line.evidence()])),
                could_be: near.could_be.or(far.could_be).and_then(|row| Some(row.line.shows(row.could_be?))),
            });
        }
    }
    links.sort_by_key(|link| link.ends);
    links
}

/// Packets cross a switch, but not an adapter or a router.
fn number_subnets(nodes: &mut [Node], links: &[Link]) {
    const NONE: usize = usize::MAX;
    let mut starts = Vec::new();
    for (index, node) in nodes.iter_mut().enumerate() {
        node.ports.iter_mut().for_each(|(_, port)| port.subnet = NONE);
        starts.extend(node.ports.keys().map(|&number| PortId { node: NodeId(index), number }));
    }
    let mut subnet = 0;
    for start in starts {
        let (mut reached, mut is_new) = (vec![start], false);
        while let Some(id) = reached.pop() {
            let node = &mut nodes[id.node.0];
            if node.ports[&id.number].subnet != NONE {
                continue;
            }
            is_new = true;
            let is_switch = node.kind == NodeKind::Switch;
            for (_, port) in node.ports.iter_mut().filter(|(number, _)| is_switch || **number == id.number) {
                port.subnet = subnet;
                reached.extend(port.link.iter().flat_map(|link| links[link.0].ends));
            }
        }
        subnet += usize::from(is_new);
    }
}
