//! What a link should run at, why, and whether falling short of that looks like a fault or like design.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::hardware::Hardware;
use super::peers::{Group, Member, Peers, Share};
use crate::fabric::context::Context;
use crate::fact::Fact;
use crate::survey::topology::{NodeId, PortId};
use crate::survey::{LinkRate, Speed};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    // Another cable between the same two switches.
    ParallelCable,
    // The same adapter in the hosts whose names differ only in their numbers.
    LikeHosts,
    // The links to similar hosts or switches from the same switch.
    SameSwitch,
    // The links between similar devices anywhere in the subnet.
    LikeLinks,
    // What iblinkinfo or PortInfo says that both ends support.
    Supported,
    // What the fastest models with these device ids can do.
    Models,
    // No link is meant to have a single lane.
    OneLane,
}

impl Basis {
    /// Other links do run at the expected rate.
    pub fn is_another_link(self) -> bool {
        matches!(self, Self::ParallelCable | Self::LikeHosts | Self::SameSwitch | Self::LikeLinks)
    }
}

/// A rate that a link does not reach.
pub struct Expectation {
    pub rate: Fact<LinkRate>,
    pub basis: Basis,
}

pub struct Shortfall<'a> {
    pub member: &'a Member,
    pub expected: Expectation,
    /// Slower cards, cables or switches explain it better than a fault does.
    pub is_design: bool,
    pub capping_end: Option<Fact<PortId>>,
}

pub struct Comparison<'a> {
    pub context: &'a Context<'a>,
    pub hardware: &'a Hardware<'a>,
    pub peers: &'a Peers,
}

impl Comparison<'_> {
    pub fn shortfalls<'m>(&self, members: &'m [Member]) -> Vec<Shortfall<'m>> {
        let mut shortfalls = Vec::from_iter(members.iter().filter_map(|member| self.shortfall(member)));
        // Hosts that are all slow on a leaf whose uplinks are at fault too do not just have slower cards.
        let mut bad_uplinks = HashMap::<NodeId, usize>::new();
        for shortfall in shortfalls.iter().filter(|shortfall| !shortfall.is_design) {
            if let Some([lower, _]) = self.context.shape.uplink(shortfall.member.id) {
                *bad_uplinks.entry(lower.node).or_default() += 1;
            }
        }
        for shortfall in shortfalls.iter_mut().filter(|shortfall| shortfall.member.stem.is_some()) {
            let leaf = shortfall.member.nodes[0];
            let is_bad_leaf = bad_uplinks.get(&leaf) == Some(&self.context.shape.uplinks(leaf).len());
            shortfall.is_design &= !is_bad_leaf || self.peers.is_widespread(shortfall.member);
        }
        shortfalls
    }

    fn shortfall<'m>(&self, member: &'m Member) -> Option<Shortfall<'m>> {
        let expected = self.by_peers(member).or_else(|| self.by_hardware(member))?;
        let rate = *expected.rate.get()?;
        let may_have_older_switch = expected.basis.is_another_link()
            && rate.speed > member.rate.speed
            && self.hardware.may_have_older_switch(member.id, member.rate, rate.speed);
        // Where no link like it is faster, hardware that could do more is a weak sign.
        let is_usual = match expected.basis {
            Basis::Supported => self.peers.is_widespread(member),
            Basis::Models => self.peers.tally(&Group::Class(member.class)).count(member.rate) > 1,
            _ => false,
        };
        let is_one_lane = member.rate.width == 1 && rate.width > 1;
        Some(Shortfall {
            member,
            is_design: !is_one_lane && (may_have_older_switch || is_usual || self.has_company(member)),
            capping_end: self.hardware.capping_end(member.id, member.rate, rate),
            expected,
        })
    }

    fn is_gain(&self, member: &Member, other: LinkRate) -> bool {
        other.data_gbps() > member.rate.data_gbps() && self.hardware.allows(member.id, member.rate, other)
    }

    /// The best that any group suggests, and among equals that of the closest group.
    fn by_peers(&self, member: &Member) -> Option<Expectation> {
        let usual = |group: Group| self.peers.tally(&group).usual();
        let closest = match &member.stem {
            None => (Basis::ParallelCable, self.peers.tally(&member.parallel()).best()),
            Some(stem) if stem.is_empty() => (Basis::LikeHosts, None),
            Some(stem) => (Basis::LikeHosts, usual(Group::Namesakes(member.class, stem.clone()))),
        };
        let on_switch = (Basis::SameSwitch, usual(Group::OnSwitch(member.class, member.nodes[0])));
        let anywhere = (Basis::LikeLinks, usual(Group::Class(member.class)));

        let mut best: Option<(Basis, Share)> = None;
        for (basis, share) in [closest, on_switch, anywhere] {
            let Some(share) = share.filter(|share| self.is_gain(member, share.rate)) else { continue };
            let is_better = best.is_none_or(|(_, best)| share.rate.data_gbps() > best.rate.data_gbps());
            if is_better && !(share.rate.width > member.rate.width && self.may_have_two_lanes(member, basis)) {
                best = Some((basis, share));
            }
        }
        best.map(|(basis, share)| Expectation { rate: self.context.topology[share.first].rate.clone(), basis })
    }

    /// Two lanes are normal for a slower model of a card, and on a splitter cable of which only one half is in use.
    fn may_have_two_lanes(&self, member: &Member, basis: Basis) -> bool {
        let ends = self.context.topology[member.id].ends;
        let is_at_limit = self.hardware.hinted(member.id, member.rate).is_some_and(|hint| hint.width == 2);
        let may_be_split = ends.iter().any(|end| self.hardware.is_split_ready(*end));
        member.rate.width == 2
            && match basis {
                Basis::ParallelCable => false,
                Basis::LikeHosts => is_at_limit,
                _ => is_at_limit || may_be_split,
            }
    }

    fn by_hardware(&self, member: &Member) -> Option<Expectation> {
        let (link, own) = (&self.context.topology[member.id], member.rate);
        let is_split = link.ends.iter().any(|end| self.hardware.is_split(*end));
        // A hint at more lanes says nothing of two, which may be a split port.
        let width = match own.width {
            1 if self.hardware.may_have_planes(member.id, own) => 1,
            1 if is_split => 2,
            1 => 4,
            width => width,
        };
        let port_info = match self.hardware.port_info(member.id, own) {
            [Some(near), Some(far)] => Some(near.supported.zip(&far.supported, |near, far| near.best_with(far))),
            _ => None,
        };
        let by_port_info = port_info.map(|best| best.map(|best| best.unwrap_or(own)));
        let by_hint = link.could_be.as_ref().map(|hint| hint.map(|hint| LinkRate { width, speed: hint.speed }));
        let models_speed = self.hardware.speed_far_above(member.id, own.speed);
        let candidates = [
            (Basis::Supported, by_port_info),
            (Basis::Supported, by_hint),
            (Basis::Models, models_speed.map(|speed| Fact::known(LinkRate { width, speed }))),
            (Basis::OneLane, Some(Fact::known(LinkRate { width, ..own }))),
        ];
        candidates.into_iter().find_map(|(basis, rate)| {
            let rate = rate.filter(|rate| rate.get().is_some_and(|rate| self.is_gain(member, *rate)))?;
            Some(Expectation { rate, basis })
        })
    }

    /// Enough similar links run at its rate for that to be design.
    fn has_company(&self, member: &Member) -> bool {
        let is_common = |group: Group| self.peers.tally(&group).is_common(member.rate, 0);
        // No one plans a few hosts at SDR.
        let Some(stem) = member.stem.clone().filter(|_| member.rate.speed != Speed::Sdr) else {
            return self.peers.is_widespread(member);
        };
        let namesakes = self.peers.tally(&Group::Namesakes(member.class, stem.clone()));
        let on_switch = Group::NamesakesOnSwitch(member.class, stem, member.nodes[0]);
        match namesakes.total() {
            0 | 1 => is_common(Group::Class(member.class)),
            _ => {
                namesakes.is_common(member.rate, 0)
                    || (self.peers.tally(&on_switch).count(member.rate) > 2 && is_common(on_switch))
            }
        }
    }

    /// Design that is worth a note: more could be had, and the slower rate is not what such hardware is sold for.
    pub fn is_notable(&self, shortfall: &Shortfall) -> bool {
        let (member, own) = (shortfall.member, shortfall.member.rate);
        let usual = self.peers.tally(&Group::Class(member.class)).usual();
        match shortfall.expected.basis {
            _ if own.width == 2 && own.speed >= Speed::Hdr => false,
            Basis::Supported => true,
            Basis::Models => own.speed <= Speed::Ddr,
            _ => usual.is_some_and(|usual| usual.rate.data_gbps() > own.data_gbps()),
        }
    }
}
