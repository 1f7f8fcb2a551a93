//! Holds what the logs say against the topology and the managers' own answers, which may be of a later time.

use std::collections::{BTreeMap, BTreeSet};

use super::answers::{Manager, ManagerState};
use super::run::{Routing, Run};
use crate::fact::{Evidence, Fact};
use crate::survey::guid::Guid;
use crate::survey::topology::{NodeId, PortId, PortState, Topology};

#[derive(Debug)]
pub struct ManagerLog {
    /// The manager's own. Only the start of its log names it.
    pub port: Option<PortId>,
    pub routing: Option<Routing>,
    pub other_keys: Vec<OtherKey>,
    pub refusals: Vec<Refusal>,
}

/// A manager that this one ignores, since its sm_key differs.
#[derive(Debug)]
pub struct OtherKey {
    /// A directed route or `LID 7`, as the log has it. Old versions give none.
    pub place: String,
    pub node: Option<NodeId>,
    pub line: Evidence,
}

/// A port that was not let into a group.
#[derive(Debug)]
pub struct Refusal {
    pub port: Guid,
    /// That of the broadcast group. Old versions do not name the group, which may then be any.
    pub pkey: Option<u16>,
    pub line: Evidence,
}

#[derive(Debug)]
pub struct DuplicateGuid {
    /// The node's.
    pub guid: Guid,
    /// Two or more, sorted.
    pub seen_at: Vec<AttachedPort>,
    pub record: Fact<()>,
}

/// A switch's port.
#[derive(Debug)]
pub struct AttachedPort {
    pub node: Guid,
    pub number: u8,
    /// `None` if the topology lacks that switch.
    pub id: Option<PortId>,
}

impl ManagerLog {
    pub(super) fn of(run: Run, topology: &Topology) -> Self {
        let port = run.port.and_then(|guid| topology.port_with_guid(guid));
        let mut log = Self { port, routing: run.routing, other_keys: Vec::new(), refusals: Vec::new() };
        for (place, logged) in run.other_keys {
            log.other_keys.push(OtherKey { node: node_at(&place, port, topology), place, line: logged.line });
        }
        for (port, groups) in run.refusals {
            log.refusals.extend(groups.into_iter().map(|(pkey, logged)| Refusal { port, pkey, line: logged.line }));
        }
        log
    }
}

/// A directed route is 0, then the port by which it leaves each node.
fn node_at(place: &str, start: Option<PortId>, topology: &Topology) -> Option<NodeId> {
    if let Some(lid) = place.strip_prefix("LID ") {
        return match topology.ports_with_lid(lid.parse().ok()?) {
            [port] => Some(port.node),
            _ => None,
        };
    }
    let mut node = start?.node;
    for number in place.strip_prefix("0,")?.split(',') {
        node = topology.peer(PortId { node, number: number.parse().ok()? })?.node;
    }
    Some(node)
}

/// Without the runs of managers that another has followed. `runs` ends with the latest.
pub fn still_in_charge(runs: Vec<Run>, managers: &[Manager], topology: &Topology) -> Vec<Run> {
    let subnet_of = |port: Option<PortId>| Some(topology.port(port?)?.subnet);
    let states = BTreeMap::from_iter(managers.iter().map(|manager| (manager.guid, manager.state)));
    let masters = managers.iter().filter(|manager| manager.state == ManagerState::Master);
    let mut taken = BTreeSet::from_iter(masters.filter_map(|master| subnet_of(master.port)));
    let mut kept = Vec::new();
    for run in runs.into_iter().rev().filter(|run| !run.is_standing_by) {
        let is_in_charge = match run.port.and_then(|port| states.get(&port)) {
            Some(state) => *state == ManagerState::Master,
            None => {
                subnet_of(run.port.and_then(|guid| topology.port_with_guid(guid))).is_none_or(|at| taken.insert(at))
            }
        };
        if is_in_charge {
            kept.push(run);
        }
    }
    kept.sort_by_key(|run| run.port);
    kept
}

pub fn duplicate_guids(runs: &[Run], topology: &Topology) -> Vec<DuplicateGuid> {
    let mut found = BTreeMap::new();
    for (&guid, duplicate) in runs.iter().flat_map(|run| &run.duplicates) {
        let mut seen_at = Vec::new();
        for &(node, number) in &duplicate.seen_at {
            let id = topology.node_with_guid(node).map(|node| PortId { node, number });
            if !id.is_some_and(|port| has_left(guid, port, topology)) {
                seen_at.push(AttachedPort { node, number, id });
            }
        }
        if seen_at.len() >= 2 {
            let record = Fact::known(()).citing([duplicate.logged.line.clone()]);
            found.insert(guid, DuplicateGuid { guid, seen_at, record });
        }
    }
    found.into_values().collect()
}

/// A scan shows only one of two nodes with the same GUID, so a port without a link proves nothing unless it is down.
fn has_left(guid: Guid, port: PortId, topology: &Topology) -> bool {
    let state = topology.port(port).and_then(|port| port.state);
    let peer_guid = topology.peer(port).and_then(|peer| topology[peer.node].guid);
    matches!(state, Some(PortState::Polling | PortState::Disabled)) || peer_guid.is_some_and(|other| other != guid)
}
