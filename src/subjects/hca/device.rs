//! The devices in /sys/class/infiniband.

use schemars::JsonSchema;
use serde::Serialize;

use super::family::{Driver, Family, X722};
use super::pci::{self, Bus, Function};
use crate::fact::{Cause, Evidence, Fact, Gap};
use crate::reader::{Node, required};
use crate::text::compare_versions;

pub const FOLDER: &str = "/sys/class/infiniband";

pub fn device_names(node: &Node) -> Fact<Vec<String>> {
    node.names(FOLDER)
}

/// An RDMA device.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Hca {
    /// The device's name. udev may choose any, so it says nothing about the card.
    pub name: String,
    /// The card's family, as in `ConnectX-6`.
    pub family: Fact<String>,
    /// The family's driver.
    pub driver: Fact<Driver>,
    /// The firmware's version. Compare it with `is older_than("2.42")`.
    pub firmware: Fact<String>,
    /// The driver gives a board id; not every one does.
    pub has_board_id: Fact<bool>,
    /// The id of the exact model. On Mellanox cards it is the PSID.
    pub board_id: Fact<String>,
    /// The node GUID.
    pub guid: Fact<String>,
    /// The address of the device's PCI function.
    pub pci_address: Fact<String>,
    /// The device is Soft-RoCE or Soft-iWARP.
    pub is_software: Fact<bool>,
    /// The device is an SR-IOV virtual function, or a subfunction.
    pub is_virtual_function: Fact<bool>,
    /// The device is one half of a Socket Direct card, which reaches two CPUs through two slots.
    pub is_socket_direct: Fact<bool>,
    /// `DEVICE (VERSION)` for each device of the same board with newer firmware.
    pub newer_firmware_on: Fact<Vec<String>>,
    #[serde(skip)]
    pub identity: Fact<Family>,
    /// This is a virtual function whose physical function is on this node, so the node is its host and not a guest.
    #[serde(skip)]
    pub has_parent_here: Fact<bool>,
    #[serde(skip)]
    pub is_iwarp: Fact<bool>,
    /// Every port that sysfs lists, including those that have no link of their own.
    #[serde(skip)]
    pub(super) port_numbers: Fact<Vec<u16>>,
    #[serde(skip)]
    system_guid: Fact<String>,
}

impl Hca {
    pub fn path(&self, file: &str) -> String {
        format!("{FOLDER}/{}/{file}", self.name)
    }

    pub(super) fn port_folder(&self, number: u16) -> String {
        self.path(&format!("ports/{number}"))
    }

    pub(super) fn port_name(&self, number: u16) -> String {
        format!("{}/{number}", self.name)
    }

    pub(super) fn known_port_numbers(&self) -> &[u16] {
        self.port_numbers.get().map_or(&[], Vec::as_slice)
    }

    /// A step of its own, so that the devices that manage NVSwitches can be set aside first.
    pub(super) fn list_ports(&mut self, node: &Node) {
        let folder = self.path("ports");
        self.port_numbers = node.names(&folder).and_then(|names| {
            let numbers: Vec<u16> = names.iter().filter_map(|name| name.parse().ok()).collect();
            if numbers.is_empty() { Fact::unknown(Gap::new(Cause::Missing, &*folder)) } else { Fact::known(numbers) }
        });
    }

    /// Adds the device's PCI function to `functions` if the bus did not list it.
    pub fn read(bus: &Bus, name: &str, functions: &mut Vec<Function>) -> Self {
        let node = bus.node;
        let file = |file: &str| format!("{FOLDER}/{name}/{file}");
        // Older kernels link a software device to the card under it, so this comes first.
        let software = software_driver(node, &file(""));
        let function = software.and_then(|driver| match driver {
            Some(_) => Fact::undecided(format!("{name} is a software device")),
            None => function_of(bus, &file("device"), functions),
        });
        let board_id = node.required_line(&file("board_id"));
        let identity = software.and_then(|driver| match driver {
            Some(Driver::Siw) => Fact::known(Family::unlisted("Soft-iWARP", Driver::Siw)),
            Some(driver) => Fact::known(Family::unlisted("Soft-RoCE", *driver)),
            None => card_family(&function, || family_without_pci(node, &file("hca_type"), &board_id)),
        });
        let by_family = identity.map(|family| family.is_virtual_function);
        let is_subfunction =
            function.get().is_some() && node.resolve(&file("device")).get().is_some_and(|path| path.contains(".sf."));
        let is_rnic = node.required_line(&file("node_type")).map(|kind| kind.ends_with("RNIC"));

        Self {
            name: name.to_owned(),
            family: identity.map(|family| family.name.clone()).uncited(),
            driver: identity.map(|family| family.driver).uncited(),
            firmware: node.parse(&file("fw_ver"), |version| {
                version.starts_with(|c: char| c.is_ascii_digit()).then(|| version.to_owned())
            }),
            has_board_id: node.exists(&file("board_id")),
            guid: node.required_line(&file("node_guid")),
            pci_address: function.map(|function| function.address.clone()).uncited(),
            is_software: software.map(Option::is_some),
            has_parent_here: Fact::known(is_subfunction)
                .or(function.get().map_or(Fact::known(false), |function| function.has_parent_here.clone())),
            is_virtual_function: match function.get() {
                _ if is_subfunction => Fact::known(true),
                Some(function) => function.is_virtual_function.clone().or_else(|| by_family.uncited()),
                None => by_family.assume_if_absent(false).uncited(),
            },
            is_socket_direct: Fact::known(false),
            newer_firmware_on: Fact::known(Vec::new()),
            is_iwarp: is_rnic.assume_if_absent(
                identity.get().is_some_and(|family| family.driver == Driver::Siw || family.name == X722),
            ),
            port_numbers: Fact::known(Vec::new()),
            system_guid: node.required_line(&file("sys_image_guid")),
            board_id,
            identity,
        }
    }

    /// The card is Omni-Path, or its forerunner TrueScale.
    pub fn is_omni_path(&self) -> Fact<bool> {
        self.identity.clone().uncited().and_then(|family| {
            let shown = Evidence::new(self.path("").trim_end_matches('/'), None, &family.name);
            Fact::known(matches!(family.driver, Driver::Hfi1 | Driver::Qib)).citing([shown])
        })
    }

    fn slot(&self) -> Fact<String> {
        self.pci_address.map(|address| pci::slot_of(address).to_owned())
    }

    pub fn is_in_slot_of(&self, function: &Function) -> bool {
        self.pci_address.get().is_some_and(|address| pci::slot_of(address) == function.slot())
    }

    /// The card bonds its ports itself, and the driver has named the device for that.
    pub fn is_bonded(&self) -> bool {
        self.name.contains("_bond") && !self.is_software.holds(true)
    }

    pub fn is_physical(&self) -> bool {
        !self.is_software.holds(true) && !self.is_virtual_function.holds(true)
    }
}

/// Fills in the facts that compare each device with the others: `is_socket_direct` and `newer_firmware_on`.
pub fn compare_devices(all: &mut [Hca]) {
    for index in 0..all.len() {
        let hca = &all[index];
        let others = || all.iter().filter(|other| hca.is_physical() && other.is_physical() && other.name != hca.name);
        let is_socket_direct = Fact::any(others().map(|other| is_other_half(hca, other)));
        let newer = Fact::every(others().map(|other| newer_firmware(hca, other)));

        let hca = &mut all[index];
        hca.is_socket_direct = if is_socket_direct.holds(true) { is_socket_direct } else { is_socket_direct.uncited() };
        hca.newer_firmware_on = newer.map(|devices| devices.iter().flatten().cloned().collect());
    }
}

/// Whether the two are the halves of a Socket Direct card, which has one system GUID in two slots.
/// The functions of an ordinary card share it too, but within one slot.
fn is_other_half(hca: &Hca, other: &Hca) -> Fact<bool> {
    // Only mlx5 cards are built so, and hfi1 and qib give all cards of a node one system GUID.
    if hca.driver.get().is_some_and(|driver| *driver != Driver::Mlx5) {
        return Fact::known(false);
    }
    if hca.system_guid.get().zip(other.system_guid.get()).is_some_and(|(ours, theirs)| ours != theirs) {
        return Fact::known(false);
    }
    let same_guid = hca
        .system_guid
        .zip(&other.system_guid, |ours, theirs| ours == theirs && ours.contains(|c| c != '0' && c != ':'));
    let other_slot = hca.slot().zip(&other.slot(), |ours, theirs| ours != theirs);
    same_guid.assume_if_absent(false).and(other_slot.assume_if_absent(true))
}

fn newer_firmware(hca: &Hca, other: &Hca) -> Fact<Option<String>> {
    if hca.firmware.get().is_some_and(|ours| other.firmware.get() == Some(ours)) {
        return Fact::known(None);
    }
    let same_board = hca.board_id.zip(&other.board_id, |ours, theirs| ours == theirs).assume_if_absent(false).uncited();
    let is_newer = hca
        .firmware
        .zip(&other.firmware, |ours, theirs| compare_versions(ours, theirs).is_some_and(|order| order.is_lt()));
    let verdict = same_board.and(is_newer);
    let named =
        verdict.map(|&is_newer| Some(format!("{} ({})", other.name, other.firmware.get().filter(|_| is_newer)?)));
    if verdict.holds(false) { named.uncited() } else { named }
}

fn software_driver(node: &Node, folder: &str) -> Fact<Option<Driver>> {
    let description = node.parse(&format!("{folder}node_desc"), |text| Some(text.to_owned()));
    // rdma-ndd may rewrite the description, but only Soft-RoCE has a `parent` file.
    let has_parent = node.exists(&format!("{folder}parent")).assume_if_absent(false);
    match (description.get().map(String::as_str), has_parent.get()) {
        (Some("Software iWARP stack"), _) => description.map(|_| Some(Driver::Siw)),
        (Some("rxe"), _) => description.map(|_| Some(Driver::Rxe)),
        (_, Some(true)) => node
            .required_line(&format!("{folder}parent"))
            .map(|_| Some(Driver::Rxe))
            .or_on_any_gap(|| Fact::known(Some(Driver::Rxe))),
        _ => has_parent.and_then(|_| match node.exists(&format!("{folder}device")).assume_if_absent(false).get() {
            Some(true) => Fact::known(None),
            _ => description.map(|_| None).assume_if_absent(None).uncited(),
        }),
    }
}

fn function_of(bus: &Bus, link: &str, functions: &mut Vec<Function>) -> Fact<Function> {
    let node = bus.node;
    let folder = node.resolve(link);
    // A capture may have the link and leave out its target.
    let target = folder.clone().or_else(|| required(link, node.source.link(link)));
    target.and_then(|target| {
        let found = pci::address_in(target)
            .or_else(|| node.exists(&format!("{target}/vendor")).holds(true).then_some((target, target)));
        let Some((address, pci_folder)) = found else {
            return folder.and_then(|_| Fact::undecided(format!("{link} is not a PCI device")));
        };
        if let Some(function) = functions.iter().find(|function| function.address == address) {
            return Fact::known(function.clone());
        }
        folder.map(|_| {
            let function = bus.function(address, pci_folder);
            functions.push(function.clone());
            function
        })
    })
}

fn card_family(function: &Fact<Function>, without_pci: impl FnOnce() -> Fact<Family>) -> Fact<Family> {
    match function.get() {
        Some(function) => function.identity.clone().or_else(without_pci),
        None => function.and_then(|function| function.identity.clone()).or_on_any_gap(without_pci),
    }
}

fn family_without_pci(node: &Node, hca_type: &str, board_id: &Fact<String>) -> Fact<Family> {
    let by_type = node.parse(hca_type, Family::from_hca_type);
    match board_id.get().and_then(|board| Family::from_board_id(board)) {
        Some(family) if by_type.get().is_none() => Fact::known(family).because(board_id),
        _ => by_type,
    }
}
