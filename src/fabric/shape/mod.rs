//! The levels of a fabric, and the switches that should be cabled alike.

mod levels;
mod norm;
mod shortfall;
mod subnet;
mod twins;

pub use norm::commonest;
pub use shortfall::{Shortfall, name_stem, unlinked_ports};
pub use subnet::share_chassis;

use schemars::JsonSchema;
use serde::Serialize;

use crate::survey::topology::{Link, LinkId, Neighbour, NodeId, NodeKind, PortId, Topology};
use subnet::Subnet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LinkRole {
    // To an adapter or a router.
    Host,
    // Between two levels of a tree.
    Uplink,
    // Any other link between two switches.
    Lateral,
    // Both ends are on one switch.
    Loopback,
    // To SHARP's adapter, inside a switch.
    Aggregation,
}

#[derive(Debug, Default)]
pub struct Shape {
    // These three have an entry for each node.
    levels: Vec<u8>,
    twin_group: Vec<Option<usize>>,
    uplinks: Vec<Vec<Neighbour>>,
    links: Vec<LinkPlace>,
    twin_groups: Vec<Vec<NodeId>>,
    shortfalls: Vec<Shortfall>,
}

#[derive(Debug)]
struct LinkPlace {
    role: LinkRole,
    lower_end_first: [PortId; 2],
    is_inner: bool,
}

impl Shape {
    pub fn of(topology: &Topology) -> Self {
        let nodes = topology.nodes.len();
        let mut shape = Self {
            levels: vec![0; nodes],
            twin_group: vec![None; nodes],
            uplinks: vec![Vec::new(); nodes],
            ..Self::default()
        };
        Subnet::all(topology).iter().for_each(|subnet| shape.add_subnet(topology, subnet));
        shape.links = topology.links.iter().map(|link| shape.place(topology, link)).collect();
        for switch in topology.ids_of(NodeKind::Switch) {
            let leads_up = |it: &Neighbour| shape.uplink(it.link).is_some_and(|[lower, _]| lower == it.own);
            shape.uplinks[switch.0] = topology.neighbours(switch).filter(leads_up).collect();
        }
        shape.shortfalls = shortfall::all(topology, &shape.uplinks, &shape.levels, &shape.twin_groups);
        shape
    }

    fn add_subnet(&mut self, topology: &Topology, subnet: &Subnet) {
        let tree = levels::in_tree(topology, subnet);
        for group in tree.iter().flat_map(|levels| twins::twins(subnet, levels)) {
            let mut twins = Vec::from_iter(group.into_iter().map(|index| subnet.switches[index]));
            twins.sort();
            twins.iter().for_each(|twin| self.twin_group[twin.0] = Some(self.twin_groups.len()));
            self.twin_groups.push(twins);
        }
        for (switch, level) in subnet.switches.iter().zip(tree.unwrap_or_else(|| levels::hops_from_hosts(subnet))) {
            self.levels[switch.0] = level;
        }
    }

    fn place(&self, topology: &Topology, link: &Link) -> LinkPlace {
        let mut ends = link.ends;
        ends.sort_by_key(|end| self.level(end.node));
        let [lower, upper] = ends.map(|end| end.node);
        let kinds = [topology[lower].kind, topology[upper].kind];
        let role = match kinds {
            _ if kinds.contains(&NodeKind::AggregationNode) => LinkRole::Aggregation,
            _ if kinds != [NodeKind::Switch; 2] => LinkRole::Host,
            _ if lower == upper => LinkRole::Loopback,
            _ if self.is_in_tree(lower) && self.level(lower) < self.level(upper) => LinkRole::Uplink,
            _ => LinkRole::Lateral,
        };
        let is_inner =
            matches!(role, LinkRole::Uplink | LinkRole::Lateral) && share_chassis(&topology[lower], &topology[upper]);
        LinkPlace { role, lower_end_first: ends, is_inner }
    }

    /// 1 for a leaf, 2 for a spine, and 0 for what is no switch. Outside a tree it counts the hops from the hosts.
    pub fn level(&self, node: NodeId) -> u8 {
        self.levels[node.0]
    }

    /// A lone switch is in no tree, nor is one of a ring, a torus or a dragonfly.
    pub fn is_in_tree(&self, switch: NodeId) -> bool {
        self.twin_group[switch.0].is_some()
    }

    pub fn role(&self, link: LinkId) -> LinkRole {
        self.links[link.0].role
    }

    /// The lower end and the upper end, if the link is an uplink.
    pub fn uplink(&self, link: LinkId) -> Option<[PortId; 2]> {
        (self.role(link) == LinkRole::Uplink).then_some(self.links[link.0].lower_end_first)
    }

    /// In the order of its ports.
    pub fn uplinks(&self, switch: NodeId) -> &[Neighbour] {
        &self.uplinks[switch.0]
    }

    /// It joins two chips of a director, and so is no cable.
    pub fn is_inner(&self, link: LinkId) -> bool {
        self.links[link.0].is_inner
    }

    /// The switches that share most of the switches above it, or at the top, below it. It is one of them.
    pub fn twins(&self, switch: NodeId) -> &[NodeId] {
        self.twin_group[switch.0].map_or(&[], |group| &self.twin_groups[group])
    }

    pub fn twin_groups(&self) -> &[Vec<NodeId>] {
        &self.twin_groups
    }

    /// Sorted by the lower switch, then the upper one.
    pub fn shortfalls(&self) -> &[Shortfall] {
        &self.shortfalls
    }
}
