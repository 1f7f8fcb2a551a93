//! Decides which switches share a drawing and a box, so that the picture is bounded at any size.

use std::collections::{BTreeMap, BTreeSet};

use super::marks::Marks;
use crate::fabric::report::FabricReport;
use crate::survey::topology::{NodeId, NodeKind};

/// The last drawing takes all further subnets.
const MAX_DRAWINGS: usize = 9;
const MAX_PODS_SIDE_BY_SIDE: usize = 4;
/// A level with more switches is folded.
const MAX_UNFOLDED: usize = 150;
/// A long list of switches would hide the pods.
const MAX_UNFOLDED_IN_MANY_PODS: usize = 24;
/// In a folded level, the most boxes for marked switches, and the most for the pods.
const MAX_OF_A_KIND: usize = 64;

/// The switches of one box.
pub struct Members {
    pub level: u8,
    /// Boxes of one level and group stand together.
    pub group: usize,
    pub switches: Vec<NodeId>,
}

/// The switches of each drawing: a subnet each, the largest first.
pub fn drawings(report: &FabricReport) -> Vec<Vec<NodeId>> {
    let mut subnets = connected(report, &report.topology.ids_of(NodeKind::Switch).collect());
    subnets.sort_by_key(|subnet| std::cmp::Reverse(subnet.len()));
    if subnets.len() > MAX_DRAWINGS {
        let rest = subnets.split_off(MAX_DRAWINGS - 1).concat();
        subnets.push(rest);
    }
    subnets
}

/// Ordered by level and group.
pub fn boxes(report: &FabricReport, switches: &[NodeId], marks: &Marks) -> Vec<Members> {
    let level_of = |switch: NodeId| report.shape.level(switch);
    let top = switches.iter().map(|&switch| level_of(switch)).max().unwrap_or_default();
    // A pod is what still hangs together without the top level.
    let pods = connected(report, &switches.iter().copied().filter(|&it| top > 2 && level_of(it) < top).collect());
    let pod_of: BTreeMap<NodeId, usize> =
        pods.iter().enumerate().flat_map(|(pod, switches)| switches.iter().map(move |&it| (it, pod))).collect();
    let has_many_pods = pods.len() > MAX_PODS_SIDE_BY_SIDE;

    let mut levels: BTreeMap<u8, BTreeMap<usize, Vec<NodeId>>> = BTreeMap::new();
    for &switch in switches {
        let pod = pod_of.get(&switch).copied().unwrap_or_default();
        levels.entry(level_of(switch)).or_default().entry(pod).or_default().push(switch);
    }
    let urgency = urgency(marks);
    let mut boxes = Vec::new();
    for (level, by_pod) in levels {
        let mut own_box = Vec::from_iter(by_pod.values().flatten().copied());
        if own_box.len() > if has_many_pods { MAX_UNFOLDED_IN_MANY_PODS } else { MAX_UNFOLDED } {
            own_box.retain(|switch| urgency.contains_key(switch));
            own_box.sort_by_key(|switch| urgency[switch]);
            own_box.truncate(MAX_OF_A_KIND);
        }
        let (own_box, pod_count, mut left_over) = (BTreeSet::from_iter(own_box), by_pod.len(), Vec::new());
        for (pod, switches) in by_pod {
            let members = |switches| Members { level, group: if has_many_pods { 0 } else { pod }, switches };
            let (single, folded): (Vec<_>, Vec<_>) = switches.into_iter().partition(|it| own_box.contains(it));
            boxes.extend(single.into_iter().map(|switch| members(vec![switch])));
            if pod_count > MAX_OF_A_KIND {
                left_over.extend(folded);
            } else if !folded.is_empty() {
                boxes.push(members(folded));
            }
        }
        boxes.extend((!left_over.is_empty()).then_some(Members { level, group: 0, switches: left_over }));
    }
    boxes
}

/// For each marked switch: 0 on the path, or else the number of its worst finding.
fn urgency(marks: &Marks) -> BTreeMap<NodeId, usize> {
    let mut urgency = BTreeMap::new();
    let mut add = |switch: NodeId, number: usize| {
        urgency.entry(switch).and_modify(|least: &mut usize| *least = number.min(*least)).or_insert(number);
    };
    for (&switch, marked) in &marks.switches {
        add(switch, marked.findings.keys().next().filter(|_| !marked.is_on_path).map_or(0, |mark| mark.number));
    }
    for (ends, line) in &marks.lines {
        if let Some(worst) = line.findings.iter().min() {
            ends.iter().for_each(|&end| add(end, worst.number));
        }
    }
    urgency
}

/// The sets of switches that reach each other within `among`, each sorted.
fn connected(report: &FabricReport, among: &BTreeSet<NodeId>) -> Vec<Vec<NodeId>> {
    let (topology, mut unseen, mut sets) = (&report.topology, among.clone(), Vec::new());
    while let Some(first) = unseen.pop_first() {
        let (mut set, mut pending) = (Vec::new(), vec![first]);
        while let Some(switch) = pending.pop() {
            set.push(switch);
            let peers = topology.neighbours(switch).map(|neighbour| neighbour.peer.node);
            pending.extend(peers.filter(|&peer| topology.is_switch(peer) && unseen.remove(&peer)));
        }
        set.sort();
        sets.push(set);
    }
    sets
}
