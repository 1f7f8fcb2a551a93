//! The BeeGFS client's mounts, and how each reaches its servers.

pub mod inputs;

use std::collections::BTreeSet;
use std::net::{IpAddr, SocketAddr};

use schemars::JsonSchema;
use serde::Serialize;

use super::Context;
use crate::fact::{Evidence, Fact, List};
use crate::reader::{Node, garbled};
use crate::subjects::traffic::{Flow, Stack, Traffic, Via};

const FOLDER: &str = "/proc/fs/beegfs";

#[derive(Debug, Serialize, JsonSchema)]
pub struct BeegfsFacts {
    pub beegfs_mount: List<BeegfsMount>,
}

/// A mounted BeeGFS file system.
#[derive(Debug, Serialize, JsonSchema)]
pub struct BeegfsMount {
    /// Its folder in /proc/fs/beegfs.
    pub name: String,
    /// `connUseRDMA` is on.
    pub wants_rdma: Fact<bool>,
    /// `connTcpOnlyFilterFile` keeps some servers on TCP.
    pub has_tcp_filter: Fact<bool>,
    /// The storage and metadata servers that it has connections to, all of them over TCP.
    pub servers_on_tcp: Fact<Vec<String>>,
    /// The node has an active InfiniBand port, some server is reached over RDMA, or one fell back on a RoCE port.
    pub can_use_rdma: Fact<bool>,
    /// Those on TCP whose connections are marked as a fallback, or whose address lies behind an InfiniBand port.
    pub fallen_back_servers: Fact<Vec<String>>,
    /// Some server is reached over RDMA.
    pub has_rdma_servers: Fact<bool>,
}

struct Server {
    name: String,
    /// Whether each group of connections is RDMA, and its peer.
    connections: Vec<(bool, Option<IpAddr>)>,
    evidence: Evidence,
}

impl Server {
    /// The client marks a connection if an earlier route that both ends offer has failed.
    fn is_marked(&self) -> bool {
        self.evidence.value.contains("[fallback route]")
    }

    /// Unmarked TCP was the first choice, which is a fault only where the server is on the fabric.
    fn has_fallen_back(&self, context: &Context) -> Fact<bool> {
        let is_over_rdma_port = |name: &String| {
            let is_under = |names: &Vec<String>| names.contains(name);
            let by_port = context.ports.any(|port| port.is_on_fabric.clone().and(port.interfaces.map(is_under)));
            context.network.is_infiniband(name).or(by_port.assume_if_absent(false))
        };
        let is_on_fabric = |peer: IpAddr| {
            let names = context.network.interfaces_towards(peer);
            names.and_then(|names| Fact::any(names.iter().map(is_over_rdma_port)))
        };
        let peers = self.connections.iter().filter_map(|(_, peer)| *peer);
        Fact::known(self.is_marked()).or(Fact::any(peers.map(is_on_fabric)).uncited())
    }

    fn has_rdma(&self) -> bool {
        self.connections.iter().any(|(is_rdma, _)| *is_rdma)
    }
}

impl BeegfsFacts {
    pub fn collect(context: &Context, traffic: &mut Traffic) -> Self {
        let mut mounts = List::default();
        for name in mounts.needs(&context.node.names(FOLDER)).into_iter().flatten() {
            mounts.items.push(BeegfsMount::read(context, name, traffic));
        }
        let beegfs_mount = mounts.of_stack(&context.modules.is_loaded("beegfs"));
        traffic.add_gap(beegfs_mount.gap.as_ref());
        Self { beegfs_mount }
    }
}

impl BeegfsMount {
    fn read(context: &Context, name: &str, traffic: &mut Traffic) -> Self {
        let path = format!("{FOLDER}/{name}/config");
        let config = context.node.required_text(&path);
        // Only the lines that are asked for leave this function.
        let setting = |key: &str| {
            config.and_then(|config| {
                let mut settings =
                    (1..).zip(config.lines()).filter_map(|(number, line)| Some((number, line.split_once('=')?)));
                match settings.find(|(_, (name, _))| name.trim() == key) {
                    Some((number, (_, value))) => Fact::known(value.trim().to_owned()).citing([Evidence::new(
                        &path,
                        Some(number),
                        format!("{key} ={value}"),
                    )]),
                    None => Fact::undecided(format!("{path} has no {key}")),
                }
            })
        };
        let lists =
            ["storage_nodes", "meta_nodes"].map(|file| servers(context.node, &format!("{FOLDER}/{name}/{file}")));
        let known = || lists.iter().filter_map(Fact::get).flatten();
        let all_read = Fact::every(lists.iter().map(|list| list.map(|_| ())));
        let on_tcp: Vec<&Server> =
            known().filter(|server| !server.connections.is_empty() && !server.has_rdma()).collect();

        // Many Ethernet cards could do RoCE, so a port alone proves no intent.
        let is_on_port = |peer: IpAddr| {
            let names = context.network.interfaces_towards(peer);
            let ports = names.and_then(|names| Fact::every(names.iter().map(|name| context.ports.under(name))));
            ports.map(|ports| ports.iter().any(|under| !under.is_empty())).uncited()
        };
        let fallen_back = on_tcp.iter().filter(|server| server.is_marked());
        let fell_back_on_port =
            Fact::any(fallen_back.flat_map(|server| &server.connections).filter_map(|(_, peer)| *peer).map(is_on_port));

        traffic.add_gap(all_read.gap());
        let peers: BTreeSet<_> = known().flat_map(|server| &server.connections).collect();
        for (is_rdma, peer) in peers.into_iter().filter_map(|(is_rdma, peer)| Some((*is_rdma, (*peer)?))) {
            if let Some([interface]) = context.network.interfaces_towards(peer).get().map(Vec::as_slice) {
                traffic.add(Fact::known(Flow {
                    stack: Stack::Beegfs,
                    is_rdma,
                    via: Via::Interface(interface.clone()),
                }));
            }
        }
        let has_rdma_servers = Fact::known(known().any(Server::has_rdma)).or(all_read.map(|_| false));
        let fallen_back_servers = on_tcp.iter().map(|server| {
            server
                .has_fallen_back(context)
                .map(|has| has.then(|| server.name.clone()))
                .citing([server.evidence.clone()])
        });
        Self {
            name: name.to_owned(),
            wants_rdma: setting("connUseRDMA").map(|value| matches!(value.as_str(), "1" | "true")),
            has_tcp_filter: setting("connTcpOnlyFilterFile").map(|file| !file.is_empty()).uncited(),
            servers_on_tcp: all_read
                .map(|_| on_tcp.iter().map(|server| server.name.clone()).collect())
                .citing(on_tcp.iter().map(|server| server.evidence.clone())),
            can_use_rdma: context.has_active_infiniband_port().or(has_rdma_servers.clone()).or(fell_back_on_port),
            fallen_back_servers: Fact::found_by(fallen_back_servers.chain([all_read.map(|_| None)])),
            has_rdma_servers,
        }
    }
}

/// `alias [ID: 1]`, then `Connections: TCP: 1 (192.0.2.1:8003 [fallback route]); RDMA: 2 (...);` or `<none>`.
fn servers(node: &Node, path: &str) -> Fact<Vec<Server>> {
    node.required_text(path).and_then(|text| {
        let (mut servers, mut name) = (Vec::new(), "");
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            name = line.split_once(" [ID: ").map_or(name, |(alias, _)| alias);
            let Some(groups) = line.strip_prefix("Connections:") else { continue };
            let group = |group: &str| {
                let (protocol, rest) = group.trim().split_once(':')?;
                let peer = rest.split(['(', ')', ' ']).find_map(|word| word.parse::<SocketAddr>().ok());
                Some((protocol == "RDMA", peer.map(|peer| peer.ip())))
            };
            servers.push(Server {
                name: name.to_owned(),
                connections: groups.split(';').filter_map(group).collect(),
                evidence: Evidence::new(path, Some(number), format!("{name}:{groups}")),
            });
        }
        if servers.is_empty() { garbled(path, text) } else { Fact::known(servers) }
    })
}
