//! Tells the ports that are links from those that only look like one in sysfs.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::device::Hca;
use super::family::Driver;
use super::pci::Function;
use super::states::{LinkLayer, State};
use crate::fact::Cause;
use crate::reader::Node;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Representor,
    Plane,
}

/// A port that sysfs lists but that has no cable of its own.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct OtherPort {
    /// `DEVICE/NUMBER`.
    pub name: String,
    /// A `representor` is a port of the card's own switch, and a `plane` is one part of an XDR link.
    pub role: Role,
}

impl OtherPort {
    pub(super) fn new(hca: &Hca, number: u16, role: Role) -> Self {
        Self { name: hca.port_name(number), role }
    }
}

/// A port that has a link of its own.
pub struct LinkPort<'a> {
    pub hca: &'a Arc<Hca>,
    pub number: u16,
    /// Which uplink of the card it is, counted from 0, where one device has several.
    pub uplink: Option<usize>,
    /// The PCI functions whose ports the device shows: its own, and those in its slot that have no device.
    pub functions: Vec<&'a Function>,
}

impl LinkPort<'_> {
    pub fn rate_path(&self) -> String {
        format!("{}/rate", self.hca.port_folder(self.number))
    }
}

fn is_mlx5(hca: &Hca) -> bool {
    hca.driver.get().map_or(hca.name.starts_with("mlx5"), |driver| *driver == Driver::Mlx5)
}

fn has_link_layer(node: &Node, hca: &Hca, numbers: &[u16], layer: LinkLayer) -> bool {
    numbers.first().is_some_and(|&first| LinkLayer::read(node, &hca.port_folder(first)).holds(layer))
}

/// Whether `hca` is an SMI device, which shows management tools each plane of another device's link as a port.
pub fn is_smi_device(node: &Node, hca: &Hca, all: &[Hca]) -> bool {
    let numbers = hca.known_port_numbers();
    let has_smi_name = hca.name.starts_with("smi");
    if numbers.len() < 2 && !has_smi_name {
        return false;
    }
    let is_parent = |other: &Hca| match hca.pci_address.get() {
        Some(address) => other.pci_address.get() == Some(address) && other.known_port_numbers().len() == 1,
        None => has_smi_name,
    };
    all.iter().any(|other| other.name != hca.name && is_parent(other))
        && has_link_layer(node, hca, numbers, LinkLayer::Infiniband)
}

/// The device's ports without its representors. In switchdev mode an mlx5 device has a port for every function that the
/// card could have, and each prints the uplink's rate.
pub fn link_ports<'a>(node: &Node, hca: &'a Arc<Hca>, functions: &[&'a Function]) -> Vec<LinkPort<'a>> {
    let numbers = hca.known_port_numbers();
    let port = |number, uplink| LinkPort { hca, number, uplink, functions: functions.to_vec() };
    if numbers.len() < 2 || !is_mlx5(hca) || !has_link_layer(node, hca, numbers, LinkLayer::Ethernet) {
        return numbers.iter().map(|&number| port(number, None)).collect();
    }
    let with_gids = numbers.iter().filter(|&&number| may_have_gids(node, hca, number));
    let with_gids: Vec<LinkPort> = with_gids.map(|&number| port(number, None)).collect();
    if !with_gids.is_empty() {
        return with_gids;
    }

    // Linux gives such a device no GIDs at all. It lists the ports of each function in turn, with the uplink last.
    let switches = if functions.len() > 1 { functions.len() } else { planes_by_state(node, hca, numbers) };
    let uplinks = numbers.chunks(numbers.len().div_ceil(switches)).filter_map(|ports| ports.last().copied());
    if numbers.len().is_multiple_of(switches) && !hca.is_bonded() {
        return uplinks.enumerate().map(|(index, number)| port(number, (switches > 1).then_some(index))).collect();
    }
    // In a bond only the first function keeps its uplink.
    uplinks.take(1).map(|number| port(number, None)).collect()
}

fn may_have_gids(node: &Node, hca: &Hca, number: u16) -> bool {
    // A device with two ports may have two real ones, so there only a GID file that is known to be absent counts.
    let is_dual_port = hca.known_port_numbers().len() == 2;
    match node.required_line(&format!("{}/gids/0", hca.port_folder(number))).value() {
        Err(gap) if is_dual_port => gap.cause != Cause::Missing,
        Err(gap) => !gap.is_omission(),
        Ok(gid) => is_dual_port || has_guid(gid),
    }
}

fn has_guid(gid: &str) -> bool {
    gid.parse::<std::net::Ipv6Addr>().map_or(true, |gid| gid.to_bits() as u64 != 0)
}

/// Counts the planes of a ConnectX-8 whose PCI functions are not visible, by the spacing of its active ports.
fn planes_by_state(node: &Node, hca: &Hca, numbers: &[u16]) -> usize {
    const MAX_PORTS: usize = 64;
    if numbers.len() > MAX_PORTS || hca.family.get().is_some_and(|family| family != "ConnectX-8") {
        return 1;
    }
    let is_active = |number: &&u16| State::read(node, &hca.port_folder(**number)).holds(State::Active);
    let active: Vec<usize> = numbers.iter().filter(is_active).map(|&number| number.into()).collect();
    let fits = |&planes: &usize| {
        numbers.len().is_multiple_of(planes)
            && numbers.len() > planes
            && active.iter().all(|number| number.is_multiple_of(numbers.len() / planes))
    };
    [1, 2, 4, 8].into_iter().find(fits).unwrap_or(1)
}
