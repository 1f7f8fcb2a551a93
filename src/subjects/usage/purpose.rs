//! What an Ethernet port is for. Counters say nothing just after a boot, so an idle one is judged by how it is set up.

use crate::fact::Fact;
use crate::subjects::hca::{Driver, Link, State};
use crate::subjects::ipoib::port_interfaces::PortInterfaces;
use crate::subjects::net::Network;

const STANDARD_MTU: u32 = 1500;
/// The fastest that onboard and management Ethernet commonly is.
const ONBOARD_GBPS: f64 = 25.0;

pub struct Purpose {
    pub is_plain_ethernet: Fact<bool>,
    /// It passes for plain Ethernet, but the signs are mixed.
    pub may_be_meant_for_rdma: bool,
    /// It has jumbo frames, and RDMA runs on a card like it. A rail that has been down since the boot looks so.
    pub is_idle_rail: bool,
}

impl Purpose {
    /// `rdma_links` are the ports that carry RDMA.
    pub fn of(
        network: &Network,
        port: &PortInterfaces,
        carries_rdma: &Fact<bool>,
        rdma_links: &[&Link],
        has_lost_fabric: bool,
    ) -> Self {
        let link = port.link;
        if link.hca.is_software.holds(true) {
            return Self { is_plain_ethernet: Fact::known(false), may_be_meant_for_rdma: false, is_idle_rail: false };
        }
        let is_fast = (!link.state.is(State::Down)).and(link.rate_gbps.map(|&gbps| gbps > ONBOARD_GBPS));
        let has_jumbo_frames = port.ethernet.and_then(|name| network.mtu(name)).map(|&mtu| mtu > STANDARD_MTU);
        let is_alike = |other: &&Link| {
            other.hca.family.get() == link.hca.family.get() && other.link_layer.get() == link.link_layer.get()
        };
        // Beside RDMA on another kind of card, a port must show more.
        let has_other_kind = has_lost_fabric || !rdma_links.iter().all(is_alike);
        let may_have_jumbo_frames = has_jumbo_frames.clone().assume_if_absent(true);
        let is_meant_for_rdma = if has_other_kind {
            carries_rdma.clone().assume_if_absent(false).or(is_fast.clone().and(may_have_jumbo_frames))
        } else {
            Fact::any([carries_rdma.clone().assume_if_absent(true), is_fast.clone(), may_have_jumbo_frames])
        };
        let is_connectx = link.hca.driver.holds(Driver::Mlx5) || link.hca.driver.holds(Driver::Mlx4);
        let has_some_sign = is_fast.holds(true) || (is_connectx && !has_other_kind);
        Self {
            may_be_meant_for_rdma: is_meant_for_rdma.holds(false) && has_some_sign && !has_lost_fabric,
            is_idle_rail: has_jumbo_frames.holds(true) && rdma_links.iter().any(is_alike),
            is_plain_ethernet: (!is_meant_for_rdma).uncited(),
        }
    }
}
