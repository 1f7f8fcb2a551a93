//! A dead switch shows nothing, but it leaves the same ports unlinked on all of its neighbours.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::ports;
use super::series::Series;
use crate::fabric::changes::usable_baseline;
use crate::fabric::context::Context;
use crate::fabric::shape::{commonest, unlinked_ports};
use crate::fact::Fact;
use crate::survey::topology::NodeId;
use crate::text::nodeset;

#[derive(Debug, Serialize, JsonSchema)]
pub struct AbsentSpine {
    /// The first of the leaves.
    pub name: String,
    /// All of them.
    pub leaves: String,
    /// Their unlinked ports, as in `ports 9-10`.
    pub ports: Fact<String>,
    /// How many uplinks each has.
    pub present: usize,
    /// How many each would have with these ports.
    pub usual: usize,
    /// The names that the numbering of the spines skips, or "".
    pub skipped_names: String,
}

/// Twins, the switches above them, and the usual number of cables between two of these.
struct Pod<'a> {
    lowers: &'a [NodeId],
    uppers: Vec<NodeId>,
    cables: usize,
}

/// The ports of some switches that are linked in one direction on any of them, and those that are unlinked on all.
struct PortUse {
    used: BTreeSet<u8>,
    vacant: Vec<u8>,
}

impl<'a> Pod<'a> {
    /// Leaves out a director, which is often sold partly filled, and switches whose links are not all known.
    fn of(Context { topology, shape, .. }: &Context, lowers: &'a [NodeId]) -> Option<Self> {
        let mut pairs: BTreeMap<(NodeId, NodeId), usize> = BTreeMap::new();
        for uplink in lowers.iter().flat_map(|&lower| shape.uplinks(lower)).filter(|it| !shape.is_inner(it.link)) {
            *pairs.entry((uplink.peer.node, uplink.own.node)).or_default() += 1;
        }
        let mut uppers = Vec::from_iter(pairs.keys().map(|&(upper, _)| upper));
        uppers.dedup();
        let is_known = lowers.iter().chain(&uppers).all(|&switch| topology[switch].record.get().is_some());
        (is_known && lowers.len() > 1).then_some(Self { lowers, uppers, cables: commonest(pairs.into_values())? })
    }
}

impl PortUse {
    /// `end` is 0 for links up, and 1 for links down.
    fn of(Context { topology, shape, .. }: &Context, switches: &[NodeId], end: usize) -> Self {
        let (mut used, mut vacant) = (BTreeSet::new(), Vec::from_iter(1..=u8::MAX));
        for &switch in switches {
            let ends = topology.neighbours(switch).filter_map(|it| Some(shape.uplink(it.link)?[end]));
            used.extend(ends.filter(|port| port.node == switch).map(|port| port.number));
            let unlinked = unlinked_ports(&topology[switch]);
            vacant.retain(|port| unlinked.contains(port));
        }
        Self { used, vacant }
    }

    fn vacant_between_used(&self) -> Vec<u8> {
        let is_between = |port: &u8| self.used.first() < Some(port) && Some(port) < self.used.last();
        self.vacant.iter().copied().filter(is_between).collect()
    }

    fn vacant_just_before_used(&self, count: usize) -> Vec<u8> {
        let first = self.used.first().copied().unwrap_or_default();
        self.vacant.iter().copied().filter(|&port| port < first && usize::from(first - port) <= count).collect()
    }
}

pub fn spines(context: &Context) -> Vec<AbsentSpine> {
    let Context { topology, shape, .. } = context;
    let pods = Vec::from_iter(shape.twin_groups().iter().filter_map(|twins| Pod::of(context, twins)));
    let uses = Vec::from_iter(pods.iter().map(|pod| PortUse::of(context, pod.lowers, 0)));
    let level = |pod: &Pod| shape.level(pod.lowers[0]);
    let mut by_level: BTreeMap<u8, Vec<&BTreeSet<u8>>> = BTreeMap::new();
    pods.iter().zip(&uses).for_each(|(pod, ports)| by_level.entry(level(pod)).or_default().push(&ports.used));
    let usual = BTreeMap::from_iter(by_level.into_iter().map(|(level, used)| (level, commonest(used))));
    let names = BTreeSet::from_iter(topology.nodes.iter().map(|node| node.name.as_str()));

    let mut absent = Vec::new();
    for (pod, uplinks) in pods.iter().zip(&uses) {
        let series = Series::of(pod.uppers.iter().map(|&upper| topology[upper].name.as_str()));
        let mut skipped = series.as_ref().map(skipped_names).unwrap_or_default();
        skipped.retain(|name| !names.contains(name.as_str()));
        let mut vacant = uplinks.vacant_between_used();
        if series.is_some() && skipped.is_empty() {
            // No number is skipped, so ports were left free between the spines.
            vacant.clear();
        } else if series.as_ref().is_some_and(|series| series.numbers.first() == Some(&2)) {
            vacant.splice(0..0, uplinks.vacant_just_before_used(pod.cables));
        }
        if let Some(elsewhere) = usual[&level(pod)].filter(|used| vacant.is_empty() && used.is_superset(&uplinks.used))
        {
            vacant.extend(uplinks.vacant.iter().filter(|port| elsewhere.contains(port)));
        }
        let present = pod.uppers.len() * pod.cables;
        let is_named = !skipped.is_empty() && skipped.len() * pod.cables == vacant.len();
        let fits = is_named
            || vacant.len().is_multiple_of(pod.cables) && (vacant.len() * 2 <= present || vacant.len() == pod.cables);
        if vacant.is_empty() || !fits || baseline_tells(context, pod.lowers[0], &vacant) {
            continue;
        }
        let first = &topology[pod.lowers[0]];
        absent.push(AbsentSpine {
            name: first.name.clone(),
            leaves: nodeset::fold(pod.lowers.iter().map(|&leaf| &topology[leaf].name)),
            ports: first.record.map(|()| ports::numbered(&vacant)),
            present,
            usual: present + vacant.len(),
            skipped_names: if is_named { nodeset::fold(&skipped) } else { String::new() },
        });
    }
    absent
}

/// A series that starts at 2 skips 1. Many skipped numbers are those of racks, and not of spines.
fn skipped_names(series: &Series) -> Vec<String> {
    let (Some(&first), Some(&last)) = (series.numbers.first(), series.numbers.last()) else { return Vec::new() };
    let all = if first == 2 { 1 } else { first }..last;
    let skipped = all.filter(|number| !series.numbers.contains(number)).take(series.numbers.len() + 1);
    skipped.map(|number| series.name(number)).collect()
}

/// If these ports had links in the baseline, the comparison names what is lost.
fn baseline_tells(context: &Context, switch: NodeId, ports: &[u8]) -> bool {
    let earlier = usable_baseline(context).zip(context.topology[switch].guid);
    let Some(node) = earlier.and_then(|(baseline, guid)| Some(&baseline[baseline.node_with_guid(guid)?])) else {
        return false;
    };
    ports.iter().any(|number| node.ports.get(number).is_some_and(|port| port.link.is_some()))
}

/// For each pod whose spines all have one leaf's worth of unlinked ports among their links down: those, for a sentence.
pub fn places_of_leaves(context: &Context) -> Vec<String> {
    let mut places = Vec::new();
    let leaves = context.shape.twin_groups().iter().filter(|twins| context.shape.level(twins[0]) == 1);
    for pod in leaves.filter_map(|twins| Pod::of(context, twins)) {
        let downlinks = PortUse::of(context, &pod.uppers, 1);
        let mut vacant = downlinks.vacant_between_used();
        vacant.splice(0..0, downlinks.vacant_just_before_used(pod.cables));
        if vacant.len() == pod.cables {
            let spines = Vec::from_iter(pod.uppers.iter().map(|&spine| &context.topology[spine].name));
            places.push(format!("{} of {}", ports::numbered(&vacant), nodeset::fold(&spines)));
        }
    }
    places
}
