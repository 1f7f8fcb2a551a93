//! Follows the tables from one port to another, as ibtracert follows the switches.

use super::tables::{Address, Doubt, Fault, FaultKind, Hop, Routes, Step};
use crate::fact::{Fact, Gap};
use crate::survey::topology::{PortId, Topology};

/// The way of a packet, in one direction.
#[derive(Clone, Debug)]
pub struct Trace {
    pub from: PortId,
    pub to: PortId,
    pub lid: u16,
    /// If the outcome is unknown, these are the hops up to that switch, and then the destination's own link.
    pub hops: Vec<Hop>,
    pub outcome: Outcome,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Arrives,
    Broken(Fault),
    Unknown(Gap),
}

impl Routes {
    pub fn trace(&self, topology: &Topology, from: PortId, to: Address) -> Trace {
        let mut hops = Vec::from_iter(Hop::leaving(from, topology));
        let last_hop = topology.peer(to.port).and_then(|peer| Hop::leaving(peer, topology));
        let outcome = loop {
            let at = hops.last().map_or(from, |hop| hop.to);
            if at == to.port || to.port.number == 0 && at.node == to.port.node {
                break Outcome::Arrives;
            }
            if !topology.is_switch(at.node) {
                let why = format!("{} has no link to a switch", topology.port_label(from));
                break Outcome::Unknown(Gap::undecided(why));
            }
            match self.step(topology, at.node, to) {
                Step::Next(hop) if hops.contains(&hop) => {
                    break Outcome::Broken(Fault { kind: FaultKind::Loop, at: hop.from });
                }
                Step::Next(hop) => hops.push(hop),
                Step::Broken(fault) => break Outcome::Broken(fault),
                Step::Unknown(doubt) => {
                    hops.extend(last_hop);
                    // A switch has only one way to a port that is cabled to it.
                    let is_last_switch = last_hop.is_some_and(|hop| hop.from.node == at.node);
                    if is_last_switch && matches!(doubt, Doubt::NoRow(..)) {
                        break Outcome::Arrives;
                    }
                    break Outcome::Unknown(self.explain(topology, doubt));
                }
            }
        };
        Trace { from, to: to.port, lid: to.lid, hops, outcome }
    }
}

/// The slowest of these hops, citing its link. Among equals it is a host's own link, since the fabric then costs nothing.
pub fn narrowest(hops: &[Hop], topology: &Topology) -> Fact<Hop> {
    let mut ranked = Vec::new();
    for &hop in hops {
        match topology[hop.link].rate.value() {
            Ok(rate) => ranked.push((rate.data_gbps(), hop.is_between_switches(topology), hop)),
            Err(gap) => return Fact::unknown(gap),
        }
    }
    match ranked.into_iter().min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))) {
        Some((.., hop)) => Fact::known(hop).because(&topology[hop.link].rate),
        None => Fact::undecided("no link of the path is known"),
    }
}
