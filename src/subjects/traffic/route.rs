//! Which port and interface a connection to an address uses: as the kernel lists it, or else by the routing table.

use std::net::IpAddr;

use super::connections::{Connection, Connections};
use super::context::Context;
use super::flows::{Flow, Via};
use super::stack::Stack;
use crate::fact::{Cause, Evidence, Fact, List};
use crate::subjects::hca::Link;
use crate::text::file_name;

/// Where a connection leaves the node.
pub struct Route<'a> {
    pub interface: Fact<String>,
    pub link: Fact<&'a Link>,
}

/// What is known of a connection besides its peer's address.
#[derive(Default)]
pub struct Hints<'a> {
    /// The module that owns it, if it is over RDMA.
    pub owner: Option<&'a str>,
    pub source: Option<IpAddr>,
    /// Its SCSI device's path in /sys/devices, which lies under its card.
    pub device_path: &'a str,
}

impl<'a> Route<'a> {
    pub fn to(peer: &Fact<IpAddr>, hints: &Hints, context: &Context<'a>, connections: &Connections) -> Self {
        let mut listed = match (peer.get(), hints.owner) {
            (Some(&peer), Some(owner)) => connections.to(peer, owner),
            _ => Vec::new(),
        };
        listed.retain(|connection| hints.source.is_none_or(|source| source == connection.source));

        let source = hints.source.or(common_value(listed.iter().map(|connection| connection.source)));
        let holder = source.and_then(|source| context.network.addresses.holder_of(source).get().cloned().flatten());
        let interfaces = match holder {
            Some(holder) => Fact::known(vec![holder]),
            None => peer.clone().uncited().and_then(|&peer| context.network.interfaces_towards(peer)),
        };
        let link = find_link(context, hints, &listed, &interfaces);
        Self { interface: interfaces.and_then(|names| choose_interface(context, names, &link)), link }
    }

    pub fn port(&self) -> Fact<String> {
        self.link.map(|link| link.name.clone())
    }

    pub fn flows(&self, stack: Stack, is_rdma: bool) -> List<Fact<Flow>> {
        let port = is_rdma.then(|| self.link.map(|link| Via::Port(link.name.clone())));
        let interface = self.interface.map(|name| Via::Interface(name.clone()));
        let mut flows = List::default();
        for via in port.into_iter().chain([interface]) {
            match via.into_value() {
                Ok(via) => flows.items.push(Fact::known(Flow { stack, is_rdma, via })),
                Err(gap) if gap.cause == Cause::Undecided => {}
                Err(gap) => flows.add_gap(Some(&gap)),
            }
        }
        flows
    }
}

/// The port of the connections that the kernel lists; or else the one under `interfaces`; or else the only active one
/// of the device's card.
fn find_link<'a>(
    context: &Context<'a>,
    hints: &Hints,
    listed: &[&Connection],
    interfaces: &Fact<Vec<String>>,
) -> Fact<&'a Link> {
    let all_links = || context.ports.items.iter().map(|port| port.link);
    // In /sys/devices the card's PCI address comes just before the SCSI host.
    let host_parents: Vec<&str> = hints.device_path.rsplit("/host").skip(1).map(file_name).collect();
    let is_on_card = |link: &Link| link.hca.pci_address.get().is_some_and(|card| host_parents.contains(&card.as_str()));
    let card_is_known = all_links().any(is_on_card);
    let only_one = |mut links: Vec<&'a Link>| {
        links.retain(|link| !card_is_known || is_on_card(link));
        match common_value(links.iter().map(|link| &link.name)).and(links.first()) {
            Some(&link) => Fact::known(link),
            None => Fact::undecided("the route does not show which port the connection uses"),
        }
    };

    let is_listed = |link: &&Link| listed.iter().any(|connection| connection.port == link.name);
    if let Some(&link) = only_one(all_links().filter(is_listed).collect()).get() {
        let line = format!("link {} comm [{}]", link.name, hints.owner.unwrap_or_default());
        return Fact::known(link).citing([Evidence::new("rdma resource show cm_id", None, line)]);
    }
    let under_interfaces = interfaces.and_then(|names| Fact::every(names.iter().map(|name| context.ports.under(name))));
    under_interfaces.and_then(|links| only_one(links.concat())).or_on_any_gap(|| {
        only_one(all_links().filter(|link| is_on_card(link) && !link.is_active().holds(false)).collect())
    })
}

/// Of the interfaces that lead to the peer, the one on `link`.
fn choose_interface(context: &Context, names: &[String], link: &Fact<&Link>) -> Fact<String> {
    let is_on_link = |name: &str| {
        let under = context.ports.under(name);
        under.zip(link, |under, link| under.iter().any(|other| other.name == link.name)).holds(true)
    };
    match common_value(names.iter().filter(|name| names.len() == 1 || is_on_link(name))) {
        Some(name) => Fact::known(name.clone()),
        None => Fact::undecided("several interfaces lead there"),
    }
}

/// `None` if there are no values, or if they differ.
fn common_value<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    values.next().filter(|first| values.all(|other| other == *first))
}
