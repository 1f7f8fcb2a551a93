//! The ports that a routing engine can choose from: those that lie on a shortest way.

use crate::survey::topology::{NodeId, NodeKind, Topology};

/// Some ports of one switch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PortSet([u64; 4]);

impl PortSet {
    fn insert(&mut self, number: u8) {
        self.0[usize::from(number / 64)] |= 1 << (number % 64);
    }

    fn insert_all(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own |= other);
    }

    pub fn contains(self, number: u8) -> bool {
        self.0[usize::from(number / 64)] >> (number % 64) & 1 == 1
    }

    pub fn count(self) -> usize {
        self.0.iter().map(|bits| bits.count_ones() as usize).sum()
    }
}

/// The shortest ways from one switch to another.
#[derive(Clone, Copy, Default)]
pub struct Ways {
    hops: Option<usize>,
    /// The ports by which they leave the first.
    pub exits: PortSet,
    /// The ports by which they enter the last.
    pub entries: PortSet,
}

struct Cable {
    own_port: u8,
    far_switch: usize,
    far_port: u8,
}

/// The links between switches, by node.
pub struct SwitchGraph(Vec<Vec<Cable>>);

impl SwitchGraph {
    pub fn of(topology: &Topology) -> Self {
        let mut cables = Vec::new();
        for switch in topology.ids_of(NodeKind::Switch) {
            let to_switches = topology.neighbours(switch).filter(|far| topology.is_switch(far.peer.node));
            let cable = to_switches.map(|far| Cable {
                own_port: far.own.number,
                far_switch: far.peer.node.0,
                far_port: far.peer.number,
            });
            cables.resize_with(switch.0, Vec::new);
            cables.push(cable.collect());
        }
        Self(cables)
    }

    /// From each switch, by node.
    pub fn ways_to(&self, target: NodeId) -> Vec<Ways> {
        let mut ways = vec![Ways::default(); self.0.len()];
        ways[target.0].hops = Some(0);
        let (mut queue, mut done) = (vec![target.0], 0);
        while let Some(&switch) = queue.get(done) {
            done += 1;
            let near = ways[switch];
            let hops = near.hops.map(|hops| hops + 1);
            for cable in &self.0[switch] {
                let far = &mut ways[cable.far_switch];
                if far.hops.is_none() {
                    far.hops = hops;
                    queue.push(cable.far_switch);
                }
                if far.hops == hops {
                    far.exits.insert(cable.far_port);
                    if switch == target.0 {
                        far.entries.insert(cable.own_port)
                    } else {
                        far.entries.insert_all(near.entries)
                    }
                }
            }
        }
        ways
    }
}
