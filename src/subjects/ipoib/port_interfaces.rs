//! Which network interfaces are on which RDMA port.

use super::located::{Interfaces, Located};
use crate::fact::{Fact, List};
use crate::subjects::hca::{HardwarePort, Link, LinkLayer};
use crate::subjects::net::Network;

pub struct PortInterfaces<'a> {
    pub link: &'a Link,
    pub is_ethernet: Fact<bool>,
    /// Its Ethernet interface, or for a bonded device the bond.
    pub ethernet: Fact<String>,
    /// The interfaces directly on it.
    pub own: Fact<Vec<String>>,
    /// Its own interfaces, with their VLANs and bonds.
    pub interfaces: Fact<Vec<String>>,
    /// It is on InfiniBand or Omni-Path, or has counted RDMA traffic.
    pub is_on_fabric: Fact<bool>,
    /// The bond that it is a member of.
    pub bond: Fact<Option<String>>,
}

pub fn collect<'a>(network: &Network, ports: &'a List<HardwarePort>, ipoib: &Interfaces) -> List<PortInterfaces<'a>> {
    let ipoib = &ipoib.located;
    ports.map(|HardwarePort { link, totals, .. }| {
        let is_ethernet = link.link_layer.is(LinkLayer::Ethernet).uncited();
        let ethernet = link.ethernet.interface.clone();
        let on_port = |ipoib: &Located| ipoib.port.map(|port| port.name == link.name);
        let own = is_ethernet.and_then(|&is_ethernet| {
            if is_ethernet {
                return ethernet.map(|name| vec![name.clone()]);
            }
            let names = ipoib.items.iter().filter(|ipoib| on_port(ipoib).holds(true)).map(|ipoib| ipoib.name.clone());
            ipoib.any(|ipoib| on_port(ipoib).map(|_| false)).map(|_| names.collect())
        });
        let interfaces = own
            .and_then(|own| Fact::every(own.iter().map(|name| network.stack(name))))
            .map(|stacks| stacks.concat())
            .uncited();
        let bonds = own.and_then(|own| Fact::found_by(own.iter().map(|name| network.bond_of(name))));
        PortInterfaces {
            link,
            is_on_fabric: (!is_ethernet.clone()).or(totals.has_seen_rdma(link).assume_if_absent(false)).uncited(),
            is_ethernet,
            ethernet,
            own,
            interfaces,
            bond: bonds.map(|bonds| bonds.first().cloned()).uncited(),
        }
    })
}

impl<'a> List<PortInterfaces<'a>> {
    /// The ports under an interface: none for plain Ethernet, and several for a bond.
    pub fn under(&self, interface: &str) -> Fact<Vec<&'a Link>> {
        let holds = |port: &PortInterfaces| port.interfaces.map(|names| names.iter().any(|name| name == interface));
        let links = self.items.iter().filter(|port| holds(port).holds(true)).map(|port| port.link);
        self.any(holds).map(|_| links.collect())
    }

    /// The ports of the bond that `port` is in, itself included.
    pub fn on_bond_of(&self, port: &PortInterfaces) -> List<&PortInterfaces<'a>> {
        let Some(bond @ Some(_)) = port.bond.get() else { return List::default() };
        let mut found = List { items: Vec::new(), gap: self.gap.clone() };
        for other in &self.items {
            if found.needs(&other.bond) == Some(bond) {
                found.items.push(other);
            }
        }
        found
    }

    /// By `DEVICE/NUMBER`.
    pub fn named(&self, name: &str) -> Fact<Option<&PortInterfaces<'a>>> {
        match (self.items.iter().find(|port| port.link.name == name), &self.gap) {
            (None, Some(gap)) => Fact::unknown(gap.clone()),
            (found, _) => Fact::known(found),
        }
    }
}
