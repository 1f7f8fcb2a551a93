//! What ethtool and devlink tell of a card's interfaces: links, cables, health and bonds.

mod bond;
mod bond_status;
mod cable;
mod devlink;
mod fields;
pub mod inputs;
mod link;
pub mod module_text;
pub mod pause;
mod upper;
pub mod vlan;

use schemars::JsonSchema;
use serde::Serialize;

use crate::fact::List;
use crate::subjects::inventory::Line;
use crate::subjects::usage::NodeState;
use bond::EthernetBond;
use cable::Cable;
use devlink::{CardHealth, PortWithoutGids};
use link::EthernetLink;
use upper::UpperInterface;

#[derive(Debug, Serialize, JsonSchema)]
pub struct EthernetFacts {
    pub ethernet_link: List<EthernetLink>,
    pub cable: List<Cable>,
    pub ethernet_bond: List<EthernetBond>,
    pub upper_interface: List<UpperInterface>,
    pub card_health: List<CardHealth>,
    pub port_without_gids: List<PortWithoutGids>,
}

impl EthernetFacts {
    pub fn collect(state: &NodeState) -> Self {
        let ports = link::judged_ports(state);
        let ethernet_link = link::collect(state, &ports);
        Self {
            cable: cable::collect(state, &ethernet_link),
            ethernet_link,
            ethernet_bond: bond::collect(state, &ports),
            upper_interface: upper::collect(state, &ports),
            card_health: devlink::health(state),
            port_without_gids: devlink::ports_without_gids(state),
        }
    }

    pub fn inventory(&self) -> Vec<Line> {
        let bonds = self.ethernet_bond.items.iter().map(EthernetBond::inventory);
        bonds.chain(self.cable.items.iter().filter_map(Cable::inventory)).collect()
    }
}
