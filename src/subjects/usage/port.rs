//! Joins each port with the interfaces on it and with what uses them.

use schemars::JsonSchema;
use serde::Serialize;

use super::bonding::Bonded;
use super::purpose::Purpose;
use crate::fact::{Evidence, Fact, List};
use crate::reader::Node;
use crate::subjects::hca::{Link, LinkLayer, Load, Reading, Totals, Trends};
use crate::subjects::ipoib::Ipoib;
use crate::subjects::ipoib::port_interfaces::PortInterfaces;
use crate::subjects::net::Network;
use crate::subjects::storage::Storage;
use crate::subjects::traffic::Stack;

/// A port of an RDMA device.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Port {
    #[serde(flatten)]
    pub link: Link,
    #[serde(flatten)]
    pub totals: Totals,
    #[serde(flatten)]
    pub trends: Trends,
    #[serde(flatten)]
    pub usage: Usage,
}

impl Port {
    /// Leaves out management Ethernet and a host's virtual functions, unless there is nothing else.
    pub fn links_among(mut ports: Vec<&Self>) -> Vec<&Self> {
        let may_be_link = |port: &&Self| !port.usage.is_link.holds(false);
        if ports.iter().any(may_be_link) {
            ports.retain(may_be_link);
        }
        ports
    }
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Usage {
    /// The network interfaces on it, with their children, VLANs and bonds.
    pub interfaces: Fact<Vec<String>>,
    /// Its own Ethernet interface, or for a bonded device the bond.
    pub ethernet_interface: Fact<String>,
    /// That interface's MTU.
    pub ethernet_mtu: Fact<u32>,
    /// The card's own interface for it, which is never a bond.
    pub physical_interface: Fact<String>,
    /// A bond's Ethernet links appear as this one port, which prints the rate of one.
    pub is_aggregate: Fact<bool>,
    /// Those of them that have no carrier.
    pub down_bond_members: Fact<Vec<String>>,
    /// It is Ethernet that has carried no RDMA, and does not look meant for it.
    pub is_plain_ethernet: Fact<bool>,
    /// It [counts as a link](links.md) of the node, which plain Ethernet and a host's virtual functions do not.
    pub is_link: Fact<bool>,
    /// It passes for plain Ethernet, but so would a link that has carried no RDMA yet.
    #[serde(skip)]
    pub may_be_link: bool,
    /// An interface on it has an address, will get one at boot, or is named by LNet; or Storage Scale names it and has no active port. Not where it is known to be plain Ethernet.
    pub is_configured: Fact<bool>,
    /// It is active or configured, and not known to be plain Ethernet.
    pub in_use: Fact<bool>,
    /// RDMA runs over it. An Ethernet port can be busy without that.
    pub carries_rdma: Fact<bool>,
    /// The storage stacks that are known to run RDMA over it, or are configured to. A loaded module is not enough.
    pub rdma_stacks: Fact<Vec<Stack>>,
    /// Those that run TCP over an interface on it.
    pub tcp_stacks: Fact<Vec<Stack>>,
    /// It belongs to a bond that has carrier and a live RDMA port.
    pub has_failover: Fact<bool>,
    /// The same port is active on most other cards of the same board.
    pub siblings_are_active: Fact<bool>,
    /// It is on at least two.
    pub some_siblings_are_active: Fact<bool>,
}

pub struct Collector<'a> {
    pub node: &'a Node<'a>,
    pub network: &'a Network<'a>,
    pub ports: &'a List<Reading>,
    /// Parallel to `ports`.
    pub wired: &'a List<PortInterfaces<'a>>,
    pub ipoib: &'a List<Ipoib>,
    pub storage: &'a Storage,
}

impl Collector<'_> {
    /// One for each port.
    pub fn usages(&self, is_guest: &Fact<bool>, has_lost_fabric: bool) -> Vec<(Usage, Load)> {
        let carries_rdma: Vec<Fact<bool>> = self.wired.items.iter().map(|port| self.carries_rdma(port)).collect();
        let all = || self.wired.items.iter().zip(&carries_rdma);
        let rdma_links: Vec<&Link> = all().filter(|(_, does)| does.holds(true)).map(|(port, _)| port.link).collect();
        let has_physical = self.ports.items.iter().any(|port| port.link.hca.is_physical());
        let has_hardware = self.ports.items.iter().any(|port| !port.link.hca.is_software.holds(true));
        let usage = |(port, carries_rdma): (&PortInterfaces, &Fact<bool>)| {
            let hca = &port.link.hca;
            // Not every hypervisor shows itself, but a host would have a card of its own.
            let belongs_to_guest = (!hca.has_parent_here.clone())
                .and(Fact::known(!has_physical).or(is_guest.clone().assume_if_absent(false)));
            let is_own = Fact::known(!(hca.is_software.holds(true) && has_hardware))
                .and((!hca.is_virtual_function.clone()).or(belongs_to_guest));
            let purpose = Purpose::of(self.network, port, carries_rdma, &rdma_links, has_lost_fabric);
            self.usage(port, carries_rdma, is_own, purpose)
        };
        all().map(usage).collect()
    }

    fn carries_rdma(&self, port: &PortInterfaces) -> Fact<bool> {
        port.is_ethernet.and_then(|&is_ethernet| {
            if !is_ethernet {
                return Fact::known(true);
            }
            // The standby member of a bond has counted nothing yet.
            let bond = self.wired.on_bond_of(port).items;
            let is_ours =
                |link: &Link| link.name == port.link.name || bond.iter().any(|other| other.link.name == link.name);
            let ours = self.ports.items.iter().filter(|other| is_ours(&other.link));
            let mut has_seen_rdma = Fact::any(ours.map(|other| other.totals.has_seen_rdma(&other.link)));
            // Nobody makes a software device by accident.
            if port.link.hca.is_software.holds(true) {
                has_seen_rdma = has_seen_rdma.assume_if_absent(true);
            }
            let has_flow = port.interfaces.clone().assume_if_absent(Vec::new()).and_then(|names| {
                self.storage.traffic.any(|flow| flow.is_rdma && flow.goes_through(&port.link.name, names))
            });
            has_flow.or(has_seen_rdma)
        })
    }

    fn usage(
        &self,
        wired: &PortInterfaces,
        carries_rdma: &Fact<bool>,
        is_own: Fact<bool>,
        Purpose { is_plain_ethernet, may_be_meant_for_rdma, is_idle_rail }: Purpose,
    ) -> (Usage, Load) {
        let (network, PortInterfaces { link, ethernet, interfaces, .. }) = (self.network, wired);
        let on_port = |ipoib: &Ipoib| ipoib.port.is(link.name.clone());
        let any_interface = |test: &dyn Fn(&str) -> Fact<bool>| {
            interfaces.and_then(|names| Fact::any(names.iter().map(|name| test(name))))
        };

        let (traffic, names) = (&self.storage.traffic, interfaces.clone().assume_if_absent(Vec::new()));
        let stacks = |is_rdma: bool| {
            names.and_then(|names| {
                traffic.stacks(|flow| flow.is_rdma == is_rdma && flow.goes_through(&link.name, names))
            })
        };
        // Onboard Ethernet brings RDMA devices that nobody asked for.
        let is_plain = is_plain_ethernet.clone().assume_if_absent(false);
        let may_carry_rdma = carries_rdma.clone().assume_if_absent(true).and(!is_plain.clone()).uncited();
        // DHCP profiles are left on spare ports, but not on a node that has no other link.
        let is_only_hope =
            !self.ports.any(|port| port.link.is_active().and(!port.link.link_layer.is(LinkLayer::Ethernet))).uncited();
        let is_saved = |ipoib: &Ipoib| {
            ipoib.saved.has_address.clone().or(ipoib.saved.starts_at_boot.clone().and(is_only_hope.clone()))
        };
        let has_address = any_interface(&|name| network.has_address(name).and(network.is_up(name).uncited()));
        let is_configured = Fact::any([
            any_interface(&|name| self.storage.lnet.needs(name)),
            has_address.clone(),
            Fact::known(self.is_last_for_scale(link)),
            Fact::any(self.ipoib.items.iter().map(|ipoib| on_port(ipoib).and(is_saved(ipoib)))),
        ])
        .and(may_carry_rdma.clone().or(Fact::known(is_idle_rail)));
        let siblings = self.active_siblings(link);
        let bonded = Bonded::of(self.node, network, wired, self.wired);
        let is_active = link.is_active().and(!is_plain.clone());

        let usage = Usage {
            ethernet_mtu: ethernet.clone().uncited().and_then(|name| network.mtu(name)),
            ethernet_interface: ethernet.clone().uncited(),
            in_use: link.is_active().and(may_carry_rdma).or(is_configured.clone()),
            physical_interface: link.ethernet.physical.clone(),
            has_failover: bonded.has_failover,
            siblings_are_active: siblings.map(|&counts| are_most(link, counts)),
            some_siblings_are_active: siblings
                .map(|&counts| are_most(link, counts) || (counts.0 > 1 && link.hca.pci_address.get().is_some())),
            interfaces: interfaces.clone(),
            rdma_stacks: stacks(true),
            tcp_stacks: stacks(false),
            is_aggregate: bonded.is_aggregate,
            down_bond_members: bonded.down_members,
            may_be_link: may_be_meant_for_rdma && is_own.holds(true) && !has_address.holds(false),
            is_link: is_own.and(!is_plain).uncited(),
            is_plain_ethernet,
            is_configured,
            carries_rdma: carries_rdma.clone(),
        };
        (usage, Load { is_active, bonding: bonded.sharing })
    }

    /// `verbsPorts` is often set for a whole cluster, so a port in it is needed only if none of them is active.
    fn is_last_for_scale(&self, link: &Link) -> bool {
        let found = &self.storage.scale;
        found.scale.has_active_port.holds(false)
            && found.scale_port.items.iter().any(|entry| entry.port.get() == Some(&link.name))
    }

    /// For a port that is not active: how many like it are, and how many are not, itself included.
    fn active_siblings(&self, link: &Link) -> Fact<(usize, usize)> {
        if link.is_active().holds(true) || link.hca.is_virtual_function.holds(true) {
            return Fact::known((0, 0));
        }
        let function = |link: &Link| link.hca.pci_address.map(|address| address.chars().last());
        let is_sibling = |other: &Link| {
            let same_board =
                link.hca.board_id.zip(&other.hca.board_id, |ours, theirs| ours == theirs).assume_if_absent(false);
            let same_function =
                function(link).zip(&function(other), |ours, theirs| ours == theirs).assume_if_absent(true);
            let same_layer = link.link_layer.zip(&other.link_layer, |ours, theirs| ours == theirs);
            Fact::all([same_board, same_function, same_layer, !other.hca.is_virtual_function.clone()])
        };
        let is_busy = |Reading { link, totals, .. }: &Reading| {
            let has_seen_rdma = totals.has_seen_rdma(link).assume_if_absent(false);
            link.is_active().and((!link.link_layer.is(LinkLayer::Ethernet)).or(has_seen_rdma))
        };
        let states = self.ports.items.iter().filter(|other| other.link.number == link.number).map(|other| {
            is_sibling(&other.link).and_then(|&is| {
                if is { is_busy(other).map(|&busy| Some((&other.link, busy))) } else { Fact::known(None) }
            })
        });
        let unread = self.ports.gap.clone().filter(|gap| !gap.is_omission());
        Fact::every(states.chain(unread.map(Fact::unknown))).uncited().and_then(|states| {
            let (active, idle): (Vec<&(&Link, bool)>, Vec<_>) =
                states.iter().flatten().partition(|(_, is_busy)| *is_busy);
            let shown = active.iter().take(2).map(|(other, _)| Evidence::new(&other.path("state"), None, "4: ACTIVE"));
            Fact::known((active.len(), idle.len().max(1))).citing(shown)
        })
    }
}

/// Without PCI addresses the spare second ports of dual-port cards look like siblings, so more are asked for.
fn are_most(link: &Link, (active, idle): (usize, usize)) -> bool {
    active > if link.hca.pci_address.get().is_some() { idle } else { 3 * idle }
}
