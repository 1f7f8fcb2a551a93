//! Tells the ports that are links from those that only look like one in sysfs.

use schemars::JsonSchema;
use serde::Serialize;

use super::device::Hca;
use super::family::Driver;
use super::link::parse_state;
use super::pci::Function;
use super::{LinkLayer, State};
use crate::fact::Cause;
use crate::reader::Node;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Representor,
    Plane,
}

/// A port that is no link of its own.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct OtherPort {
    /// `DEVICE/NUMBER`.
    pub name: String,
    /// A `representor` is a port of the card's own switch, and a `plane` is one part of an XDR link.
    pub role: Role,
}

/// A port that is a link.
pub struct Chosen {
    pub number: u16,
    /// Which uplink of the card it is, counted from 0, where one device has several.
    pub uplink: Option<usize>,
}

fn is_mlx5(hca: &Hca) -> bool {
    hca.driver.get().map_or(hca.name.starts_with("mlx5"), |driver| *driver == Driver::Mlx5)
}

fn has_link_layer(node: &Node, hca: &Hca, numbers: &[u16], layer: LinkLayer) -> bool {
    numbers.first().is_some_and(|first| LinkLayer::read(node, &hca.path(&format!("ports/{first}"))).holds(layer))
}

/// Whether this is an SMI device, which shows management tools each plane of another device's link as a port.
pub fn shows_planes(node: &Node, (hca, numbers): (&Hca, &[u16]), all: &[(&Hca, &[u16])]) -> bool {
    let is_named_so = hca.name.starts_with("smi");
    if numbers.len() < 2 && !is_named_so {
        return false;
    }
    let is_parent = |(other, ports): &(&Hca, &[u16])| match hca.pci_address.get() {
        Some(address) => other.pci_address.get() == Some(address) && ports.len() == 1,
        None => is_named_so,
    };
    all.iter().any(|other| other.0.name != hca.name && is_parent(other))
        && has_link_layer(node, hca, numbers, LinkLayer::Infiniband)
}

/// In switchdev mode an mlx5 device has a port for every function that the card could have, and each prints the
/// uplink's rate. `functions` are those that the device stands for.
pub fn links(node: &Node, hca: &Hca, numbers: &[u16], functions: &[&Function]) -> Vec<Chosen> {
    let plain = |numbers: &[u16]| numbers.iter().map(|&number| Chosen { number, uplink: None }).collect();
    if numbers.len() < 2 || !is_mlx5(hca) || !has_link_layer(node, hca, numbers, LinkLayer::Ethernet) {
        return plain(numbers);
    }
    // A card can have two real ports on one device, so there a capture's silence proves nothing.
    let may_be_link = |number: &u16| {
        let file = |name: &str| node.required_line(&hca.path(&format!("ports/{number}/{name}")));
        let first_gid = file("gids/0");
        match first_gid.gap() {
            Some(gap) if numbers.len() == 2 => gap.cause != Cause::Missing,
            Some(gap) => !gap.is_omission(),
            None => numbers.len() == 2 || first_gid.get().is_some_and(|gid| has_guid(gid)),
        }
    };
    let with_gids: Vec<u16> = numbers.iter().copied().filter(may_be_link).collect();
    if !with_gids.is_empty() {
        return plain(&with_gids);
    }

    // Linux gives such a device no GIDs at all. It lists the ports of each function in turn, with the uplink last.
    let switches = if functions.len() > 1 { functions.len() } else { planes_by_state(node, hca, numbers) };
    if numbers.len().is_multiple_of(switches) && !hca.is_bonded() {
        let ends = numbers.chunks(numbers.len() / switches).filter_map(<[u16]>::last).enumerate();
        return ends.map(|(at, &number)| Chosen { number, uplink: (switches > 1).then_some(at) }).collect();
    }
    // In a bond only the first function keeps its uplink.
    plain(numbers.chunks(numbers.len().div_ceil(switches)).next().and_then(<[u16]>::last).copied().as_slice())
}

fn has_guid(gid: &str) -> bool {
    gid.parse::<std::net::Ipv6Addr>().map_or(true, |gid| gid.to_bits() as u64 != 0)
}

/// Where the PCI functions of a ConnectX-8 are not to be seen, the spacing of its active ports gives its planes.
fn planes_by_state(node: &Node, hca: &Hca, numbers: &[u16]) -> usize {
    const MAX_PORTS: usize = 64;
    if numbers.len() > MAX_PORTS || hca.family.get().is_some_and(|family| family != "ConnectX-8") {
        return 1;
    }
    let is_active =
        |number: &&u16| node.parse(&hca.path(&format!("ports/{number}/state")), parse_state).holds(State::Active);
    let active: Vec<usize> = numbers.iter().filter(is_active).map(|&number| number.into()).collect();
    let fits = |&planes: &usize| {
        numbers.len().is_multiple_of(planes)
            && numbers.len() > planes
            && active.iter().all(|number| number.is_multiple_of(numbers.len() / planes))
    };
    [1, 2, 4, 8].into_iter().find(fits).unwrap_or(1)
}
