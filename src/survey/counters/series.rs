//! The runs of ibqueryerrors on one subnet. Runs on two subnets are not two readings in time.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::history::needs_second_reading;
use super::order::{Comparison, Ordered, in_order};
use super::reading::Reading;
use super::sweep::{Address, Sweep};
use crate::fact::Gap;
use crate::survey::guid::Guid;
use crate::survey::topology::Topology;

pub struct Series<'a> {
    /// The earliest comes first.
    pub sweeps: Vec<&'a Sweep>,
    /// For each port that any of them lists, the places in `sweeps` of those that do.
    pub listed: BTreeMap<Address, Vec<usize>>,
    pub most_nodes: usize,
    /// Why a port has only one reading.
    pub why_alone: Gap,
}

impl<'a> Series<'a> {
    pub fn all(sweeps: &'a [Sweep], topology: &Topology) -> Vec<Self> {
        by_subnet(sweeps, topology).into_iter().map(Self::of).collect()
    }

    fn of(given: Vec<&'a Sweep>) -> Self {
        let most_nodes = given.iter().map(|sweep| sweep.summary.nodes).max().unwrap_or_default();
        let Ordered { readings: sweeps, doubt } =
            in_order(given, |sweep| &sweep.origin, |first, second| compare(first, second, most_nodes));
        let mut listed = BTreeMap::<_, Vec<_>>::new();
        for (place, sweep) in sweeps.iter().enumerate() {
            sweep.rows.keys().for_each(|address| listed.entry(*address).or_default().push(place));
        }
        let left_out = || Gap::undecided("only one of the runs of ibqueryerrors shows these ports");
        let why_alone = doubt.unwrap_or_else(if sweeps.len() > 1 { left_out } else { needs_second_reading });
        Self { sweeps, listed, most_nodes, why_alone }
    }

    /// Of the runs that leave the port out, only those at the ends and beside one that lists it can matter.
    pub fn readings(&self, address: Address) -> Vec<Reading<'a>> {
        let mut places = BTreeSet::from([0, self.sweeps.len().saturating_sub(1)]);
        for &place in self.listed.get(&address).into_iter().flatten() {
            places.extend([place.saturating_sub(1), place, place + 1]);
        }
        places.into_iter().filter_map(|place| self.sweeps.get(place)?.reading(address, self.most_nodes)).collect()
    }
}

fn compare(first: &Sweep, second: &Sweep, most_nodes: usize) -> Comparison {
    let mut comparison = Comparison::default();
    let only_in_second = second.rows.keys().filter(|address| !first.rows.contains_key(address));
    for &address in first.rows.keys().chain(only_in_second) {
        if let Some((first, second)) = first.reading(address, most_nodes).zip(second.reading(address, most_nodes)) {
            comparison.add_port(&first, &second);
        }
    }
    comparison
}

/// What two runs have in common only if they are of one subnet.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Landmark {
    Port(Guid),
    Subnet(usize),
}

/// Each group is in the order given.
fn by_subnet<'a>(sweeps: &'a [Sweep], topology: &Topology) -> Vec<Vec<&'a Sweep>> {
    // Each run has the place of the first run that is known to be of its subnet.
    let mut groups = Vec::from_iter(0..sweeps.len());
    let mut first_seen = HashMap::new();
    for (place, sweep) in sweeps.iter().enumerate() {
        for &(guid, _) in sweep.rows.keys() {
            let subnet =
                topology.port_with_guid(guid).and_then(|port| Some(Landmark::Subnet(topology.port(port)?.subnet)));
            for landmark in subnet.into_iter().chain([Landmark::Port(guid)]) {
                let (own, other) = (groups[place], groups[*first_seen.entry(landmark).or_insert(place)]);
                if own != other {
                    groups
                        .iter_mut()
                        .filter(|group| **group == own.max(other))
                        .for_each(|group| *group = own.min(other));
                }
            }
        }
    }
    // A run that lists no port does not say where it ran, so it joins the others only if there is just one subnet.
    let located = BTreeSet::from_iter((0..sweeps.len()).filter(|at| !sweeps[*at].rows.is_empty()).map(|at| groups[at]));
    let has_subnets = topology.nodes.iter().flat_map(|node| node.ports.values()).any(|port| port.subnet > 0);
    let is_one_subnet = located.len() <= 1 && !has_subnets;
    let mut grouped = BTreeMap::<_, Vec<_>>::new();
    for (sweep, group) in sweeps.iter().zip(groups) {
        grouped.entry((!is_one_subnet && !sweep.rows.is_empty()).then_some(group)).or_default().push(sweep);
    }
    grouped.into_values().collect()
}
