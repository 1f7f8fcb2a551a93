//! The switches that reach each other, as a small graph of their own.

use std::collections::{BTreeMap, HashMap};

use crate::survey::topology::{Node, NodeId, NodeKind, Topology};

/// A switch is its index in `switches`.
pub struct Subnet {
    pub switches: Vec<NodeId>,
    /// Each switch's links to adapters and routers.
    pub hosts: Vec<usize>,
    /// Each switch's other switches, with the number of links to each.
    pub neighbours: Vec<BTreeMap<usize, usize>>,
}

impl Subnet {
    pub fn all(topology: &Topology) -> Vec<Self> {
        let mut subnets: BTreeMap<Option<usize>, Vec<NodeId>> = BTreeMap::new();
        for switch in topology.ids_of(NodeKind::Switch) {
            let subnet = topology[switch].ports.values().next().map(|port| port.subnet);
            subnets.entry(subnet).or_default().push(switch);
        }
        subnets.into_values().map(|switches| Self::of(topology, switches)).collect()
    }

    fn of(topology: &Topology, switches: Vec<NodeId>) -> Self {
        let indexes: HashMap<NodeId, usize> = switches.iter().copied().zip(0..).collect();
        let (mut hosts, mut neighbours) = (vec![0; switches.len()], vec![BTreeMap::new(); switches.len()]);
        for (index, &switch) in switches.iter().enumerate() {
            for peer in topology.neighbours(switch).map(|neighbour| neighbour.peer.node) {
                match indexes.get(&peer) {
                    Some(&other) if other != index => *neighbours[index].entry(other).or_default() += 1,
                    None if topology[peer].kind != NodeKind::AggregationNode => hosts[index] += 1,
                    _ => {}
                }
            }
        }
        Self { switches, hosts, neighbours }
    }

    pub fn indexes(&self) -> std::ops::Range<usize> {
        0..self.switches.len()
    }

    /// The neighbours of a switch that pass a test, in order.
    pub fn around(&self, switch: usize, test: impl Fn(usize) -> bool) -> Vec<usize> {
        self.neighbours[switch].keys().copied().filter(|&other| test(other)).collect()
    }
}

/// Whether two switches are chips in one chassis. Some tools print no system GUID, and then the descriptions tell.
pub fn share_chassis(one: &Node, other: &Node) -> bool {
    if one.system_guid.is_some() && one.system_guid == other.system_guid {
        return true;
    }
    chassis_name(&one.description).is_some_and(|name| Some(name) == chassis_name(&other.description))
}

/// Mellanox names a chip `NAME:MODEL/L01/U1`, and QLogic `MODEL GUID=0x... L101`.
fn chassis_name(description: &str) -> Option<&str> {
    let (chassis, slot) = match description.rsplit_once("/U") {
        Some((module, _)) => module.rsplit_once('/')?,
        None => description.rsplit_once(' ').filter(|(chassis, _)| chassis.contains("GUID="))?,
    };
    slot.strip_prefix(['L', 'S'])?.starts_with(|c: char| c.is_ascii_digit()).then_some(chassis)
}
