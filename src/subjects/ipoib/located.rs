//! Finds the IPoIB interfaces and their bonds, and the port that each interface is on.

use super::hardware_address::HardwareAddress;
use crate::fact::{Fact, Gap, List};
use crate::reader::Node;
use crate::subjects::hca::{HardwarePort, Link};
use crate::subjects::net::{Network, path};

/// The IPoIB interfaces as far as they must be known to follow storage traffic to its ports.
pub struct Interfaces<'a> {
    pub(super) located: List<Located<'a>>,
    pub(super) bond_names: Vec<String>,
}

pub(super) struct Located<'a> {
    pub name: String,
    pub index: Fact<u32>,
    pub address: Fact<HardwareAddress>,
    /// `None` unless it was made on another interface, for a partition.
    pub parent: Fact<Option<String>>,
    pub port: Fact<&'a Link>,
}

impl<'a> Interfaces<'a> {
    pub fn find(node: &Node, network: &Network, ports: &'a List<HardwarePort>) -> Self {
        let all = network.infiniband_interfaces();
        let mut located = List { items: Vec::new(), gap: all.gap.clone() };
        let (mut indexes, mut bond_names) = (Vec::new(), Vec::new());
        for name in &all.items {
            match located.needs(&network.is_bond(name)) {
                Some(true) => bond_names.push(name.clone()),
                Some(false) => indexes.push((name.as_str(), node.number(&path(name, "ifindex")))),
                None => {}
            }
        }
        for (name, index) in &indexes {
            let address = node.parse(&path(name, "address"), HardwareAddress::parse);
            let parent = find_parent(node, name, index, &indexes);
            // A child is on its parent's port.
            let on_card = parent.get().and_then(Option::as_deref).unwrap_or(name);
            let port = find_port(node, ports, on_card, &address.map(|address| address.port_guid));
            located.items.push(Located { name: (*name).to_owned(), index: index.clone(), address, parent, port });
        }
        Self { located, bond_names }
    }
}

/// `all` has the name and `ifindex` of every IPoIB interface.
fn find_parent(node: &Node, name: &str, index: &Fact<u32>, all: &[(&str, Fact<u32>)]) -> Fact<Option<String>> {
    // `iflink` is the parent's index, or the interface's own if it has no parent.
    let parent_index = node.number::<u32>(&path(name, "iflink")).zip(index, |link, own| (link != own).then_some(*link));
    let by_index = parent_index.and_then(|&parent_index| {
        let Some(parent_index) = parent_index else { return Fact::known(None) };
        match all.iter().find(|(_, index)| index.holds(parent_index)) {
            Some((parent, _)) => Fact::known(Some((*parent).to_owned())),
            None => Fact::undecided(format!("the parent of {name} is not visible")),
        }
    });
    by_index
        .or_else(|| node.required_line(&path(name, "parent")).map(|parent| Some(parent.clone())))
        .assume_if_absent(None)
}

/// By the port's GUID, or else by the card and port number.
fn find_port<'a>(node: &Node, ports: &'a List<HardwarePort>, interface: &str, guid: &Fact<u64>) -> Fact<&'a Link> {
    let links = || ports.items.iter().map(|port| &port.link);
    if let Some(link) =
        links().find(|link| link.gids.items.first().is_some_and(|gid| gid.index == 0 && guid.holds(gid.port_guid)))
    {
        return Fact::known(link);
    }
    // Old kernels count ports in `dev_id`. Reading that logs a notice on new ones, so it comes last.
    let dev_port = node.number::<u32>(&path(interface, "dev_port"));
    let number = if dev_port.is_omitted() { node.hex(&path(interface, "dev_id")) } else { dev_port };
    let card = node.resolve(&path(interface, "device"));
    let found = card.zip(&number, |card, &number| {
        links().find(|link| {
            u32::from(link.number) == number.saturating_add(1)
                && node.resolve(&link.hca.path("device")).get() == Some(card)
        })
    });
    let unmatched = || ports.gap.clone().unwrap_or_else(|| Gap::undecided(format!("no port matches {interface}")));
    found.uncited().and_then(|link| link.ok_or_else(unmatched).into())
}
