//! Hosts of one kind, and how most of them are cabled.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::series::Series;
use crate::fabric::shape::{commonest, name_stem};
use crate::survey::topology::{Neighbour, NodeId, NodeKind, PortId, Topology};
use crate::text::nodeset;

/// Fewer hosts do not show what is usual.
const MIN_SOUND_HOSTS: usize = 3;
/// A name with more ports is that of an image, which many machines share.
const MAX_RAILS: usize = 32;

pub struct Host<'a> {
    pub name: &'a str,
    /// Sorted by their switches.
    pub links: Vec<Neighbour>,
}

impl Host<'_> {
    fn switches(&self) -> Vec<NodeId> {
        self.links.iter().map(|link| link.peer.node).collect()
    }

    pub fn rails(&self, topology: &Topology) -> BTreeSet<String> {
        let card = |link: &Neighbour| topology[link.own.node].description.split_whitespace().nth(1);
        self.links.iter().filter_map(|link| Some(format!("{} port {}", card(link)?, link.own.number))).collect()
    }
}

/// Where a host's missing rails belong.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// Its neighbours have them on these switches.
    Known(Vec<NodeId>),
    /// No host on these, its own switches, has them.
    Beside(Vec<NodeId>),
}

/// Hosts with the same name but for its numbers, and the same card.
pub fn kinds(topology: &Topology) -> Vec<Vec<Host<'_>>> {
    let mut kinds: BTreeMap<(String, Option<u16>), Vec<Host>> = BTreeMap::new();
    for adapter in topology.ids_of(NodeKind::Adapter) {
        let Some(name) = topology[adapter].host.as_deref() else { continue };
        let adapters = topology.adapters_of(name);
        if adapters.first() == Some(&adapter) {
            let mut links = Vec::from_iter(adapters.iter().flat_map(|&adapter| topology.neighbours(adapter)));
            links.sort_by_key(|link| link.peer);
            let card = commonest(adapters.iter().map(|&adapter| topology[adapter].device_id)).flatten();
            let host = Some(Host { name, links }).filter(|host| (1..=MAX_RAILS).contains(&host.links.len()));
            kinds.entry((name_stem(nodeset::short_name(name)), card)).or_default().extend(host);
        }
    }
    kinds.into_values().collect()
}

pub fn is_nameless(topology: &Topology, port: PortId) -> bool {
    topology[port.node].kind == NodeKind::Adapter && topology[port.node].host.is_none()
}

/// What the sound hosts of one kind have.
pub struct Norm {
    pub ports: usize,
    pub count: usize,
    pub rails: BTreeSet<String>,
    /// The number that tells a host's leaves apart, for each of them.
    leaf_numbers: BTreeSet<u32>,
    /// For each switch, how most of the sound hosts on it are cabled.
    on_switch: HashMap<NodeId, Cabling>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cabling {
    switches: Vec<NodeId>,
    has_same_port_on_all: bool,
}

impl Norm {
    /// `None` unless most hosts have the same number of ports, and some have fewer.
    pub fn of(topology: &Topology, hosts: &[Host]) -> Option<Self> {
        let ports = commonest(hosts.iter().map(|host| host.links.len()))?;
        let sound = Vec::from_iter(hosts.iter().filter(|host| host.links.len() == ports));
        let some_have_fewer = hosts.iter().any(|host| host.links.len() < ports);
        if !some_have_fewer || sound.len() < MIN_SOUND_HOSTS || sound.len() * 2 < hosts.len() {
            return None;
        }
        let mut on_switch: HashMap<NodeId, Vec<Cabling>> = HashMap::new();
        for host in &sound {
            let has_same_port_on_all = host.links.iter().all(|link| link.peer.number == host.links[0].peer.number);
            for switch in host.switches() {
                on_switch.entry(switch).or_default().push(Cabling { switches: host.switches(), has_same_port_on_all });
            }
        }
        let numbers = sound.iter().map(|host| series(topology, &host.switches()).map(|series| series.numbers));
        let numbers = Vec::from_iter(numbers);
        let is_common = |usual: &&Option<_>| numbers.iter().filter(|own| own == usual).count() * 2 > sound.len();
        Some(Self {
            ports,
            count: sound.len(),
            rails: commonest(sound.iter().map(|host| host.rails(topology)))?,
            leaf_numbers: commonest(&numbers).filter(is_common).cloned().flatten().unwrap_or_default(),
            on_switch: on_switch.into_iter().filter_map(|(switch, all)| Some((switch, commonest(all)?))).collect(),
        })
    }

    /// `None` if the rails may well be there, under no name or in a part of the fabric that was not read.
    pub fn place(&self, topology: &Topology, host: &Host) -> Option<Place> {
        let Some(neighbours) = self.neighbours_of(host) else {
            return topology.gap.is_none().then(|| Place::Beside(host.switches()));
        };
        let mut lacking = neighbours.switches.clone();
        for own in host.switches() {
            if let Some(at) = lacking.iter().position(|&switch| switch == own) {
                lacking.remove(at);
            }
        }
        let number = self.port_on_every_leaf(host);
        let is_there_without_name = lacking.iter().all(|&node| {
            let peer = number.and_then(|number| topology.peer(PortId { node, number }));
            peer.is_some_and(|peer| is_nameless(topology, peer))
        });
        let were_read = lacking.iter().all(|&switch| topology[switch].record.get().is_some());
        (were_read && !is_there_without_name).then_some(Place::Known(lacking))
    }

    fn neighbours_of(&self, host: &Host) -> Option<&Cabling> {
        host.links.iter().find_map(|link| self.on_switch.get(&link.peer.node))
    }

    /// The host's port, if its neighbours have one and the same on each of their leaves.
    pub fn port_on_every_leaf(&self, host: &Host) -> Option<u8> {
        self.neighbours_of(host)?.has_same_port_on_all.then(|| host.links[0].peer.number)
    }

    /// If others are on leaf1-2, leaf2-2 and leaf3-2, then beside leaf1-1 and leaf3-1 belongs leaf2-1.
    pub fn leaf_beside(&self, topology: &Topology, switches: &[NodeId]) -> Option<String> {
        let own = series(topology, switches).filter(|own| own.numbers.is_subset(&self.leaf_numbers))?;
        let [&number] = Vec::from_iter(self.leaf_numbers.difference(&own.numbers))[..] else { return None };
        Some(own.name(number))
    }
}

fn series(topology: &Topology, switches: &[NodeId]) -> Option<Series> {
    Series::of(switches.iter().map(|&switch| topology[switch].name.as_str())).filter(|_| switches.len() > 1)
}
