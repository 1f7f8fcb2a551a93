//! One bad leaf is one finding: merges what a rule says of many links of one switch.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::places::Places;
use super::shape::{LinkRole, Shape};
use crate::engine::{Finding, Severity, has_tag};
use crate::survey::topology::{NodeId, PortId, Topology};
use crate::text::{fold_names, listed, nodeset};

/// Two bad cables on one switch are chance.
const MIN_PORTS: usize = 3;
/// Less than half of a switch's links point to it only if they are this many, and far more than elsewhere.
const MIN_SCATTERED_PORTS: usize = 4;
const FAR_MORE: f64 = 10.0;
/// The tag of the rules whose findings a bad switch can cause. Others are merged without blaming it.
const PHYSICAL: &str = "cable";
/// A link that trains badly loses lanes or speed, so these tell of one fault.
const RATE_RULES: [&str; 2] = ["fabric-link-narrow", "fabric-link-slow"];

/// A finding, by its place in the list, and a switch's port that it is about.
#[derive(Clone, Copy)]
struct Hit {
    finding: usize,
    port: PortId,
}

type HitsBySwitch = BTreeMap<NodeId, Vec<Hit>>;

/// `findings` are worst first, and stay so.
pub fn by_switch(findings: Vec<Finding>, topology: &Topology, shape: &Shape) -> Vec<Finding> {
    let folder = Folder { topology, shape };
    let mut slots = Vec::from_iter(findings.into_iter().map(Some));
    for switches in folder.hits(&slots) {
        let everywhere = HashSet::<usize>::from_iter(switches.values().flatten().map(|hit| hit.finding)).len();
        // A bad leaf's uplinks are a part of each spine's links too, but a smaller part.
        let mut ranked = Vec::from_iter(switches.into_values().map(|hits| (folder.worst_side(&hits), hits)));
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.len().cmp(&a.1.len())));
        let mut taken = HashSet::new();
        for (_, mut hits) in ranked {
            hits.retain(|hit| !taken.contains(&hit.finding));
            let Some(first) = hits.first().filter(|_| hits.len() >= MIN_PORTS) else { continue };
            let links = folder.links_of(first.port.node).max(hits.len());
            let elsewhere = share(everywhere - hits.len(), topology.links.len().saturating_sub(links));
            let (side, here) = (folder.worst_side(&hits), share(hits.len(), links));
            if side >= 0.5 || (hits.len() >= MIN_SCATTERED_PORTS && here >= FAR_MORE * elsewhere) {
                taken.extend(hits.iter().map(|hit| hit.finding));
                let group = Vec::from_iter(hits.iter().filter_map(|hit| slots[hit.finding].take()));
                slots[first.finding] = folder.merge(&group, &hits, side.max(here) >= 2.0 * elsewhere);
            }
        }
    }
    slots.into_iter().flatten().collect()
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

struct Folder<'a> {
    topology: &'a Topology,
    shape: &'a Shape,
}

impl Folder<'_> {
    /// For each rule, the hits on each switch. A rule's notes are kept apart from its warnings.
    fn hits(&self, findings: &[Option<Finding>]) -> Vec<HitsBySwitch> {
        let places = Places::of(self.topology);
        let mut rules = BTreeMap::<_, HitsBySwitch>::new();
        for (at, finding) in findings.iter().enumerate() {
            let Some(finding) = finding.as_ref().filter(|finding| finding.subjects.len() == 1) else { continue };
            let Some(named) = places.port(&finding.subjects[0]).filter(|port| port.number > 0) else { continue };
            let rule = if RATE_RULES.contains(&finding.rule.as_str()) { RATE_RULES[0] } else { finding.rule.as_str() };
            let peer = self.topology.peer(named).filter(|peer| peer.node != named.node);
            for port in [named].into_iter().chain(peer).filter(|end| self.topology.is_switch(end.node)) {
                let switches = rules.entry((rule, finding.severity == Severity::Info)).or_default();
                switches.entry(port.node).or_default().push(Hit { finding: at, port });
            }
        }
        rules.into_values().collect()
    }

    fn links_of(&self, switch: NodeId) -> usize {
        self.topology.neighbours(switch).filter(|next| self.shape.role(next.link) != LinkRole::Aggregation).count()
    }

    /// The largest share that is hit of the switch's links to any one level: its hosts, its uplinks or its downlinks.
    fn worst_side(&self, hits: &[Hit]) -> f64 {
        let ports = BTreeSet::from_iter(hits.iter().map(|hit| hit.port));
        let Some(first) = ports.first().filter(|_| ports.len() >= MIN_PORTS) else { return 0.0 };
        let mut sides = BTreeMap::<u8, (usize, usize)>::new();
        for next in self.topology.neighbours(first.node) {
            if self.shape.role(next.link) != LinkRole::Aggregation {
                let (hit, all) = sides.entry(self.shape.level(next.peer.node)).or_default();
                *hit += usize::from(ports.contains(&next.own));
                *all += 1;
            }
        }
        let (hit, all) = sides.values().fold((0, 0), |sum, side| (sum.0 + side.0, sum.1 + side.1));
        let large_sides = sides.into_values().chain([(hit, all)]).filter(|(hit, _)| *hit >= MIN_PORTS);
        large_sides.map(|(hit, all)| share(hit, all)).fold(0.0, f64::max)
    }

    /// `stands_out` says that the rest of the fabric is much better off.
    fn merge(&self, group: &[Finding], hits: &[Hit], stands_out: bool) -> Option<Finding> {
        let (topology, mut merged) = (self.topology, group.first()?.clone());
        let ports = BTreeSet::from_iter(hits.iter().map(|hit| hit.port));
        let switch = &topology[ports.first()?.node].name;
        let peers = Vec::from_iter(ports.iter().filter_map(|port| topology.peer(*port)));
        let far_nodes = BTreeSet::from_iter(peers.iter().map(|peer| &topology[peer.node].name));
        let hosts = peers.iter().map(|peer| &topology[peer.node]).map(|node| node.host.as_ref().unwrap_or(&node.name));
        let to = if peers.is_empty() { String::new() } else { format!(" (to {})", nodeset::fold(hosts)) };
        let (count, example) = (ports.len(), &merged.summary);
        let is_mixed = group.iter().any(|finding| finding.rule != merged.rule);
        let alike = if is_mixed { "are narrow or slow" } else { "have the same finding" };
        if stands_out && has_tag(&merged.tags, PHYSICAL) {
            // Parallel cables do not tell which of their two switches it is.
            let other = far_nodes.first().filter(|_| far_nodes.len() == 1 && peers.len() == count);
            let suspect = other.map_or_else(|| switch.clone(), |other| format!("{switch} or {other}"));
            merged.summary = format!("Suspect {suspect} itself: {count} of its ports{to} {alike}. Example: {example}");
            merged.fix.advice = format!(
                "Before changing cables, check {suspect}: its log, temperature, power, firmware and port settings, and \
                 whether these cables are of one batch or were moved. If it is sound, treat each link like the first. {}",
                merged.fix.advice
            );
        } else {
            merged.summary = format!("{count} ports of {switch}{to} {alike}. Example: {example}");
            merged.fix.advice = format!("Treat each port like the first. {}", merged.fix.advice);
        }
        let each = ports.iter().map(|&port| match topology.peer(port) {
            Some(peer) => format!("{} to {}", port.number, topology.port_label(peer)),
            None => port.number.to_string(),
        });
        merged.why =
            format!("{} The ports of {switch} are {}.", merged.why, listed(&Vec::from_iter(each))).trim().into();
        merged.subjects = group.iter().map(|finding| finding.subject.clone()).collect();
        // Not the switch's name, since a waiver must be able to quote it.
        merged.subject = fold_names(&merged.subjects);
        merged.take_evidence_and_actions(group);
        Some(merged)
    }
}
