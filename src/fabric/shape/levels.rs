//! Finds the leaves, and counts levels upwards from them. Hosts alone do not tell: spines can have some, and leaves none.

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};

use super::subnet::{Subnet, share_chassis};
use super::twins::{Group, alike, owners};
use crate::survey::topology::Topology;

/// Leaves and spines under a director of two levels make four.
const MAX_TREE_LEVELS: u8 = 5;

/// Each switch's level, or `None` if the subnet is no tree.
pub fn in_tree(topology: &Topology, subnet: &Subnet) -> Option<Vec<u8>> {
    let mut levels = likely_leaves(subnet);
    let mut pods = pods(subnet, &levels);
    pods.sort_by_cached_key(|pod| Reverse(hosts_on(subnet, &pod.members)));
    let pods = without_cores(subnet, pods, &mut levels);
    lift_leaves_on_cores(subnet, &pods, &mut levels);
    climb(subnet, &mut levels);
    for level in [3, 4] {
        lower_switches_without_hosts(topology, subnet, level, &mut levels);
    }
    is_tree(subnet, &levels).then_some(levels)
}

/// For a subnet that is no tree: 1 for a switch with hosts, and one more for each hop from there.
pub fn hops_from_hosts(subnet: &Subnet) -> Vec<u8> {
    let mut levels = Vec::from_iter(subnet.hosts.iter().map(|&hosts| u8::from(hosts > 0)));
    climb(subnet, &mut levels);
    levels.into_iter().map(|level| level.max(1)).collect()
}

fn hosts_on(subnet: &Subnet, switches: &[usize]) -> usize {
    switches.iter().map(|&switch| subnet.hosts[switch]).sum()
}

/// Level 1 for a switch with hosts, unless it joins several others that have a better claim; else 0.
fn likely_leaves(subnet: &Subnet) -> Vec<u8> {
    let mut candidates = Vec::from_iter(subnet.indexes().filter(|&switch| subnet.hosts[switch] > 0));
    candidates.sort_by_cached_key(|&switch| {
        (hosts_on(subnet, &subnet.around(switch, |_| true)), subnet.neighbours[switch].len())
    });
    let mut levels = vec![0; subnet.switches.len()];
    for switch in candidates {
        levels[switch] = u8::from(subnet.around(switch, |other| levels[other] == 1).len() < 2);
    }
    levels
}

/// The leaves, grouped by their spines.
fn pods(subnet: &Subnet, levels: &[u8]) -> Vec<Group> {
    let leaves = subnet.indexes().filter(|&switch| levels[switch] == 1);
    alike(leaves.map(|leaf| (leaf, subnet.around(leaf, |other| levels[other] != 1))))
}

/// A core switch with a few hosts looks like a leaf, but reaches into a much larger pod without belonging to it.
fn without_cores(subnet: &Subnet, largest_first: Vec<Group>, levels: &mut [u8]) -> Vec<Group> {
    let owners = owners(&largest_first);
    let hosts = Vec::from_iter(largest_first.iter().map(|pod| hosts_on(subnet, &pod.members)));
    let mut pods = Vec::new();
    for (index, pod) in largest_first.into_iter().enumerate() {
        let reached = pod.neighbours.iter().map(|spine| owners[spine]);
        let larger = BTreeSet::from_iter(reached.filter(|&other| other != index));
        if larger.iter().any(|&other| hosts[other] >= 2 * hosts[index]) {
            pod.members.iter().for_each(|&core| levels[core] = 0);
        } else {
            pods.push(pod);
        }
    }
    pods
}

/// Storage leaves are often cabled straight to the cores, and so stand beside the spines. Their upper switches join pods
/// that have no links to each other, which in a Dragonfly+ they would have.
fn lift_leaves_on_cores(subnet: &Subnet, largest_first: &[Group], levels: &mut [u8]) {
    let owners = owners(largest_first);
    let mut adjacent = vec![BTreeSet::new(); largest_first.len()];
    let mut has_cores = vec![false; largest_first.len()];
    for (index, pod) in largest_first.iter().enumerate() {
        for other in pod.neighbours.iter().flat_map(|&upper| subnet.around(upper, |other| levels[other] != 1)) {
            has_cores[index] |= !owners.contains_key(&other);
            adjacent[index].extend(owners.get(&other).copied().filter(|&pod| pod != index));
        }
    }
    let mut lifted = BTreeSet::new();
    for (index, pod) in largest_first.iter().enumerate().rev() {
        let joined = &adjacent[index];
        let is_hub = || joined.iter().all(|other| !lifted.contains(other) && adjacent[*other].is_disjoint(joined));
        if !has_cores[index] && joined.len() > 1 && is_hub() {
            lifted.insert(index);
            pod.members.iter().for_each(|&leaf| levels[leaf] = 2);
        }
    }
}

/// Gives each switch at level 0 one more than its lowest neighbour has.
fn climb(subnet: &Subnet, levels: &mut [u8]) {
    let mut known = Vec::from_iter(subnet.indexes().filter(|&switch| levels[switch] > 0));
    known.sort_by_key(|&switch| levels[switch]);
    let mut waiting = VecDeque::from(known);
    while let Some(switch) = waiting.pop_front() {
        for other in subnet.around(switch, |other| levels[other] == 0) {
            levels[other] = levels[switch].saturating_add(1);
            waiting.push_back(other);
        }
    }
}

/// Counted from the hosts, an empty leaf seems to be above the spines, and the spines of an empty pod above the cores.
/// They are cabled like a group two levels down.
fn lower_switches_without_hosts(topology: &Topology, subnet: &Subnet, level: u8, levels: &mut [u8]) {
    let before = levels.to_vec();
    let at = |wanted: u8| Vec::from_iter(subnet.indexes().filter(|&switch| before[switch] == wanted));
    let around = |switch: usize, wanted: u8| subnet.around(switch, |other| before[other] == wanted);
    let node = |switch: usize| &topology[subnet.switches[switch]];
    let groups = alike(at(level - 2).into_iter().map(|switch| (switch, around(switch, level - 1))));
    let owners = owners(&groups);
    for switch in at(level) {
        let (between, beyond) = (around(switch, level - 1), around(switch, level + 1));
        let reached = BTreeSet::from_iter(between.iter().filter_map(|other| owners.get(other)));
        let (1, Some(&&group)) = (reached.len(), reached.first()) else { continue };
        let is_inside = |switch: usize| share_chassis(node(switch), node(between[0]));
        let is_directors_spine = is_inside(switch) && !is_inside(groups[group].members[0]);
        // With switches beyond it, it is a core on level 3, and the spine of an empty pod on level 4.
        let fits = if beyond.is_empty() { between.len() * 2 > groups[group].neighbours.len() } else { level == 4 };
        if fits && !is_directors_spine {
            levels[switch] = level - 2;
            beyond.into_iter().for_each(|leaf| levels[leaf] = 1);
        }
    }
}

/// In a ring, a torus or a dragonfly, leaves are cabled to each other, have no twins, or hold only about half the hosts.
fn is_tree(subnet: &Subnet, levels: &[u8]) -> bool {
    let (mut up, mut sideways, mut hosts_in_the_way) = (0, 0, 0);
    for switch in subnet.indexes() {
        if subnet.neighbours[switch].keys().any(|&other| levels[other] < levels[switch]) {
            hosts_in_the_way += subnet.hosts[switch];
        }
        for &other in subnet.neighbours[switch].keys().filter(|_| levels[switch] == 1) {
            if levels[other] > 1 {
                up += 1;
            } else if other > switch {
                sideways += 1;
            }
        }
    }
    let pods = pods(subnet, levels);
    let leaves: usize = pods.iter().map(|pod| pod.members.len()).sum();
    let without_twin = pods.iter().filter(|pod| pod.members.len() == 1).count();
    let hosts: usize = subnet.hosts.iter().sum();
    levels.iter().all(|level| (1..=MAX_TREE_LEVELS).contains(level))
        && without_twin * 2 < leaves
        && sideways * 3 < up
        && hosts_in_the_way * 5 < hosts * 2
}
