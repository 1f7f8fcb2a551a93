//! Lays the traffic from every sender to every receiver on the links that the routes give.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::sides::{Group, total_gbps};
use crate::fabric::context::Context;
use crate::fabric::routing::leaves::addresses;
use crate::fabric::routing::shortest::{SwitchGraph, Ways};
use crate::fabric::routing::spread::Spread;
use crate::fact::Gap;
use crate::survey::routes::{Address, Hop, Step};
use crate::survey::topology::NodeId;

/// InfiniBand's own limit, so a longer route is a loop.
const MAX_HOPS: usize = 64;

// Where on its way traffic meets a switch's choice of links.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    // It leaves the senders' switch.
    Leaving,
    // It leaves a switch in between.
    Passing,
    // It enters the receivers' switch.
    Entering,
}

/// The traffic at one stage of one switch.
#[derive(Default)]
pub struct Junction {
    pub spread: Spread,
    /// The greatest rate of the senders whose traffic to one receiver comes this way.
    pub senders_gbps: f64,
}

#[derive(Default)]
pub struct Traffic {
    /// Only those whose traffic is known in full.
    pub junctions: BTreeMap<(Stage, NodeId), Junction>,
    pub gap: Option<Gap>,
    /// The senders' switches with a route that is not known even as far as its first link.
    doubted: BTreeSet<NodeId>,
}

/// Traffic to the ports of one switch.
struct Target<'a> {
    context: &'a Context<'a>,
    switch: NodeId,
    ways: Vec<Ways>,
    /// Of the senders on other switches.
    senders_gbps: f64,
    /// It is followed no further than this.
    last_stage: Stage,
}

impl Traffic {
    pub fn of(
        context: &Context,
        graph: &SwitchGraph,
        senders: &[Group],
        receivers: &[Group],
        last_stage: Stage,
    ) -> Self {
        let mut traffic = Self::default();
        for group in receivers {
            let remote = Vec::from_iter(senders.iter().filter(|sender| sender.switch != group.switch));
            let local_gbps =
                senders.iter().find(|sender| sender.switch == group.switch).map_or(0.0, |sender| sender.gbps);
            let (ways, senders_gbps) = (graph.ways_to(group.switch), total_gbps(senders) - local_gbps);
            let target = Target { context, switch: group.switch, ways, senders_gbps, last_stage };
            for to in group.ports.iter().filter_map(|&port| addresses(port, context.topology).next()) {
                traffic.add(&target, &remote, to);
            }
        }
        if traffic.gap.is_some() {
            traffic
                .junctions
                .retain(|(stage, switch), _| *stage == Stage::Leaving && !traffic.doubted.contains(switch));
        }
        traffic
    }

    fn add(&mut self, target: &Target, senders: &[&Group], to: Address) {
        let mut passing: BTreeMap<Hop, f64> = BTreeMap::new();
        for sender in senders {
            let Some(mut hop) = self.next_hop(target, sender.switch, to, 0) else {
                self.doubted.insert(sender.switch);
                continue;
            };
            let ways = target.ways[sender.switch.0];
            self.spread_at(Stage::Leaving, sender.switch, sender.gbps).add(ways.exits, hop.from.number, to, 1.0);
            for hop_count in (1..).take_while(|_| target.last_stage > Stage::Leaving) {
                if hop.to.node == target.switch {
                    let spread = self.spread_at(Stage::Entering, target.switch, target.senders_gbps);
                    spread.add(ways.entries, hop.to.number, to, sender.gbps / target.senders_gbps);
                    break;
                }
                let Some(next) = self.next_hop(target, hop.to.node, to, hop_count) else { break };
                hop = next;
                if hop.to.node != target.switch {
                    *passing.entry(hop).or_default() += sender.gbps;
                }
            }
        }
        for (hop, gbps) in passing {
            let switch = hop.from.node;
            self.spread_at(Stage::Passing, switch, gbps).add(target.ways[switch.0].exits, hop.from.number, to, 1.0);
        }
    }

    fn next_hop(&mut self, target: &Target, switch: NodeId, to: Address, hop_count: usize) -> Option<Hop> {
        let (topology, routes) = (target.context.topology, &target.context.survey.routes);
        match routes.step(topology, switch, to) {
            Step::Next(hop) if hop_count < MAX_HOPS => return Some(hop),
            Step::Unknown(doubt) => self.gap.get_or_insert_with(|| routes.explain(topology, doubt)),
            _ => self.gap.get_or_insert_with(|| Gap::undecided("some routes between clients and servers are broken")),
        };
        None
    }

    fn spread_at(&mut self, stage: Stage, switch: NodeId, senders_gbps: f64) -> &mut Spread {
        let junction = self.junctions.entry((stage, switch)).or_default();
        junction.senders_gbps = junction.senders_gbps.max(senders_gbps);
        &mut junction.spread
    }
}
