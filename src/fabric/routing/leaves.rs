//! The switches at which traffic starts and ends. Here a leaf is any switch with hosts, whatever its level.

use std::collections::BTreeMap;

use crate::survey::routes::Address;
use crate::survey::topology::{Neighbour, NodeId, NodeKind, PortId, PortState, Topology};

pub struct Leaf {
    pub switch: NodeId,
    /// Its links to adapters and routers.
    pub hosts: Vec<Neighbour>,
}

/// The leaves of each subnet.
pub fn by_subnet(topology: &Topology) -> Vec<Vec<Leaf>> {
    let mut subnets: BTreeMap<usize, Vec<Leaf>> = BTreeMap::new();
    for switch in topology.ids_of(NodeKind::Switch) {
        let is_host = |far: &Neighbour| matches!(topology[far.peer.node].kind, NodeKind::Adapter | NodeKind::Router);
        let hosts = Vec::from_iter(topology.neighbours(switch).filter(is_host));
        if let Some(port) = hosts.first().and_then(|host| topology.port(host.own)) {
            subnets.entry(port.subnet).or_default().push(Leaf { switch, hosts });
        }
    }
    subnets.into_values().collect()
}

/// A port's LIDs. It has none that routes must reach while it is not active, or shares its LID with another.
pub fn addresses(id: PortId, topology: &Topology) -> impl Iterator<Item = Address> + use<> {
    let lids = topology.port(id).and_then(|port| {
        let is_rival =
            |other: &PortId| *other != id && topology.port(*other).is_some_and(|other| other.subnet == port.subnet);
        let first = port.lid.filter(|lid| !topology.ports_with_lid(*lid).iter().any(is_rival))?;
        port.state
            .is_none_or(|state| state == PortState::Active)
            .then(|| first..first.saturating_add(1 << port.lmc.min(7)))
    });
    lids.into_iter().flatten().map(move |lid| Address { port: id, lid })
}

/// The adapter's name, with the port's number if it has several links.
pub fn host_label(port: PortId, topology: &Topology) -> String {
    match topology.neighbours(port.node).count() {
        1 => topology[port.node].name.clone(),
        _ => topology.port_label(port),
    }
}
