//! The hops between the CPU and the fabric for one port, and which is narrowest.

use crate::fact::Fact;
use crate::facts::Facts;
use crate::report::link_words;
use crate::subjects::hca::{Card, Link, State};
use crate::subjects::traffic::Stack;
use crate::subjects::usage::port::{Port, Usage};

/// The hops of one port. It holds no name or address, so that identical ports compare equal and share a drawing.
#[derive(PartialEq)]
pub struct Path {
    pub state: &'static str,
    pub is_down: bool,
    pub is_virtual: bool,
    pub hops: Vec<Hop>,
    pub remarks: Vec<String>,
}

#[derive(PartialEq)]
pub struct Hop {
    pub kind: &'static str,
    pub title: String,
    pub details: Vec<String>,
    pub rate: Rate,
    /// It is known to limit the path, or to run below its best.
    pub is_loss: bool,
    pub is_narrowest: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rate {
    /// The hop has no rate of its own, like a CPU or a card.
    None,
    Unknown,
    Gbps(f64),
}

impl Rate {
    fn of(gbps: &Fact<f64>) -> Self {
        gbps.get().map_or(Self::Unknown, |&gbps| Self::Gbps(gbps))
    }

    pub fn gbps(self) -> Option<f64> {
        if let Self::Gbps(gbps) = self { Some(gbps) } else { None }
    }
}

impl Hop {
    fn new(kind: &'static str, title: &str, details: impl IntoIterator<Item = Option<String>>, rate: Rate) -> Self {
        let details = details.into_iter().flatten().collect();
        Self { kind, title: title.to_owned(), details, rate, is_loss: false, is_narrowest: false }
    }
}

impl Path {
    pub fn of(Port { link, usage, .. }: &Port, facts: &Facts) -> Self {
        let card = facts.card.card_of(&link.hca);
        let is_software = link.hca.is_software.holds(true);
        let mut hops = Vec::new();
        if !is_software {
            hops.push(cpu(card));
            hops.extend(pcie(card));
        }
        hops.extend([device(link), cable(link, usage), users(usage)]);
        let mut path = Self {
            state: link_words::port_state(link),
            is_down: link.state.holds(State::Down),
            is_virtual: link.hca.is_virtual_function.holds(true),
            hops,
            remarks: Vec::new(),
        };
        if link.state.holds(State::Active) && !is_software {
            path.mark_narrowest(link.hca.is_socket_direct.holds(true));
            path.remarks.extend(card.and_then(|card| shared_slot(card, link)));
        }
        path
    }

    fn mark_narrowest(&mut self, is_socket_direct: bool) {
        if self.hops.iter().any(|hop| hop.rate == Rate::Unknown) {
            self.remarks.push("A rate is unknown, so the narrowest hop is too.".into());
            return;
        }
        let least = self.hops.iter().filter_map(|hop| hop.rate.gbps()).fold(f64::INFINITY, f64::min);
        // The link is meant to be the limit, so a tie goes to it.
        let Some(hop) = self.hops.iter_mut().rfind(|hop| hop.rate == Rate::Gbps(least)) else { return };
        hop.is_narrowest = true;
        hop.is_loss |= hop.kind == PCIE && !is_socket_direct;
        if is_socket_direct {
            self.remarks.push("Socket Direct: the card's other slot carries the rest of the link.".into());
        }
    }
}

const PCIE: &str = "PCIe";

fn cpu(card: Option<&Card>) -> Hop {
    let title = match card.and_then(|card| card.function.numa_node.get()) {
        Some(node @ 0..) => format!("NUMA node {node}"),
        Some(_) => "No NUMA node".into(),
        None => "NUMA node unknown".into(),
    };
    let cpus = card.and_then(|card| card.function.local_cpus.get()).map(|list| format!("CPUs {list}"));
    Hop::new("CPU", &title, [cpus], Rate::None)
}

/// From the CPU down.
fn pcie(card: Option<&Card>) -> Vec<Hop> {
    let unknown = |title, why: Option<String>| vec![Hop::new(PCIE, title, [why], Rate::Unknown)];
    let Some(card) = card.filter(|card| !card.function.pcie.hops.items.is_empty()) else {
        return unknown("Not visible", None);
    };
    match card.has_physical_pcie.value() {
        Ok(true) => {}
        Ok(false) => return unknown("No link of its own", Some("virtual, or part of the chipset".into())),
        Err(_) => return unknown("May be virtual", None),
    }
    let hops = card.function.pcie.hops.items.iter().rev().map(|hop| {
        let is_degraded = hop.is_degraded.holds(true);
        let best = hop.best_link.get().filter(|_| is_degraded).map(|best| format!("could do {best}"));
        let title = hop.link.get().map_or("Not read", String::as_str);
        Hop { is_loss: is_degraded, ..Hop::new(PCIE, title, [best], Rate::of(&hop.gbps)) }
    });
    hops.collect()
}

fn device(Link { hca, .. }: &Link) -> Hop {
    let family = hca.family.get().map_or("Unknown kind", String::as_str);
    if hca.is_software.holds(true) {
        return Hop::new("CPU", family, [Some("software RDMA".into())], Rate::None);
    }
    let details = [
        hca.is_virtual_function.holds(true).then(|| "virtual function".into()),
        Some(format!("firmware {}", hca.firmware.get().map_or("unknown", String::as_str))),
    ];
    Hop::new("Card", family, details, Rate::None)
}

fn cable(link: &Link, usage: &Usage) -> Hop {
    let rate = if link.state.holds(State::Down) {
        Rate::None
    } else if link_words::has_made_up_rate(link) {
        Rate::Unknown
    } else {
        Rate::of(&link.data_gbps)
    };
    let details = [
        link_words::lanes(link),
        link.state.holds(State::Down).then(|| "down".into()),
        usage.is_aggregate.holds(true).then(|| "bonded links, each at this rate".into()),
        usage.ethernet_mtu.get().map(|mtu| format!("MTU {mtu}")),
    ];
    Hop::new("Link", link_words::fabric(link).unwrap_or("Link layer unknown"), details, rate)
}

fn users(usage: &Usage) -> Hop {
    let names = |stacks: &Fact<Vec<Stack>>, name_of: fn(&Stack) -> &'static str| {
        let stacks = stacks.get().filter(|stacks| !stacks.is_empty())?;
        Some(Vec::from_iter(stacks.iter().map(name_of)).join(", "))
    };
    let rdma = names(&usage.rdma_stacks, |stack| stack.name);
    let tcp = names(&usage.tcp_stacks, |stack| stack.name_over_tcp);
    let (title, details) = match (rdma, tcp) {
        (Some(rdma), tcp) => (rdma, [Some("over RDMA".into()), tcp.map(|tcp| format!("{tcp} over TCP"))]),
        (None, Some(tcp)) => (tcp, [Some("over TCP".into()), None]),
        (None, None) if usage.rdma_stacks.get().and(usage.tcp_stacks.get()).is_some() => {
            ("None seen".into(), [None, None])
        }
        (None, None) => return Hop::new("Storage", "Unknown", [], Rate::None),
    };
    let unread = [("RDMA", &usage.rdma_stacks), ("TCP", &usage.tcp_stacks)]
        .map(|(protocol, stacks)| stacks.gap().map(|_| format!("use of {protocol} unknown")));
    Hop::new("Storage", &title, details.into_iter().chain(unread), Rate::None)
}

/// One port may fit the slot while all of them together do not.
fn shared_slot(card: &Card, link: &Link) -> Option<String> {
    let (all, own, pcie) = (card.slot_links_gbps.get()?, link.data_gbps.get()?, card.function.pcie.gbps.get()?);
    (card.has_physical_pcie.holds(true) && all > own && all > pcie)
        .then(|| format!("The active ports in this slot add up to {all} Gb/s, and share {pcie} Gb/s of PCIe."))
}
