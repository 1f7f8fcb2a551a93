//! The paths between two hosts, named as a user would.

use std::collections::BTreeSet;

use super::guid::Guid;
use super::reader::Survey;
use super::routes::{Address, Trace};
use super::topology::{NodeId, NodeKind, PortId, Topology};
use crate::fact::Gap;
use crate::text::nodeset::short_name;
use crate::text::{as_typed, excerpt, nearest};

/// Each is paired with each of the other end's.
const MAX_PORTS: usize = 32;
const MAX_NAME_CHARS: usize = 100;

/// Between two ports of one subnet. Tables go by destination, so the two directions may differ.
#[derive(Clone, Debug)]
pub struct Path {
    pub there: Trace,
    pub back: Trace,
}

impl Survey {
    /// One for each pair of their ports that share a subnet. Each end is a host, a node's or port's name, a LID or a GUID.
    pub fn path(&self, from: &str, to: &str) -> Result<Vec<Path>, Gap> {
        let topology = &self.topology;
        if let Some(gap) = topology.gap.as_ref().filter(|_| topology.nodes.is_empty()) {
            return Err(gap.clone());
        }
        let (sources, destinations) = (addresses(topology, from)?, addresses(topology, to)?);
        let subnet = |address: &Address| topology.port(address.port).map(|port| port.subnet);
        let mut paths = Vec::new();
        for source in &sources {
            for destination in destinations.iter().filter(|other| subnet(other) == subnet(source)) {
                // A host's path to itself is that between its ports, each pair once.
                if source.port != destination.port && (sources != destinations || source < destination) {
                    let there = self.routes.trace(topology, source.port, *destination);
                    paths.push(Path { there, back: self.routes.trace(topology, destination.port, *source) });
                }
            }
        }
        if !paths.is_empty() {
            Ok(paths)
        } else if sources.iter().any(|source| destinations.iter().any(|other| other.port == source.port)) {
            Err(Gap::undecided(format!("{from} and {to} are the same port")))
        } else {
            Err(topology.gap.clone().unwrap_or_else(|| Gap::undecided(format!("{from} and {to} share no subnet"))))
        }
    }

    /// A sentence, if packets may take other ways than this one.
    pub fn path_caveat(&self, trace: &Trace) -> Option<String> {
        let has_lmc = self.topology.port(trace.to).is_some_and(|port| port.lmc > 0)
            || trace.to.number != 0 && trace.hops.iter().any(|hop| self.routes.shows_lmc(hop.from.node));
        if !trace.hops.iter().any(|hop| hop.is_between_switches(&self.topology)) {
            None
        } else if let Some(engine) = self.managers.adaptive_engine().and_then(|engine| engine.get()) {
            Some(format!("Routing is adaptive ({engine}), so packets also take other links between the switches."))
        } else {
            has_lmc.then(|| {
                format!(
                    "This is the path to LID {}. With LMC the port has more LIDs, each with its own path.",
                    trace.lid
                )
            })
        }
    }
}

fn addresses(topology: &Topology, typed: &str) -> Result<Vec<Address>, Gap> {
    let name = as_typed(typed);
    let shown = excerpt(&name, MAX_NAME_CHARS);
    let ports = ports_named(topology, &name);
    let mut addresses = match parse_lid(&name) {
        Some(lid) if ports.is_empty() => holders_of(topology, lid),
        _ => Vec::from_iter(ports.iter().filter_map(|&port| Some(Address { port, lid: topology.port(port)?.lid? }))),
    };
    addresses.sort();
    match addresses.len() {
        1..=MAX_PORTS => Ok(addresses),
        0 if ports.is_empty() => {
            let names = topology.nodes.iter().flat_map(|node| node.host.iter().chain([&node.name]));
            let hint = similar_name(&name, names.map(String::as_str)).map(|name| format!("; did you mean `{name}`?"));
            let extent = if topology.gap.is_some() { ", which is incomplete" } else { "" };
            Err(Gap::undecided(format!("`{shown}` is not in the topology{extent}{}", hint.unwrap_or_default())))
        }
        0 => Err(Gap::undecided(format!("{shown} has no LID, so nothing is routed to it"))),
        count => Err(Gap::undecided(format!(
            "`{shown}` names {count} ports, and at most {MAX_PORTS} are traced; give a GUID"
        ))),
    }
}

/// The name that was most likely meant: one that differs by a suffix such as `-ib`, or else a misspelling.
pub fn similar_name<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (typed, names) = (short_name(typed), BTreeSet::from_iter(names));
    let extends = |long: &str, short: &str| {
        long.split_at_checked(short.len())
            .is_some_and(|(start, rest)| start.eq_ignore_ascii_case(short) && rest.starts_with(['-', '_']))
    };
    let related = names.iter().find(|name| extends(name, typed) || extends(typed, name));
    related.copied().or_else(|| nearest(typed, names.iter().copied()))
}

fn ports_named(topology: &Topology, name: &str) -> Vec<PortId> {
    let ports_of = |nodes: &[NodeId]| Vec::from_iter(nodes.iter().flat_map(|&node| endpoints(topology, node)));
    let nodes_named = |name: &str| {
        let is_named = |id: &NodeId| {
            [&topology[*id].name, &topology[*id].description].iter().any(|own| own.eq_ignore_ascii_case(name))
        };
        Vec::from_iter((0..topology.nodes.len()).map(NodeId).filter(is_named))
    };
    // A whole name comes before a host's, since `cn1.example mlx5_0` is also cn1 with a domain.
    let mut ports = ports_of(&nodes_named(name));
    if ports.is_empty()
        && let Some((node, number)) = name.rsplit_once('/')
    {
        ports = ports_of(&nodes_named(node));
        ports.retain(|port| port.number == 0 || number.parse() == Ok(port.number));
    }
    if ports.is_empty() {
        ports = ports_of(topology.adapters_of(name));
    }
    // ibstat prints a GUID plainly, and sysfs with colons.
    match Guid::parse(&name.to_lowercase().replace(':', "")).filter(|_| ports.is_empty()) {
        Some(guid) => match topology.port_with_guid(guid) {
            Some(port) => vec![port],
            None => ports_of(topology.node_with_guid(guid).as_slice()),
        },
        None => ports,
    }
}

/// The ports at which a node sends and receives.
fn endpoints(topology: &Topology, node: NodeId) -> Vec<PortId> {
    match topology[node].kind {
        NodeKind::Switch => vec![PortId { node, number: 0 }],
        _ => topology.neighbours(node).map(|neighbour| neighbour.own).collect(),
    }
}

fn parse_lid(text: &str) -> Option<u16> {
    let text = text.to_lowercase();
    let number = text.trim_start_matches("lid").trim_start();
    number.strip_prefix("0x").map_or_else(|| number.parse(), |hex| u16::from_str_radix(hex, 16)).ok()
}

/// With LMC, a port has the LIDs that differ from its own only in the lowest bits.
fn holders_of(topology: &Topology, lid: u16) -> Vec<Address> {
    let mut holders = Vec::new();
    for lmc in 0..8 {
        let candidates = topology.ports_with_lid(lid >> lmc << lmc).iter();
        let ports = candidates.filter(|&&port| topology.port(port).is_some_and(|port| port.lmc == lmc));
        holders.extend(ports.map(|&port| Address { port, lid }));
    }
    holders
}
