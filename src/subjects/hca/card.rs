//! Joins each PCI function with its RDMA device, its ports and its driver's modules.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::family::X722;
use super::interrupts::Interrupts;
use super::pci::Function;
use super::{Hardware, Hca, Link};
use crate::fact::{Evidence, Fact, List};
use crate::reader::Node;
use crate::subjects::host::Host;
use crate::subjects::modprobe::Modules;

/// An RDMA-capable function on the PCI bus. A card with two ports often has two.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Card {
    /// Its RDMA device, or where it has none its PCI address.
    pub name: String,
    #[serde(flatten)]
    pub function: Function,
    /// It has a device in /sys/class/infiniband.
    pub has_rdma_device: Fact<bool>,
    /// Its device is in another network namespace, such as a pod's, and cannot be seen from here.
    pub is_in_other_namespace: Fact<bool>,
    /// Its port is part of the bonded device of another function in its slot.
    pub is_bonded_away: bool,
    /// It is set aside for a virtual machine or a userspace driver.
    pub is_passed_through: Fact<bool>,
    /// A module that it needs is blacklisted or forbidden, and is not loaded.
    pub has_blocked_module: Fact<bool>,
    /// That module, or the empty string.
    pub blocked_module: String,
    /// The modules that it needs.
    pub modules: Fact<Vec<String>>,
    /// Those of them that are not loaded.
    pub unloaded_modules: Fact<Vec<String>>,
    /// Its PCIe link is real: this is no guest, virtual function or part of the chipset.
    pub has_physical_pcie: Fact<bool>,
    /// It is one half of a card in two slots.
    pub is_socket_direct: Fact<bool>,
    /// One of its ports is active, and is not plain Ethernet.
    pub is_active: Fact<bool>,
    /// The data rate of its fastest active link.
    pub fastest_link_gbps: Fact<f64>,
    /// The data rates of all active ports in its slot, added up. Standby members of a bond do not count.
    pub slot_links_gbps: Fact<f64>,
    pub interrupts: Interrupts,
}

/// How a port is bonded.
pub struct Bonding {
    /// The bond in which only one member carries traffic at a time.
    pub active_backup: Option<String>,
    /// The links that carry this one port's traffic. It prints the rate of one.
    pub links: usize,
}

/// What a port asks of its card.
pub struct PortUse {
    /// It is active, and not plain Ethernet.
    pub is_active: Fact<bool>,
    pub bonding: Fact<Bonding>,
}

impl List<Card> {
    pub fn card_of(&self, hca: &Hca) -> Option<&Card> {
        self.items.iter().find(|card| hca.pci_address.get() == Some(&card.function.address))
    }
}

impl Hardware {
    /// `loads` runs parallel to the ports.
    pub fn cards(&self, node: &Node, modules: &Modules, host: &Host, loads: &[PortUse]) -> List<Card> {
        self.functions.map(|function| {
            // Subfunctions have their card's address too.
            let is_own = |hca: &Hca| {
                hca.pci_address.get() == Some(&function.address)
                    && (function.is_virtual_function.holds(true) || !hca.has_parent_here.holds(true))
            };
            let hca = self.hcas.items.iter().find(|hca| is_own(hca));
            let ports = |is_wanted: &dyn Fn(&Hca) -> bool| {
                let wanted =
                    self.ports.items.iter().map(|port| &port.link).zip(loads).filter(|(link, _)| is_wanted(&link.hca));
                // A device of this card that is missing from the list would go uncounted.
                let gap = self.ports.gap.clone().filter(|gap| {
                    !gap.is_omission()
                        || hca.is_none_or(|hca| !self.ports.items.iter().any(|port| port.link.hca.name == hca.name))
                });
                List { items: wanted.collect(), gap }
            };
            let own = ports(&is_own);
            let in_slot = ports(&|hca| !hca.is_virtual_function.holds(true) && hca.is_in_slot_of(function));
            let needed = function.identity.map(|family| family.driver.modules()).uncited();
            let blocked: Vec<(&str, Fact<bool>)> = needed
                .get()
                .into_iter()
                .flat_map(|names| names.iter())
                .map(|name| (*name, is_blocked(modules, name, &host.has_openibd)))
                .collect();
            let has_rdma_device = self.has_rdma_device(function, hca.is_some());

            Card {
                name: hca.map_or(&function.address, |hca| &hca.name).clone(),
                is_bonded_away: hca.is_none()
                    && !function.is_virtual_function.holds(true)
                    && self.hcas.items.iter().any(|hca| hca.is_bonded() && hca.is_in_slot_of(function)),
                is_passed_through: function
                    .bound_driver
                    .map(|driver| ["vfio", "pci-stub", "pciback", "uio"].iter().any(|name| driver.contains(name))),
                has_blocked_module: needed
                    .and_then(|_| Fact::any(blocked.iter().map(|(_, is_blocked)| is_blocked.clone()))),
                blocked_module: blocked
                    .iter()
                    .find(|(_, is_blocked)| is_blocked.holds(true))
                    .map_or("", |(name, _)| name)
                    .to_owned(),
                modules: needed.map(|names| names.iter().map(|&name| name.to_owned()).collect()),
                unloaded_modules: needed.and_then(|names| {
                    let if_unloaded = |name: &&str| modules.is_loaded(name).map(|is| (!is).then(|| (*name).to_owned()));
                    Fact::found_by(names.iter().map(if_unloaded)).uncited()
                }),
                is_in_other_namespace: if hca.is_some() {
                    Fact::known(false)
                } else {
                    is_in_other_namespace(node, function)
                },
                has_physical_pcie: has_physical_pcie(function, &host.is_guest),
                is_socket_direct: hca
                    .map_or_else(|| has_rdma_device.map(|_| false).uncited(), |hca| hca.is_socket_direct.clone()),
                is_active: own.any(|(_, load)| load.is_active.clone()).or(has_rdma_device.map(|_| false)).uncited(),
                fastest_link_gbps: fastest_rate(&own),
                slot_links_gbps: active_rates(&in_slot).map(|rates| {
                    let by_bond: BTreeMap<&String, f64> =
                        rates.iter().map(|rate| (&rate.counted_as, rate.gbps)).collect();
                    by_bond.values().sum::<f64>().max(0.0)
                }),
                interrupts: Interrupts::of(&function.irqs, &self.interrupts),
                function: function.clone(),
                has_rdma_device,
            }
        })
    }

    fn has_rdma_device(&self, function: &Function, is_linked: bool) -> Fact<bool> {
        if is_linked {
            return Fact::known(true);
        }
        // A device whose link to its card is unknown might be this card's.
        let might_be_ours = self
            .hcas
            .any(|hca| if hca.is_software.holds(true) { Fact::known(false) } else { hca.pci_address.map(|_| false) });
        let shown = if self.hcas.items.is_empty() {
            "no devices".into()
        } else {
            format!("no device for {}", function.address)
        };
        might_be_ours.uncited().citing([Evidence::new(super::device::FOLDER, None, shown)])
    }
}

/// In exclusive mode sysfs lists only the devices of the reader's namespace, but the card keeps the folder for its own.
fn is_in_other_namespace(node: &Node, function: &Function) -> Fact<bool> {
    let is_exclusive =
        node.required_line("/sys/module/ib_core/parameters/netns_mode").is("N".into()).assume_if_absent(false);
    let has_folder = match &function.folder {
        Some(folder) => node.exists(&format!("{folder}/infiniband")),
        None => Fact::undecided(format!("the device of {} may be in another network namespace", function.address)),
    };
    is_exclusive.and(has_folder).uncited()
}

fn is_blocked(modules: &Modules, name: &str, loads_by_name: &Fact<bool>) -> Fact<bool> {
    let Some(module) = modules.get(name) else {
        return modules.module.includes(false);
    };
    let is_stopped = module.is_forbidden.clone().or(module.is_blacklisted.clone().and(!loads_by_name.clone()));
    is_stopped.and(!module.is_loaded.clone())
}

fn has_physical_pcie(function: &Function, is_guest: &Fact<bool>) -> Fact<bool> {
    let is_in_chipset = function.family.is(X722.to_owned());
    // Where a capture does not say, a bridge that reports its own link is taken as a sign of real hardware.
    let has_bridge = function.pcie.hops.items.first().is_some_and(|hop| hop.best_link.get().is_some());
    let is_guest = if has_bridge { is_guest.clone().assume_if_absent(false) } else { is_guest.clone() };
    (!Fact::any([is_guest, function.is_virtual_function.clone(), is_in_chipset])).uncited()
}

struct ActiveRate {
    gbps: f64,
    /// The port's name, or that of the bond of which only one member counts.
    counted_as: String,
}

fn fastest_rate(ports: &List<(&Link, &PortUse)>) -> Fact<f64> {
    let active = ports.items.iter().filter(|(_, load)| !load.is_active.holds(false));
    let rates = active.map(|(link, _)| link.data_gbps.clone()).chain(ports.gap.clone().map(Fact::unknown));
    Fact::every(rates).map(|rates| rates.iter().copied().fold(0.0, f64::max))
}

fn active_rates(ports: &List<(&Link, &PortUse)>) -> Fact<Vec<ActiveRate>> {
    let active = ports.items.iter().filter(|(_, load)| !load.is_active.holds(false)).map(|(link, load)| {
        link.data_gbps.zip(&load.bonding, |&gbps, bonding| ActiveRate {
            gbps: gbps * bonding.links as f64,
            counted_as: bonding.active_backup.clone().unwrap_or_else(|| link.name.clone()),
        })
    });
    Fact::every(active.chain(ports.gap.clone().map(Fact::unknown)))
}
