//! What became of each link of the baseline.

use std::collections::HashMap;

use super::matching::Matching;
use crate::survey::topology::{Link, LinkId, NodeId, NodeKind, PortId, Topology};

#[derive(Default)]
pub struct Fates {
    /// Earlier and present links between the same ports.
    pub kept: Vec<(LinkId, LinkId)>,
    /// Earlier links, and the present ones that stand for them at other ports.
    pub moved: Vec<(LinkId, LinkId)>,
    /// Earlier links that the present scan does not show, which may be the scan's fault.
    pub unseen: Vec<LinkId>,
    /// Present links that stand for no earlier one.
    pub new: Vec<LinkId>,
}

/// An aggregation node comes and goes with SHARP's manager.
fn cables(topology: &Topology) -> impl Iterator<Item = LinkId> {
    let is_cable = |link: &Link| link.ends.iter().all(|end| topology[end.node].kind != NodeKind::AggregationNode);
    topology.link_ids().filter(move |&link| is_cable(&topology[link]))
}

fn nodes(ends: [PortId; 2]) -> [NodeId; 2] {
    [ends[0].node.min(ends[1].node), ends[0].node.max(ends[1].node)]
}

impl Fates {
    pub fn of(matching: &Matching) -> Self {
        let Matching { earlier, present, .. } = *matching;
        let mut fates = Self::default();
        let mut is_taken = vec![false; present.links.len()];
        let ends_now = |link: LinkId| earlier[link].ends.map(|end| matching.port(end));
        let link_at = |port: Option<PortId>| present.port(port?)?.link;
        let mut changed = Vec::new();
        for old in cables(earlier) {
            let [near, far] = ends_now(old);
            match link_at(near).filter(|_| near.and_then(|near| present.peer(near)) == far) {
                Some(new) => {
                    is_taken[new.0] = true;
                    fates.kept.push((old, new));
                }
                None => changed.push(old),
            }
        }

        let mut between: HashMap<[NodeId; 2], Vec<LinkId>> = HashMap::new();
        for new in cables(present).filter(|link| !is_taken[link.0]) {
            between.entry(nodes(present[new].ends)).or_default().push(new);
        }
        for old in changed {
            let [near, far] = ends_now(old);
            let joins_switches =
                |topology: &Topology, link: LinkId| topology[topology[link].ends[1].node].kind == NodeKind::Switch;
            let mut candidates = Vec::new();
            if !joins_switches(earlier, old) {
                candidates.extend(link_at(far));
            } else if let (Some(one), Some(other)) = (near, far) {
                let parallel = between.get(&nodes([one, other])).into_iter().flatten().copied();
                candidates.extend(link_at(near).into_iter().chain(link_at(far)).chain(parallel));
                candidates.retain(|&new| joins_switches(present, new));
                candidates.sort_by_key(|&new| nodes(present[new].ends) != nodes([one, other]));
            }
            match candidates.into_iter().find(|new| !is_taken[new.0]) {
                Some(new) => {
                    is_taken[new.0] = true;
                    fates.moved.push((old, new));
                }
                None => fates.unseen.push(old),
            }
        }
        fates.new = cables(present).filter(|link| !is_taken[link.0]).collect();
        fates
    }
}
