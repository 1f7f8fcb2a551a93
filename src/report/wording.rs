//! The words that several renderings share.

use super::{NO_HARDWARE, Report};
use crate::check::Status;
use crate::engine::TakesEffect;
use crate::subjects::hca::{Fabric, Link, LinkLayer, PhysicalState, State};

/// As in `Nothing found: 31 passed.`
pub(super) fn verdict(report: &Report) -> String {
    let start = match report.status {
        Status::Unknown if report.is_about_probes => return format!("The probe did not finish: {}.", report.tally()),
        Status::Unknown => "Too little could be read to judge this node: ",
        Status::Ok => "Nothing found: ",
        Status::Found(_) => "",
    };
    let mut text = if report.has_no_hardware() { NO_HARDWARE.into() } else { format!("{start}{}.", report.tally()) };
    for reservation in report.reservations() {
        let (first, rest) = reservation.split_at(1);
        text += &format!(" {}{rest}.", first.to_uppercase());
    }
    text
}

/// A fix's advice, followed by its costs.
pub fn advice(text: &str, takes_effect: Option<TakesEffect>, both_ends: bool) -> String {
    format!("{text} {}", costs(takes_effect, both_ends)).trim().to_owned()
}

pub fn costs(takes_effect: Option<TakesEffect>, both_ends: bool) -> String {
    format!("{} {}", cost(takes_effect), if both_ends { "Change both ends." } else { "" }).trim().to_owned()
}

fn cost(takes_effect: Option<TakesEffect>) -> &'static str {
    match takes_effect {
        Some(TakesEffect::Live) => "Takes effect at once.",
        Some(TakesEffect::Reconnect) => "Interrupts traffic on the interface.",
        Some(TakesEffect::Restart) => "Needs a restart of the program.",
        Some(TakesEffect::Reload) => "Needs a module reload, so unmount what uses it first.",
        Some(TakesEffect::Reboot) => "Needs a reboot.",
        Some(TakesEffect::Maintenance) => "Takes the link or the node out of service.",
        None => "",
    }
}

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
