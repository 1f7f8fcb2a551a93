//! Whether a table and the topology are of one time. A subnet manager may give out the LIDs anew.

use std::collections::HashMap;
use std::sync::Arc;

use super::table::Table;
use crate::survey::guid::Guid;
use crate::survey::topology::{NodeId, PortId, Topology};

/// A table, and its switch in the topology.
pub struct Placed {
    pub switch: NodeId,
    pub subnet: usize,
    pub table: Table,
}

pub fn mark_those_of_another_time(placed: &mut [Placed], topology: &Topology) {
    let mut reassigned = HashMap::new();
    // Only a leaf's table can show this, and it then holds for its file's other tables.
    let mut misdelivered = HashMap::new();
    for Placed { switch, subnet, table } in placed.iter() {
        if table.owners.is_empty()
            && table.damage.is_none()
            && let Some(lid) = misdelivered_lid(table, *switch, *subnet, topology)
        {
            misdelivered.entry((Arc::as_ptr(&table.file), *subnet)).or_insert(lid);
        }
    }
    for Placed { subnet, table, .. } in placed.iter_mut().filter(|one| one.table.damage.is_none()) {
        let lid = if table.owners.is_empty() {
            misdelivered.get(&(Arc::as_ptr(&table.file), *subnet)).copied()
        } else {
            let known = reassigned.entry((table.owners.as_ptr(), *subnet));
            *known.or_insert_with(|| reassigned_lid(&table.owners, *subnet, topology))
        };
        table.damage =
            lid.map(|lid| format!("is of another time than the topology: LID {lid} is another port's there"));
    }
}

/// The first LID that a table's rows give to another port than the topology does.
fn reassigned_lid(owners: &[(u16, Guid)], subnet: usize, topology: &Topology) -> Option<u16> {
    let is_reassigned = |lid: u16, guid: Guid| {
        let named = topology.port_with_guid(guid).and_then(|port| topology.port(port)?.lid);
        let has_other_guid =
            |port: PortId| topology.port(port).and_then(|port| port.guid).is_some_and(|own| own != guid);
        named.map_or_else(|| holders(lid, subnet, topology).any(has_other_guid), |own| own != lid)
    };
    owners.iter().find(|(lid, guid)| is_reassigned(*lid, *guid)).map(|(lid, _)| *lid)
}

/// For a table that names no ports: the first LID that it delivers to another port than the one that has it.
fn misdelivered_lid(table: &Table, switch: NodeId, subnet: usize, topology: &Topology) -> Option<u16> {
    let mut receivers = [None; 256];
    receivers[0] = Some(PortId { node: switch, number: 0 });
    for neighbour in topology.neighbours(switch).filter(|far| !topology.is_switch(far.peer.node)) {
        receivers[usize::from(neighbour.own.number)] = Some(neighbour.peer);
    }
    table.routes().find_map(|(lid, port)| {
        let receiver = receivers[usize::from(port)]?;
        let has_it = topology.port(receiver)?.lid? == lid;
        (!has_it && holders(lid, subnet, topology).next().is_some()).then_some(lid)
    })
}

fn holders(lid: u16, subnet: usize, topology: &Topology) -> impl Iterator<Item = PortId> {
    let ports = topology.ports_with_lid(lid).iter().copied();
    ports.filter(move |&port| topology.port(port).is_some_and(|port| port.subnet == subnet))
}
