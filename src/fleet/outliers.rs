//! Finds the nodes that differ from most others of their kind.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use serde_json::Value;

use super::kind::Kind;
use super::roster::{NodeId, Nodes, Roster};
use super::values::{Share, Values};
use super::{settings, unknown};

/// A value is usual where this many nodes have it, and three quarters of those that could read it.
const MIN_USUAL: usize = 3;
/// With more values than this and no usual one, a setting is each node's own.
const MAX_SPLIT_VALUES: usize = 3;

/// The nodes of one kind.
#[derive(Serialize)]
pub struct Group {
    pub name: String,
    pub hardware: Option<String>,
    pub role: Option<&'static str>,
    pub nodes: Nodes,
    /// Why no outliers were looked for.
    pub not_compared: Option<&'static str>,
}

#[derive(Serialize)]
pub struct Difference {
    /// The name of the nodes' group.
    pub kind: String,
    pub setting: String,
    /// The commonest first.
    pub values: Vec<Share>,
}

#[derive(Default)]
struct Members {
    nodes: Vec<NodeId>,
    settings: BTreeMap<String, Values>,
}

#[derive(Default)]
pub struct Tally(BTreeMap<Kind, Members>);

fn name(kind: &Kind) -> String {
    format!("{} with {}", kind.role.unwrap_or("unknown role"), kind.hardware.as_deref().unwrap_or("unknown hardware"))
}

impl Tally {
    pub fn add(&mut self, node: NodeId, facts: &Value, unknown: &mut unknown::Tally) {
        let kind = Kind::of(facts);
        let is_comparable = kind.is_comparable();
        let members = self.0.entry(kind).or_default();
        members.nodes.push(node);
        if is_comparable {
            for setting in settings::of(facts) {
                match setting.value {
                    Some(value) => members.settings.entry(setting.name).or_default().add(&value, node),
                    None => unknown.add_setting(node, &setting.name),
                }
            }
        }
    }

    /// The largest first.
    pub fn groups(&self, roster: &Roster) -> Vec<Group> {
        let mut groups = Vec::from_iter(self.0.iter().map(|(kind, members)| Group {
            name: name(kind),
            hardware: kind.hardware.clone(),
            role: kind.role,
            nodes: roster.nodes(&members.nodes),
            not_compared: match members.nodes.len() {
                _ if !kind.is_comparable() => Some("not known to be alike"),
                ..=MIN_USUAL => Some("too few"),
                _ => None,
            },
        }));
        groups.sort_by_key(|group| Reverse(group.nodes.count));
        groups
    }

    /// The outliers, and the splits.
    pub fn differences(&self, roster: &Roster) -> (Vec<Difference>, Vec<Difference>) {
        let (mut outliers, mut splits) = (Vec::new(), Vec::new());
        for (kind, members) in self.0.iter().filter(|(_, members)| members.nodes.len() > MIN_USUAL) {
            outliers.extend(self.lost_devices(kind, members, roster));
            let of_module = members.settings.iter().filter(|(setting, _)| setting.starts_with("ko2iblnd."));
            let explained: HashSet<NodeId> = of_module.flat_map(|(_, values)| unusual(&values.ranked())).collect();
            for (setting, values) in &members.settings {
                let ranked = values.ranked();
                let [(_, commonest), _, ..] = ranked[..] else { continue };
                let others = unusual(&ranked);
                // One option of the module moves several of the tunables in use.
                if setting.starts_with(settings::LNET_TUNABLE_PREFIX)
                    && others.iter().all(|node| explained.contains(node))
                {
                    continue;
                }
                let difference =
                    || Difference { kind: name(kind), setting: setting.clone(), values: values.shares(roster) };
                if is_usual(commonest.len(), others.len()) {
                    outliers.push(difference());
                } else if commonest.len() > 1 && ranked.len() <= MAX_SPLIT_VALUES {
                    splits.push(difference());
                }
            }
        }
        (outliers, splits)
    }

    /// A node that lost a card is of another kind, and so is a login node that never had it. Only its name tells them apart.
    fn lost_devices(&self, whole: &Kind, members: &Members, roster: &Roster) -> Option<Difference> {
        let usual = whole.hardware.as_ref().filter(|_| whole.is_comparable())?;
        let names = HashSet::<String>::from_iter(members.nodes.iter().map(|&node| roster.name_without_digits(node)));
        let (mut values, mut odd) = (Values::default(), 0);
        for (kind, others) in self.0.iter().filter(|(kind, _)| kind.lacks_devices_of(whole)) {
            for &node in others.nodes.iter().filter(|&&node| names.contains(&roster.name_without_digits(node))) {
                values.add(kind.hardware.as_ref()?, node);
                odd += 1;
            }
        }
        (odd > 0 && is_usual(members.nodes.len(), odd)).then(|| {
            members.nodes.iter().for_each(|&node| values.add(usual, node));
            Difference { kind: name(whole), setting: "RDMA devices".into(), values: values.shares(roster) }
        })
    }
}

fn is_usual(nodes: usize, others: usize) -> bool {
    nodes >= MIN_USUAL && nodes >= 3 * others
}

/// The nodes that do not have the commonest value.
fn unusual(ranked: &[(&str, &[NodeId])]) -> Vec<NodeId> {
    ranked.iter().skip(1).flat_map(|(_, nodes)| nodes.iter().copied()).collect()
}
