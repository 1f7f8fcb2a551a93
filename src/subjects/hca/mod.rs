//! RDMA devices, their ports, and the PCI functions behind them.

mod card;
mod counters;
mod device;
mod ethernet;
mod family;
pub mod inputs;
mod interrupts;
mod iommu;
mod link;
mod lspci;
mod nvswitch;
mod pci;
mod pcie;
mod rate;
mod role;
mod speed_names;
mod tables;

pub use HardwarePort as Reading;
pub use card::{Bonding, Card, PortUse, PortUse as Load};
pub use counters::{Totals, Trends};
pub use device::Hca;
pub use family::Driver;
pub use link::{Fabric, Link, LinkLayer, PhysicalState, State};
pub use pci::slot_of;
pub use role::{OtherPort, Role};
pub use tables::has_partition;

use std::collections::HashSet;
use std::sync::Arc;

use super::host::Host;
use super::net::Network;
use crate::fact::{Cause, Fact, Gap, List};
use crate::reader::Node;
use crate::source::sample::Samples;
use iommu::IommuReader;
use pci::{Bus, Function};
use role::Chosen;
use speed_names::SpeedNames;

pub fn device_names(node: &Node) -> Fact<Vec<String>> {
    node.names(device::FOLDER)
}

/// One port, before anything is known of its use.
pub struct HardwarePort {
    pub link: Link,
    pub totals: Totals,
    pub trends: Trends,
}

pub struct Hardware {
    pub hcas: List<Arc<Hca>>,
    pub ports: List<HardwarePort>,
    /// Functions that manage NVSwitches. They are in none of the lists, so that no rule sees them.
    pub nvswitch_functions: Vec<String>,
    /// Nor are these.
    pub other_ports: Vec<OtherPort>,
    pub samples: Samples,
    functions: List<Function>,
    interrupts: interrupts::Sampled,
}

impl Hardware {
    /// `sample` is given the files whose readings over time are needed.
    pub fn collect(
        node: &Node,
        host: &Host,
        network: &Network,
        names: &Fact<Vec<String>>,
        sample: impl FnOnce(Vec<String>) -> Samples,
    ) -> Self {
        let bus = Bus { node, iommu: IommuReader::new(node, host) };
        let mut functions = bus.rdma_functions();
        let mut hcas = List::default();
        hcas.items =
            hcas.needs(names).into_iter().flatten().map(|name| Hca::read(&bus, name, &mut functions.items)).collect();

        for gap in hcas.items.iter().filter_map(|hca| hca.pci_address.gap()) {
            // Such a device may be on a card that the bus did not list.
            functions.add_gap(Some(gap).filter(|gap| !gap.is_omission() && gap.cause != Cause::Undecided));
        }

        let mut nvswitch_functions = Vec::new();
        for (address, manages) in functions
            .map(|function| {
                (function.address.clone(), nvswitch::is_managed_by(node, function, &functions, &hcas.items))
            })
            .items
        {
            if !manages.holds(false) {
                functions.items.retain(|function| function.address != address);
                hcas.items.retain(|hca: &Hca| hca.pci_address.get() != Some(&address));
                functions.add_gap(manages.gap());
                hcas.add_gap(manages.gap());
                nvswitch_functions.extend(manages.holds(true).then_some(address));
            }
        }
        let mut other_ports = Vec::new();
        let numbers = drop_plane_devices(node, &mut hcas.items, &mut other_ports);
        device::relate(&mut hcas.items);
        let hcas = List { items: hcas.items.into_iter().map(Arc::new).collect(), gap: hcas.gap };

        let chosen = choose_links(node, &hcas, &numbers, &functions.items, &mut other_ports);
        let rate_paths = chosen.items.iter().map(|(hca, port, _)| hca.path(&format!("ports/{}/rate", port.number)));
        let reader =
            link::Reader { node, network, host, speed_names: SpeedNames::new(node, host, rate_paths.collect()) };
        let links = chosen.map(|(hca, port, functions)| reader.read(hca, port, functions));
        let totals: Vec<Totals> = links.items.iter().map(|link| Totals::read(node, link)).collect();
        let mut paths: Vec<String> = totals.iter().flat_map(Totals::sampled_paths).cloned().collect();
        paths.extend((!functions.items.is_empty()).then(|| interrupts::PATH.to_owned()));
        let samples = sample(paths);
        let ports = links.items.into_iter().zip(totals).map(|(link, totals)| HardwarePort {
            trends: Trends::of(&link, &totals, &samples),
            link,
            totals,
        });

        Self {
            ports: List { items: ports.collect(), gap: links.gap },
            interrupts: interrupts::Sampled::of(&samples),
            samples,
            hcas,
            nvswitch_functions,
            other_ports,
            functions,
        }
    }
}

fn port_numbers(node: &Node, hca: &Hca) -> Fact<Vec<u16>> {
    let folder = hca.path("ports");
    node.names(&folder).and_then(|names| {
        let numbers: Vec<u16> = names.iter().filter_map(|name| name.parse().ok()).collect();
        if numbers.is_empty() { Fact::unknown(Gap::new(Cause::Missing, &*folder)) } else { Fact::known(numbers) }
    })
}

fn other_port(hca: &Hca, number: u16, role: Role) -> OtherPort {
    OtherPort { name: format!("{}/{number}", hca.name), role }
}

/// Gives the port numbers of each device that is left.
fn drop_plane_devices(node: &Node, hcas: &mut Vec<Hca>, others: &mut Vec<OtherPort>) -> Vec<Fact<Vec<u16>>> {
    let numbers: Vec<Fact<Vec<u16>>> = hcas.iter().map(|hca| port_numbers(node, hca)).collect();
    let all: Vec<(&Hca, &[u16])> =
        hcas.iter().zip(&numbers).map(|(hca, numbers)| (hca, numbers.get().map_or(&[][..], Vec::as_slice))).collect();
    let shows_planes: Vec<bool> = all.iter().map(|&device| role::shows_planes(node, device, &all)).collect();
    let mut kept = Vec::new();
    for ((hca, numbers), shows_planes) in std::mem::take(hcas).into_iter().zip(numbers).zip(shows_planes) {
        if shows_planes {
            others.extend(numbers.get().into_iter().flatten().map(|&number| other_port(&hca, number, Role::Plane)));
        } else {
            hcas.push(hca);
            kept.push(numbers);
        }
    }
    kept
}

/// Each link with its device, and the PCI functions that the device stands for.
fn choose_links<'a>(
    node: &Node,
    hcas: &'a List<Arc<Hca>>,
    numbers: &[Fact<Vec<u16>>],
    functions: &'a [Function],
    others: &mut Vec<OtherPort>,
) -> List<(&'a Arc<Hca>, Chosen, Vec<&'a Function>)> {
    let with_device: HashSet<&String> = hcas.items.iter().filter_map(|hca| hca.pci_address.get()).collect();
    let mut links = List { items: Vec::new(), gap: hcas.gap.clone() };
    for (hca, numbers) in hcas.items.iter().zip(numbers) {
        let Some(numbers) = links.needs(numbers) else { continue };
        let is_its_own = |function: &&Function| {
            hca.is_in_slot_of(function)
                && !function.is_virtual_function.holds(true)
                && (hca.pci_address.get() == Some(&function.address) || !with_device.contains(&function.address))
        };
        let own: Vec<&Function> = functions.iter().filter(is_its_own).collect();
        let chosen = role::links(node, hca, numbers, &own);
        let kept: HashSet<u16> = chosen.iter().map(|port| port.number).collect();
        let representors = numbers.iter().filter(|number| !kept.contains(number));
        others.extend(representors.map(|&number| other_port(hca, number, Role::Representor)));
        links.items.extend(chosen.into_iter().map(|port| (hca, port, own.clone())));
    }
    links
}
