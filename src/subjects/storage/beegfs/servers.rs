//! A BeeGFS mount's lists of storage and metadata servers, with the connections to each.

use std::net::{IpAddr, SocketAddr};

use crate::fact::{Evidence, Fact};
use crate::reader::{Node, garbled};
use crate::subjects::traffic::Context;

pub struct Server {
    pub name: String,
    pub connections: Vec<Connection>,
    pub evidence: Evidence,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Connection {
    pub is_rdma: bool,
    pub peer: Option<IpAddr>,
}

/// `alias [ID: 1]`, then `Connections: TCP: 1 (192.0.2.1:8003 [fallback route]); RDMA: 2 (...);` or `<none>`.
pub fn read(node: &Node, path: &str) -> Fact<Vec<Server>> {
    node.required_text(path).and_then(|text| {
        let (mut servers, mut name) = (Vec::new(), "");
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            name = line.split_once(" [ID: ").map_or(name, |(alias, _)| alias);
            let Some(connections) = line.strip_prefix("Connections:") else { continue };
            servers.push(Server {
                name: name.to_owned(),
                connections: connections.split(';').filter_map(Connection::parse).collect(),
                evidence: Evidence::new(path, Some(number), format!("{name}:{connections}")),
            });
        }
        if servers.is_empty() { garbled(path, text) } else { Fact::known(servers) }
    })
}

impl Connection {
    fn parse(text: &str) -> Option<Self> {
        let (protocol, rest) = text.trim().split_once(':')?;
        let peer = rest.split(['(', ')', ' ']).find_map(|word| word.parse::<SocketAddr>().ok());
        Some(Self { is_rdma: protocol == "RDMA", peer: peer.map(|peer| peer.ip()) })
    }
}

impl Server {
    pub fn has_rdma(&self) -> bool {
        self.connections.iter().any(|connection| connection.is_rdma)
    }

    pub fn is_only_on_tcp(&self) -> bool {
        !self.connections.is_empty() && !self.has_rdma()
    }

    /// TCP without the mark of a fallback was the first choice, which is a fault only where the server is on the fabric.
    pub fn name_if_fallen_back(&self, context: &Context) -> Fact<Option<String>> {
        let is_on_fabric = Fact::any(self.peers().map(|peer| is_on_fabric(context, peer))).uncited();
        let has_fallen_back = Fact::known(self.is_marked_as_fallback()).or(is_on_fabric);
        has_fallen_back.map(|has| has.then(|| self.name.clone())).citing([self.evidence.clone()])
    }

    pub fn fell_back_on_rdma_port(&self, context: &Context) -> Fact<bool> {
        if !self.is_marked_as_fallback() {
            return Fact::known(false);
        }
        Fact::any(self.peers().map(|peer| is_behind_rdma_port(context, peer))).uncited()
    }

    /// The client marks a connection if an earlier route that both ends offer has failed.
    fn is_marked_as_fallback(&self) -> bool {
        self.evidence.value.contains("[fallback route]")
    }

    fn peers(&self) -> impl Iterator<Item = IpAddr> {
        self.connections.iter().filter_map(|connection| connection.peer)
    }
}

/// The route to `peer` leaves by IPoIB, or by a RoCE port that has carried RDMA.
fn is_on_fabric(context: &Context, peer: IpAddr) -> Fact<bool> {
    let leads_to_fabric = |name: &String| {
        let by_port = context.ports.any(|port| {
            let has_interface = port.interfaces.map(|names| names.contains(name));
            port.is_on_fabric.clone().and(has_interface)
        });
        context.network.is_infiniband(name).or(by_port.assume_if_absent(false))
    };
    context.network.interfaces_towards(peer).and_then(|names| Fact::any(names.iter().map(leads_to_fabric)))
}

fn is_behind_rdma_port(context: &Context, peer: IpAddr) -> Fact<bool> {
    let interfaces = context.network.interfaces_towards(peer);
    let ports = interfaces.and_then(|names| Fact::every(names.iter().map(|name| context.ports.under(name))));
    ports.map(|ports| !ports.concat().is_empty())
}
