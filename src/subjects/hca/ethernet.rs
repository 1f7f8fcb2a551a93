//! The network interfaces of an Ethernet port.

use super::device::Hca;
use super::pci::Function;
use super::role::LinkPort;
use super::states::LinkLayer;
use crate::fact::{Cause, Fact, Gap};
use crate::reader::Node;
use crate::subjects::net::{self, Network};

#[derive(Debug)]
pub struct Ethernet {
    /// The interface that the port's GIDs belong to. For a member of a bond, this may be the bond.
    pub interface: Fact<String>,
    /// The card's own interface, which is never a bond.
    pub physical: Fact<String>,
    /// The interfaces whose cables the port uses: several where the card bonds them itself.
    pub cabled: Fact<Vec<String>>,
}

impl Ethernet {
    /// For a port that is not known to be on Ethernet.
    pub fn none(port: &str, link_layer: &Fact<LinkLayer>) -> Self {
        let why = link_layer.and_then(|_| Fact::undecided(format!("{port} is not on Ethernet"))).uncited();
        let cabled = link_layer.map(|_| Vec::new()).assume_if_absent(Vec::new()).uncited();
        Self { interface: why.clone(), physical: why, cabled }
    }

    pub fn read(node: &Node, network: &Network, port: &LinkPort) -> Self {
        let hca = port.hca;
        let by_card = || match port.uplink {
            Some(uplink) => uplink_interface(node, hca, uplink, &port.functions),
            None => card_interface(node, hca, port.number),
        };
        // The GID table is empty while some drivers' links are down.
        let interface = node
            .required_line(&hca.path(&format!("ports/{}/gid_attrs/ndevs/0", port.number)))
            .or_on_any_gap(|| node.required_line(&hca.path("parent")).or_else(by_card));
        let physical = interface.and_then(|name| {
            network.is_bond(name).and_then(|&is_bond| if is_bond { by_card() } else { Fact::known(name.clone()) })
        });
        let own = || physical.map(|name| vec![name.clone()]);
        let cabled = interface.and_then(|name| {
            let is_bond = Fact::known(hca.is_bonded()).and(network.is_bond(name));
            is_bond.and_then(|&is_bond| if is_bond { network.bond_members(name) } else { own() })
        });
        Self { cabled: cabled.assume_if_absent(Vec::new()).uncited(), physical: physical.uncited(), interface }
    }

    /// The speed of the card's own interface. `None` if its driver does not know.
    pub fn speed_gbps(&self, node: &Node) -> Fact<Option<f64>> {
        let megabits = self.physical.and_then(|name| node.number::<i64>(&net::path(name, "speed")));
        // An unknown speed prints as -1, or on old kernels as that in 32 bits without a sign.
        megabits.map(|&megabits| (1..=i64::from(i32::MAX)).contains(&megabits).then(|| megabits as f64 / 1000.0))
    }
}

fn no_interface(hca: &Hca) -> Fact<String> {
    Fact::unknown(Gap::new(Cause::Missing, format!("the interface of {}", hca.name)))
}

/// Which uplink the interface is. `phys_port_name` is `p0` for the first uplink, and such as `pf0vf1` for a representor.
fn uplink_number(node: &Node, interface: &str) -> Option<usize> {
    node.required_line(&net::path(interface, "phys_port_name")).get()?.strip_prefix('p')?.parse().ok()
}

fn card_interface(node: &Node, hca: &Hca, number: u16) -> Fact<String> {
    let folder = hca.path("device/net");
    node.names(&folder).and_then(|names| {
        let is_ours =
            |name: &&String| node.number::<u16>(&format!("{folder}/{name}/dev_port")).holds(number.saturating_sub(1));
        let found = match names.iter().filter(is_ours).collect::<Vec<_>>()[..] {
            [name] => Some(name),
            _ => names.iter().find(|name| uplink_number(node, name).is_some()),
        };
        found.map_or_else(|| no_interface(hca), |name| Fact::known(name.clone()))
    })
}

fn uplink_interface(node: &Node, hca: &Hca, uplink: usize, functions: &[&Function]) -> Fact<String> {
    let folder = functions.get(uplink).and_then(|function| function.folder.clone());
    node.names(&format!("{}/net", folder.unwrap_or_else(|| hca.path("device")))).and_then(|names| {
        let found = names.iter().find(|name| uplink_number(node, name) == Some(uplink));
        found.map_or_else(|| no_interface(hca), |name| Fact::known(name.clone()))
    })
}
