//! The ConnectX functions through which an HGX board's NVSwitches are managed.
//! They carry no traffic, and reading their counters floods the kernel log.

use super::device::Hca;
use super::pci::{Function, NVSWITCH_MARK};
use crate::fact::{Fact, List};
use crate::reader::Node;

/// The board ids of those functions on HGX B200 and B300. Reading them needs no root, unlike the vital product data.
const BOARD_IDS: [&str; 2] = ["MT_0000001121", "NVD0000000079"];

pub fn manages_nvswitches(node: &Node, function: &Function, all: &List<Function>, hcas: &[Hca]) -> Fact<bool> {
    let is_candidate =
        function.identity.get().is_some_and(|family| ["ConnectX-7", "ConnectX-8"].contains(&family.name.as_str()));
    if !is_candidate || function.is_fabric_card.holds(false) {
        return Fact::known(false);
    }
    let is_in_slot = |other: &&Function| other.slot() == function.slot() && !other.is_virtual_function.holds(true);
    let slot: Vec<&Function> = all.items.iter().filter(is_in_slot).collect();
    let has_the_board = |hca: &Hca| {
        hca.board_id.get().is_some_and(|board| BOARD_IDS.contains(&board.as_str()))
            && slot.iter().any(|member| hca.pci_address.get() == Some(&member.address))
    };
    if hcas.iter().any(has_the_board) || slot.iter().any(|member| member.lspci_shows_nvswitch_mark) {
        return Fact::known(true);
    }
    let is_marked = |folder: &String| {
        node.required_bytes(&format!("{folder}/vpd"))
            .map(|vpd| memchr::memmem::find(vpd, NVSWITCH_MARK.as_bytes()).is_some())
    };
    let marked =
        Fact::any(slot.iter().filter_map(|member| member.folder.as_ref()).map(is_marked)).assume_if_absent(false);
    // Reading the mark needs root. But the management bridge has four functions, and an InfiniBand card at most two.
    if slot.len() <= 2 {
        return Fact::known(marked.holds(true));
    }
    marked.or(all.any(|_| Fact::known(false)).assume_if_absent(false))
}
