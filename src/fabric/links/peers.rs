//! Sorts links into groups that should run alike, and counts the rates in each.

use std::collections::{BTreeMap, HashMap};

use super::hardware::Hardware;
use crate::fabric::context::Context;
use crate::fabric::shape::LinkRole;
use crate::survey::topology::{LinkId, NodeId};
use crate::survey::{LinkRate, Speed};

/// Fewer links at one rate may well be faults that happen to be alike.
const MIN_COMMON: usize = 4;

/// Links that have the same place in the fabric, and the same kinds of device at their ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Class {
    subnet: usize,
    levels: [u8; 2],
    is_inner: bool,
    device_ids: [Option<u16>; 2],
    /// iblinkinfo has no device ids, but this tells older cards from newer ones too. Links between switches have none,
    /// since a switch shows its age by its other links.
    supported_speed: Option<Speed>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Group {
    Parallel([NodeId; 2]),
    /// Adapters whose descriptions differ only in the host's number, as `oss01 mlx5_1` and `oss02 mlx5_1` do.
    Namesakes(Class, String),
    NamesakesOnSwitch(Class, String, NodeId),
    OnSwitch(Class, NodeId),
    Class(Class),
}

/// A link whose rate can be judged.
pub struct Member {
    pub id: LinkId,
    pub rate: LinkRate,
    pub class: Class,
    /// The node at its first end, and at its other.
    pub nodes: [NodeId; 2],
    /// The description of the adapter at its end without the host's number. `None` between switches.
    pub stem: Option<String>,
}

impl Member {
    pub fn new(context: &Context, hardware: &Hardware, id: LinkId, rate: LinkRate) -> Self {
        let topology = context.topology;
        let ends = topology[id].ends;
        let nodes = ends.map(|end| end.node);
        let mut kinds = nodes.map(|node| (context.shape.level(node), topology[node].device_id));
        kinds.sort_unstable();
        let is_to_host = context.shape.role(id) == LinkRole::Host;
        let class = Class {
            subnet: topology.port(ends[0]).map_or(0, |port| port.subnet),
            levels: kinds.map(|(level, _)| level),
            is_inner: context.shape.is_inner(id),
            device_ids: kinds.map(|(_, device_id)| device_id),
            supported_speed: hardware.hinted(id, rate).filter(|_| is_to_host).map(|hint| hint.speed),
        };
        let adapter = &topology[nodes[1]];
        let stem = is_to_host.then(|| match &adapter.host {
            Some(host) => adapter.description.replacen(host, &host.replace(|c: char| c.is_ascii_digit(), ""), 1),
            None => String::new(),
        });
        Self { id, rate, class, nodes, stem }
    }

    fn groups(&self) -> Vec<Group> {
        let (class, [near, far]) = (self.class, self.nodes);
        let mut groups = vec![Group::Class(class), Group::OnSwitch(class, near)];
        groups.extend(match &self.stem {
            Some(stem) => [Group::Namesakes(class, stem.clone()), Group::NamesakesOnSwitch(class, stem.clone(), near)],
            None => [self.parallel(), Group::OnSwitch(class, far)],
        });
        groups
    }

    pub fn parallel(&self) -> Group {
        let [near, far] = self.nodes;
        Group::Parallel([near.min(far), near.max(far)])
    }
}

/// The links of a group that run at one rate.
#[derive(Clone, Copy)]
pub struct Share {
    pub rate: LinkRate,
    pub count: usize,
    pub first: LinkId,
}

/// The rates of a group, fastest first.
#[derive(Default)]
pub struct Tally(Vec<Share>);

impl Tally {
    fn add(&mut self, member: &Member) {
        match self.0.iter_mut().find(|share| share.rate == member.rate) {
            Some(share) => share.count += 1,
            None => {
                self.0.push(Share { rate: member.rate, count: 1, first: member.id });
                self.0.sort_by(|a, b| b.rate.data_gbps().total_cmp(&a.rate.data_gbps()).then(b.rate.cmp(&a.rate)));
            }
        }
    }

    pub fn total(&self) -> usize {
        self.0.iter().map(|share| share.count).sum()
    }

    pub fn count(&self, rate: LinkRate) -> usize {
        self.0.iter().find(|share| share.rate == rate).map_or(0, |share| share.count)
    }

    pub fn best(&self) -> Option<Share> {
        self.0.first().copied()
    }

    /// The best rate that half of the links reach.
    pub fn usual(&self) -> Option<Share> {
        let (total, mut reached) = (self.total(), 0);
        self.0.iter().copied().find(|share| {
            reached += share.count;
            2 * reached >= total
        })
    }

    /// So many links have this rate that it is no accident: all of them, or a quarter. `apart` of them do not count.
    pub fn is_common(&self, rate: LinkRate, apart: usize) -> bool {
        let (count, total) = (self.count(rate), self.total());
        let rest = count.saturating_sub(apart);
        (count >= 2 && count == total)
            || (count >= MIN_COMMON && 4 * count >= 3 * total)
            || (rest >= MIN_COMMON && 4 * rest >= total)
    }
}

#[derive(Default)]
pub struct Peers {
    tallies: HashMap<Group, Tally>,
    /// For a class and a rate, the most such links that any one switch has.
    most_on_one_switch: HashMap<Class, BTreeMap<LinkRate, usize>>,
    none: Tally,
}

impl Peers {
    /// A single lane is no rate that anyone plans for, so such a link is no one's example.
    pub fn of(context: &Context, members: &[Member]) -> Self {
        let mut peers = Self::default();
        for member in members.iter().filter(|member| member.rate.width > 1 || member.rate.speed == Speed::Xdr) {
            for group in member.groups() {
                let is_switch = matches!(group, Group::OnSwitch(_, node) if context.topology.is_switch(node));
                let tally = peers.tallies.entry(group).or_default();
                tally.add(member);
                if is_switch {
                    let most =
                        peers.most_on_one_switch.entry(member.class).or_default().entry(member.rate).or_default();
                    *most = tally.count(member.rate).max(*most);
                }
            }
        }
        peers
    }

    pub fn tally(&self, group: &Group) -> &Tally {
        self.tallies.get(group).unwrap_or(&self.none)
    }

    /// It leads to a named host, and no host of that series has the same kind of adapter.
    pub fn is_one_of_a_kind(&self, member: &Member) -> bool {
        let stem = member.stem.clone().filter(|stem| !stem.is_empty());
        stem.is_some_and(|stem| self.tally(&Group::Namesakes(member.class, stem)).total() <= 1)
    }

    /// Its rate is common in its class, and not just on one switch.
    pub fn is_widespread(&self, member: &Member) -> bool {
        let on_one_switch = self.most_on_one_switch.get(&member.class).and_then(|most| most.get(&member.rate));
        self.tally(&Group::Class(member.class)).is_common(member.rate, on_one_switch.copied().unwrap_or_default())
    }
}
