//! What a bond means for each RDMA port under it.

use crate::fact::{Fact, List};
use crate::reader::Node;
use crate::subjects::hca::{Bonding, State, slot_of};
use crate::subjects::ipoib::port_interfaces::PortInterfaces;
use crate::subjects::net::{self, Network};

pub struct Bonded {
    pub has_failover: Fact<bool>,
    pub is_aggregate: Fact<bool>,
    pub down_members: Fact<Vec<String>>,
    pub sharing: Fact<Bonding>,
}

impl Bonded {
    pub fn of(node: &Node, network: &Network, port: &PortInterfaces, all: &List<PortInterfaces>) -> Self {
        let on_bond = all.on_bond_of(port);
        let members = port.bond.and_then(|bond| match bond {
            Some(bond) => network.bond_members(bond),
            None => Fact::undecided(format!("the bond of {} is not visible", port.link.name)),
        });
        let is_aggregate = is_aggregate(node, port, &on_bond, &members);
        let down_members = is_aggregate.and_then(|&is_aggregate| {
            if !is_aggregate {
                return Fact::known(Vec::new());
            }
            let if_down = |name: &String| network.has_carrier(name).map(|has| (!has).then(|| name.clone()));
            members.clone().uncited().and_then(|names| Fact::found_by(names.iter().map(if_down)))
        });
        let live_members = members.zip(&down_members, |all, down| all.len().saturating_sub(down.len()));
        Self {
            has_failover: has_failover(network, port, &on_bond),
            sharing: sharing(node, port, &is_aggregate, live_members).uncited(),
            is_aggregate,
            down_members,
        }
    }
}

/// Whether the card shows all the links of a bond as this one port.
fn is_aggregate(
    node: &Node,
    port: &PortInterfaces,
    on_bond: &List<&PortInterfaces>,
    members: &Fact<Vec<String>>,
) -> Fact<bool> {
    let hca = &port.link.hca;
    // A card bonds only its own functions.
    let is_on_other_card = |name: &String| {
        let device = node.link_name(&net::path(name, "device"));
        let both = device.get().and_then(Option::as_ref).zip(hca.pci_address.get());
        both.is_some_and(|(theirs, ours)| slot_of(theirs) != slot_of(ours))
    };
    let spans_cards = members.get().is_some_and(|names| names.iter().any(is_on_other_card));
    // udev may rename a bonded device, which then shows only as the one port that has the bond's GIDs.
    let has_bonds_gids = port.bond.zip(&port.ethernet, |bond, interface| bond.as_ref() == Some(interface));
    let has_other_ports = on_bond.any(|other| Fact::known(other.link.name != port.link.name)).assume_if_absent(false);
    let is_renamed_bond = Fact::all([
        !has_other_ports,
        Fact::known(!hca.is_software.holds(true) && !spans_cards),
        has_bonds_gids.assume_if_absent(false),
    ]);
    port.is_ethernet.clone().and(Fact::known(hca.is_bonded()).or(is_renamed_bond)).uncited()
}

fn has_failover(network: &Network, port: &PortInterfaces, on_bond: &List<&PortInterfaces>) -> Fact<bool> {
    port.bond.and_then(|bond| {
        let Some(bond) = bond else { return Fact::known(false) };
        // A member that does no RDMA keeps only IP going.
        let has_live_port = on_bond.any(|other| !other.link.state.is(State::Down)).uncited();
        let has_carrier = network.has_carrier(bond).assume_if_absent(true);
        has_carrier.and(has_live_port).and(!has_address_outside(network, port, bond))
    })
}

/// How many links' worth of traffic the port can carry, and whether it takes turns with other ports.
fn sharing(node: &Node, port: &PortInterfaces, is_aggregate: &Fact<bool>, live_members: Fact<usize>) -> Fact<Bonding> {
    port.bond.clone().assume_if_absent(None).and_then(|bond| {
        let is_active_backup = bond.as_ref().map_or(Fact::known(false), |bond| {
            let mode = node.required_line(&net::path(bond, "bonding/mode"));
            // IPoIB can be bonded in no other way.
            (!port.is_ethernet.clone()).or(mode.map(|mode| mode.starts_with("active-backup")).assume_if_absent(false))
        });
        let adds_up = is_aggregate.clone().and(!is_active_backup.clone());
        let links =
            adds_up.and_then(|&adds_up| if adds_up { live_members.assume_if_absent(1) } else { Fact::known(1) });
        is_active_backup.zip(&links, |&is_active_backup, &links| Bonding {
            active_backup: bond.clone().filter(|_| is_active_backup),
            links: links.max(1),
        })
    })
}

/// A bond of one partition does nothing for an address on another.
fn has_address_outside(network: &Network, port: &PortInterfaces, bond: &str) -> Fact<bool> {
    let is_outside = |name: &&String| *name != bond && network.master(name).holds(None);
    let outside = port.own.get().into_iter().flatten().filter(is_outside);
    Fact::any(outside.map(|name| network.has_address(name))).assume_if_absent(false).uncited()
}
