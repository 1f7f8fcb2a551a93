//! The table that counts for each switch, and where it sends a packet.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::age::{Placed, mark_those_of_another_time};
use super::table::{Entry, Table};
use crate::fact::{Cause, Evidence, Gap};
use crate::survey::topology::{LinkId, NodeId, NodeKind, PortId, PortState, Topology};

/// A port, and one of its LIDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    pub port: PortId,
    pub lid: u16,
}

/// A link, in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hop {
    pub from: PortId,
    pub to: PortId,
    pub link: LinkId,
}

impl Hop {
    pub fn leaving(from: PortId, topology: &Topology) -> Option<Self> {
        let link = topology.port(from)?.link?;
        Some(Self { from, to: topology[link].other_end(from), link })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    Loop,
    NoLink,
    NoEntry,
    // It leads to another adapter, or to the switch itself.
    WrongPort,
}

/// Where a route goes wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub kind: FaultKind,
    /// The port that the table gives, or 0 if it gives none.
    pub at: PortId,
}

/// Why the files do not show where a switch sends a packet.
#[derive(Clone, Copy, Debug)]
pub enum Doubt {
    NoTable(NodeId),
    NoRow(NodeId, Address),
    InNoTable(Address),
    UnseenLink(PortId),
}

/// What a switch does with a packet.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// To another switch, or to the destination.
    Next(Hop),
    Broken(Fault),
    Unknown(Doubt),
}

#[derive(Debug, Default)]
pub struct Routes {
    /// By node.
    tables: Vec<Option<Table>>,
    /// For each subnet, by LID: some table has a route to it.
    routed: HashMap<usize, Vec<bool>>,
    /// Some table is of a switch that the topology lacks.
    has_other_switches: bool,
    were_given: bool,
}

impl Routes {
    pub(super) fn new(tables: Vec<Table>, topology: &Topology) -> Self {
        let mut routes = Self { were_given: !tables.is_empty(), ..Self::default() };
        let mut placed = Vec::new();
        for table in tables {
            let switch = topology.node_with_guid(table.switch).filter(|&id| topology[id].kind == NodeKind::Switch);
            match switch.and_then(|switch| Some((switch, subnet_of(PortId { node: switch, number: 0 }, topology)?))) {
                Some((switch, subnet)) => placed.push(Placed { switch, subnet, table }),
                None => routes.has_other_switches = true,
            }
        }
        mark_those_of_another_time(&mut placed, topology);
        // A switch may have several tables, and the best comes last.
        placed.sort_by_cached_key(|Placed { table, .. }| {
            let quality = (table.damage.is_none(), table.is_whole, table.row_count, table.format.is_read_from_switch());
            (quality, table.file.modified, table.file.name.clone(), table.line)
        });
        routes.tables.resize_with(placed.iter().map(|one| one.switch.0 + 1).max().unwrap_or_default(), || None);
        for Placed { switch, subnet, table } in placed {
            let routed = routes.routed.entry(subnet).or_default();
            for (lid, _) in table.routes().filter(|_| table.damage.is_none()) {
                routed.resize(routed.len().max(usize::from(lid) + 1), false);
                routed[usize::from(lid)] = true;
            }
            routes.tables[switch.0] = Some(table);
        }
        routes
    }

    /// Why no route at all can be followed.
    pub fn gap(&self, topology: &Topology) -> Option<Gap> {
        match self.were_given {
            false => Some(Gap::new(Cause::Undecided, "needs the output of dump_fts")),
            true if topology.nodes.is_empty() => topology.gap.clone(),
            true if self.tables.is_empty() => {
                Some(Gap::new(Cause::Undecided, "the forwarding tables are of switches that the topology lacks"))
            }
            true => None,
        }
    }

    fn table(&self, switch: NodeId) -> Option<&Table> {
        self.tables.get(switch.0)?.as_ref()
    }

    /// It has one that can be trusted.
    pub fn has_table(&self, switch: NodeId) -> bool {
        self.table(switch).is_some_and(|table| table.damage.is_none())
    }

    /// Some forms of the topology do not show the LMC.
    pub fn shows_lmc(&self, switch: NodeId) -> bool {
        self.table(switch).is_some_and(|table| table.shows_lmc)
    }

    pub fn step(&self, topology: &Topology, switch: NodeId, to: Address) -> Step {
        let Some(table) = self.table(switch).filter(|table| table.damage.is_none()) else {
            return Step::Unknown(Doubt::NoTable(switch));
        };
        let broken = |kind, number| Step::Broken(Fault { kind, at: PortId { node: switch, number } });
        let out = match table.entry(to.lid) {
            Entry::Port(0) => return broken(FaultKind::WrongPort, 0),
            Entry::Port(number) => PortId { node: switch, number },
            Entry::NoRoute if self.is_routed(to, topology) => return broken(FaultKind::NoEntry, 0),
            Entry::NoRoute => return Step::Unknown(Doubt::InNoTable(to)),
            Entry::Unknown => return Step::Unknown(Doubt::NoRow(switch, to)),
        };
        match Hop::leaving(out, topology) {
            Some(hop) if hop.to == to.port || topology[hop.to.node].kind == NodeKind::Switch => Step::Next(hop),
            Some(_) => broken(FaultKind::WrongPort, out.number),
            None if self.surely_lacks_link(out, topology) => broken(FaultKind::NoLink, out.number),
            None => Step::Unknown(Doubt::UnseenLink(out)),
        }
    }

    fn is_routed(&self, to: Address, topology: &Topology) -> bool {
        let routed = subnet_of(to.port, topology).and_then(|subnet| self.routed.get(&subnet));
        routed.and_then(|routed| routed.get(usize::from(to.lid))) == Some(&true)
    }

    /// ibnetdiscover leaves out a switch that does not answer, and says so only on standard error.
    fn surely_lacks_link(&self, port: PortId, topology: &Topology) -> bool {
        let state = topology.port(port).and_then(|port| port.state);
        let is_down = state.map_or(topology.gap.is_none(), |state| matches!(state, PortState::Polling | PortState::Disabled));
        is_down && !self.has_other_switches
    }

    /// The row for a LID, or the table's heading if it has none.
    pub fn evidence(&self, topology: &Topology, switch: NodeId, lid: u16) -> Option<Evidence> {
        let (table, name) = (self.table(switch)?, &topology[switch].name);
        let value = match table.entry(lid) {
            Entry::Port(port) => format!("{name} sends LID {lid} ({lid:#06x}) to port {port}"),
            Entry::NoRoute | Entry::Unknown => format!("{name} has no port for LID {lid} ({lid:#06x})"),
        };
        Some(Evidence::new(&table.file.name, table.line_of(lid).or(Some(table.line)), value))
    }

    pub fn explain(&self, topology: &Topology, doubt: Doubt) -> Gap {
        if let Some(gap) = self.gap(topology) {
            return gap;
        }
        let about = |switch: NodeId, table: &Table| format!("the table of {} at {}", topology[switch].name, table.place());
        let owner = |to: Address| format!("LID {} of {}", to.lid, topology.port_label(to.port));
        let why = match doubt {
            Doubt::NoTable(switch) | Doubt::NoRow(switch, _) => match (self.table(switch), doubt) {
                (None, _) => format!("no file has the forwarding table of {}", topology[switch].name),
                (Some(table), Doubt::NoRow(_, to)) if table.tool_omits(to.lid) => format!(
                    "{} leaves out the last LID if that is a multiple of 64, here {}; opensm-lfts.dump has it",
                    table.format.name(),
                    owner(to)
                ),
                (Some(table), Doubt::NoRow(_, to)) if table.is_whole => {
                    format!("{} does not cover {}", about(switch, table), owner(to))
                }
                (Some(table), _) => format!("{} {}", about(switch, table), table.damage.as_deref().unwrap_or("is cut short")),
            },
            Doubt::InNoTable(to) => format!("no forwarding table has {}, so they may be older than the topology", owner(to)),
            Doubt::UnseenLink(port) => format!(
                "routes leave by {}, whose link the topology lacks: it is incomplete, or of another time than the tables",
                topology.port_label(port)
            ),
        };
        Gap::new(Cause::Undecided, why)
    }
}

fn subnet_of(port: PortId, topology: &Topology) -> Option<usize> {
    Some(topology.port(port)?.subnet)
}
