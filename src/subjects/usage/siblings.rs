//! Compares a port that is not active with the same port on the node's other cards of the same board.

use crate::fact::{Evidence, Fact, List};
use crate::subjects::hca::{HardwarePort, Link, LinkLayer};

#[derive(Default)]
pub struct Siblings {
    active: usize,
    /// The port itself is among these.
    idle: usize,
    /// Without PCI addresses, the spare second ports of dual-port cards look like siblings too.
    has_pci_address: bool,
}

impl Siblings {
    /// None are counted for an active port or a virtual function.
    pub fn of(link: &Link, ports: &List<HardwarePort>) -> Fact<Self> {
        if link.is_active().holds(true) || link.hca.is_virtual_function.holds(true) {
            return Fact::known(Self::default());
        }
        let (mut active, mut idle) = (Vec::new(), 0);
        for other in ports.items.iter().filter(|other| other.link.number == link.number) {
            let state = are_siblings(link, &other.link).and_then(|&are_siblings| match are_siblings {
                true => is_active_for_rdma(other).map(|&is_active| Some(is_active)),
                false => Fact::known(None),
            });
            match state.into_value() {
                Ok(Some(true)) => active.push(&other.link),
                Ok(Some(false)) => idle += 1,
                Ok(None) => {}
                Err(gap) => return Fact::unknown(gap),
            }
        }
        if let Some(gap) = ports.gap.as_ref().filter(|gap| !gap.is_omission()) {
            return Fact::unknown(gap.clone());
        }
        let has_pci_address = link.hca.pci_address.get().is_some();
        let examples = active.iter().take(2).map(|other| Evidence::new(&other.path("state"), None, "4: ACTIVE"));
        Fact::known(Self { active: active.len(), idle: idle.max(1), has_pci_address }).citing(examples)
    }

    pub fn most_are_active(&self) -> bool {
        self.active > if self.has_pci_address { self.idle } else { 3 * self.idle }
    }

    pub fn some_are_active(&self) -> bool {
        self.most_are_active() || (self.active > 1 && self.has_pci_address)
    }
}

fn are_siblings(link: &Link, other: &Link) -> Fact<bool> {
    let function = |link: &Link| link.hca.pci_address.map(|address| address.chars().last());
    let same_board = link.hca.board_id.zip(&other.hca.board_id, PartialEq::eq).assume_if_absent(false);
    let same_function = function(link).zip(&function(other), PartialEq::eq).assume_if_absent(true);
    let same_layer = link.link_layer.zip(&other.link_layer, PartialEq::eq);
    Fact::all([same_board, same_function, same_layer, !other.hca.is_virtual_function.clone()])
}

fn is_active_for_rdma(HardwarePort { link, totals, .. }: &HardwarePort) -> Fact<bool> {
    let has_seen_rdma = totals.has_seen_rdma(link).assume_if_absent(false);
    link.is_active().and((!link.link_layer.is(LinkLayer::Ethernet)).or(has_seen_rdma))
}
