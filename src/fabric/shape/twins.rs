//! Sorts switches into groups that share most of their neighbours.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::subnet::Subnet;

pub struct Group {
    pub members: Vec<usize>,
    /// Those of its most typical members.
    pub neighbours: Vec<usize>,
}

/// Takes each switch with its sorted neighbours. It compares a switch only with the groups that one of these leads to,
/// so that the cost grows with the links and not with the pairs of switches.
pub fn alike(switches: impl IntoIterator<Item = (usize, Vec<usize>)>) -> Vec<Group> {
    let mut identical: BTreeMap<Vec<usize>, Vec<usize>> = BTreeMap::new();
    for (switch, neighbours) in switches {
        identical.entry(neighbours).or_default().push(switch);
    }
    let mut classes = Vec::from_iter(identical.into_iter().map(|(neighbours, members)| Group { members, neighbours }));
    classes.sort_by_key(|class| Reverse((class.members.len() * class.neighbours.len(), class.neighbours.len())));

    let mut groups: Vec<Group> = Vec::new();
    let mut groups_at: HashMap<usize, Vec<usize>> = HashMap::new();
    for class in classes {
        let mut overlaps: BTreeMap<usize, usize> = BTreeMap::new();
        for &group in class.neighbours.iter().filter_map(|neighbour| groups_at.get(neighbour)).flatten() {
            *overlaps.entry(group).or_default() += 1;
        }
        let closest = overlaps.iter().min_by_key(|&(_, &shared)| Reverse(shared)).filter(|&(&group, &shared)| {
            let has_all_and_more = overlaps.len() == 1 && shared == groups[group].neighbours.len();
            shared * 2 > class.neighbours.len() || has_all_and_more
        });
        if let Some((&group, _)) = closest {
            groups[group].members.extend(class.members);
        } else {
            class.neighbours.iter().for_each(|&neighbour| groups_at.entry(neighbour).or_default().push(groups.len()));
            groups.push(class);
        }
    }
    groups
}

/// The first group that has each neighbour.
pub fn owners(groups: &[Group]) -> HashMap<usize, usize> {
    let mut owners = HashMap::new();
    for (index, group) in groups.iter().enumerate() {
        for &neighbour in &group.neighbours {
            owners.entry(neighbour).or_insert(index);
        }
    }
    owners
}

/// Switches are compared by what is above them, and those at the top by what is below.
pub fn twins(subnet: &Subnet, levels: &[u8]) -> Vec<Vec<usize>> {
    let above = |switch: usize| subnet.around(switch, |other| levels[other] > levels[switch]);
    let below = |switch: usize| subnet.around(switch, |other| levels[other] < levels[switch]);
    let (mut tops, lower): (Vec<usize>, Vec<usize>) = subnet.indexes().partition(|&switch| above(switch).is_empty());
    // A leaf that is cabled straight to the cores is no twin of the spines beside it.
    let (leaves, spines): (Vec<usize>, Vec<usize>) = lower.into_iter().partition(|&switch| below(switch).is_empty());
    let mut groups = alike(spines.into_iter().map(|switch| (switch, above(switch))));

    let mut group_of = HashMap::new();
    for (index, group) in groups.iter().enumerate() {
        group_of.extend(group.members.iter().map(|&member| (member, index)));
    }
    // A spine that has lost every uplink is not at the top: it belongs to the group in which its pod has no member.
    tops.retain(|&switch| {
        let siblings = below(switch).first().map(|&leaf| above(leaf)).unwrap_or_default();
        let taken = Vec::from_iter(siblings.iter().filter_map(|sibling| group_of.get(sibling).copied()));
        if taken.is_empty() || taken.len() * 2 < siblings.len() {
            return true;
        }
        let taken = BTreeSet::from_iter(taken);
        let mut open = Vec::from_iter((0..groups.len()).filter(|&it| levels[groups[it].members[0]] == levels[switch]));
        if open.len() > 1 {
            open.retain(|group| !taken.contains(group));
        }
        if let [group] = open[..] {
            groups[group].members.push(switch);
        }
        open.len() != 1
    });
    groups.extend(alike(leaves.into_iter().map(|switch| (switch, above(switch)))));
    groups.extend(alike(tops.into_iter().map(|switch| (switch, below(switch)))));
    groups.into_iter().map(|group| group.members).collect()
}
