//! What the two ends of a link can do, as far as the files show.

use crate::fabric::context::Context;
use crate::fact::Fact;
use crate::subjects::hca::{Family, MELLANOX};
use crate::survey::abilities::PortAbilities;
use crate::survey::topology::{LinkId, NodeId, NodeKind, PortId, Topology};
use crate::survey::{LinkRate, Speed};

/// By device id: InfiniScale IV, SwitchX, Switch-IB, Switch-IB 2, Quantum, Quantum-2 and Quantum-3.
#[rustfmt::skip]
const SWITCH_CHIPS: [(u16, Speed); 7] = [
    (0xbd36, Speed::Qdr), (0xc738, Speed::Fdr), (0xcb20, Speed::Edr), (0xcf08, Speed::Edr),
    (0xd2f0, Speed::Hdr), (0xd2f2, Speed::Ndr), (0xd2f4, Speed::Xdr),
];
/// A switch that is set up for splitter cables counts each half of a socket as a port.
const SPLIT_READY_PORTS: u8 = 80;

pub struct Hardware<'a> {
    context: &'a Context<'a>,
    /// For each node, the fastest speed of any of its links.
    fastest_seen: Vec<Option<Speed>>,
    /// For each node, the speed of the fastest model with its device id.
    fastest_made: Vec<Option<Speed>>,
    names_ndr: bool,
    has_iblinkinfo: bool,
}

impl<'a> Hardware<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        let topology = context.topology;
        let mut fastest_seen = vec![None; topology.nodes.len()];
        for link in &topology.links {
            for end in link.ends {
                fastest_seen[end.node.0] = fastest_seen[end.node.0].max(link.rate.get().map(|rate| rate.speed));
            }
        }
        let mut tools = context.survey.files.iter().flat_map(|file| &file.tools);
        Self {
            context,
            names_ndr: fastest_seen.iter().any(|speed| *speed >= Some(Speed::Ndr)),
            fastest_seen,
            fastest_made: Vec::from_iter((0..topology.nodes.len()).map(|node| fastest_made(topology, NodeId(node)))),
            has_iblinkinfo: tools.any(|tool| tool.starts_with("iblinkinfo")),
        }
    }

    fn ends(&self, link: LinkId) -> [PortId; 2] {
        self.context.topology[link].ends
    }

    /// The speed that the fastest models of both ends have in common.
    fn models_speed(&self, link: LinkId) -> Option<Speed> {
        let [near, far] = self.ends(link).map(|end| self.fastest_made[end.node.0]);
        Some(near?.min(far?))
    }

    /// That speed, if no slower model explains `speed`. They share a device id, but none has less than half the speed.
    pub fn speed_far_above(&self, link: LinkId, speed: Speed) -> Option<Speed> {
        self.models_speed(link).filter(|best| best.lane_gbps() > 2.0 * speed.lane_gbps())
    }

    /// A tool that is older than NDR may give it the name of one of the first speeds.
    pub fn may_be_misnamed(&self, link: LinkId, rate: LinkRate) -> bool {
        !self.names_ndr && rate.speed <= Speed::Fdr10 && self.models_speed(link) >= Some(Speed::Ndr)
    }

    /// Such a port may be several planes, each of them a narrow link.
    pub fn may_have_planes(&self, link: LinkId, rate: LinkRate) -> bool {
        rate.speed == Speed::Xdr || self.models_speed(link) == Some(Speed::Xdr)
    }

    /// What both ends support according to iblinkinfo, which adds a hint to every link that runs below that.
    pub fn hinted(&self, link: LinkId, rate: LinkRate) -> Option<LinkRate> {
        let (topology, near) = (self.context.topology, self.ends(link)[0]);
        let hint = topology[link].could_be.as_ref().and_then(Fact::get).copied();
        let is_shown = self.has_iblinkinfo && topology.port(near)?.state.is_some();
        let best = hint.or(is_shown.then_some(rate))?;
        // The hint ends at QDR if an end does not tell its extended speeds, and any link falls back to SDR.
        let models_speed = self.speed_far_above(link, best.speed);
        if best.speed != Speed::Sdr && models_speed.is_none() {
            return Some(best);
        }
        let speed = self.fastest_seen[near.node.0].into_iter().chain(models_speed).min()?;
        Some(LinkRate { speed: speed.max(best.speed), ..best })
    }

    /// Nothing shows that a switch at one end is a model that has this speed.
    pub fn may_have_older_switch(&self, link: LinkId, rate: LinkRate, speed: Speed) -> bool {
        let topology = self.context.topology;
        let is_at_limit = self.hinted(link, rate).is_some_and(|hint| hint.speed == rate.speed);
        let is_unproven = |end: &PortId| {
            let node = &topology[end.node];
            let may_be_older = node.device_id.is_none() || is_at_limit;
            node.kind == NodeKind::Switch && may_be_older && self.fastest_seen[end.node.0] < Some(speed)
        };
        let hinted = topology[link].could_be.as_ref().and_then(Fact::get).map(|hint| hint.speed);
        hinted < Some(speed) && self.ends(link).iter().any(is_unproven)
    }

    pub fn is_split_ready(&self, end: PortId) -> bool {
        let node = &self.context.topology[end.node];
        node.port_count.max(node.ports.keys().next_back().copied()) >= Some(SPLIT_READY_PORTS)
    }

    /// It is the second half of a socket, or the second half has a link of its own.
    pub fn is_split(&self, end: PortId) -> bool {
        let second_half = PortId { number: end.number.saturating_add(1), ..end };
        self.is_split_ready(end) && (end.number.is_multiple_of(2) || self.context.topology.peer(second_half).is_some())
    }

    /// The PortInfo of each end. One that does not support the link's rate is of another time or port.
    pub fn port_info(&self, link: LinkId, rate: LinkRate) -> [Option<&'a PortAbilities>; 2] {
        let fits = |port: &&PortAbilities| port.supported.get().is_some_and(|modes| modes.has(rate));
        self.ends(link).map(|end| self.context.survey.abilities.of(end).filter(fits))
    }

    /// Whether `other` is within all the limits that are known of this link's ends.
    pub fn allows(&self, link: LinkId, rate: LinkRate, other: LinkRate) -> bool {
        let is_split = rate.width <= 2 && self.ends(link).iter().any(|end| self.is_split(*end));
        let mut supported = self.port_info(link, rate).into_iter().flatten().filter_map(|port| port.supported.get());
        supported.all(|modes| modes.has(other))
            && !(is_split && other.width > 2)
            && !(self.may_have_planes(link, rate) && other.width > rate.width)
    }

    /// The end whose enabled widths or speeds hold the link below `expected`.
    pub fn capping_end(&self, link: LinkId, rate: LinkRate, expected: LinkRate) -> Option<Fact<PortId>> {
        for (end, port) in self.ends(link).into_iter().zip(self.port_info(link, rate)) {
            let Some(port) = port else { continue };
            // A list without the rate at which the link runs is not in force.
            let [supported, enabled] =
                [&port.supported, &port.enabled].map(|modes| modes.get().filter(|modes| modes.has(rate))?.best());
            let Some((supported, enabled)) = supported.zip(enabled) else { continue };
            let caps_width = enabled.width <= rate.width && rate.width < expected.width.min(supported.width);
            let caps_speed = enabled.speed <= rate.speed && rate.speed < expected.speed.min(supported.speed);
            if caps_width || caps_speed {
                return Some(Fact::known(end).because(&port.enabled).because(&port.supported));
            }
        }
        None
    }
}

fn fastest_made(topology: &Topology, node: NodeId) -> Option<Speed> {
    let id = topology[node].device_id?;
    match topology[node].kind {
        NodeKind::Switch => SWITCH_CHIPS.iter().find(|(chip, _)| *chip == id).map(|(_, speed)| *speed),
        _ => Family::of(MELLANOX, id.into()).filter(|family| !family.is_virtual_function)?.fastest,
    }
}
