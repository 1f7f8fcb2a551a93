//! Describes a port's link, for the inventory and the page.

use crate::subjects::hca::{Fabric, Link, LinkLayer, PhysicalState, State};

pub(super) fn port_state(link: &Link) -> &'static str {
    match (link.state.get(), link.physical_state.get()) {
        (Some(State::Active), _) => "active",
        (Some(State::Init | State::Armed), _) => "waiting for a subnet manager",
        (Some(State::Down), Some(PhysicalState::LinkUp)) => "down although the link is up",
        (Some(State::Down), _) => "down",
        (None, _) => "state unknown",
    }
}

pub(super) fn fabric(link: &Link) -> Option<&'static str> {
    match link.fabric.get()? {
        Fabric::Infiniband => Some("InfiniBand"),
        Fabric::OmniPath => Some("Omni-Path"),
        Fabric::Roce => Some("RoCE"),
        Fabric::Iwarp => Some("iWARP"),
        Fabric::Other => None,
    }
}

/// As in `4X FDR`. Other fabrics only borrow InfiniBand's widths and speeds.
pub(super) fn lanes(link: &Link) -> Option<String> {
    let (width, speed) = link.width.get().zip(link.speed.get())?;
    link.fabric.holds(Fabric::Infiniband).then(|| format!("{width}X {}", speed.name()))
}

/// Software and old iWARP drivers print a rate that means nothing.
pub(super) fn has_made_up_rate(link: &Link) -> bool {
    let is_old_iwarp = link.fabric.holds(Fabric::Iwarp) && link.link_layer.holds(LinkLayer::Infiniband);
    link.hca.is_software.holds(true) || is_old_iwarp
}
