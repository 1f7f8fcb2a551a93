//! What is kept of the output of `ip address`, `lspci` and `modinfo`, which in a sosreport is long.

use std::sync::LazyLock;

use regex::Regex;

use super::NVSWITCH_MARK;
use crate::text::pattern;

const PCI_DETAILS: [&str; 7] = [
    "Kernel driver in use:",
    "LnkCap:",
    "LnkSta:",
    "MaxReadReq",
    "NUMA node:",
    "Unable to read the standard configuration space",
    "secondary=",
];

static INTERFACE_OR_ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:\s*\d+:\s+\S+)?(?:\s*inet6?\s+\S+)?"));
static PCI_ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[0-9a-f]{4,}:)?[0-9a-f]{2}:[0-9a-f]{2}\.\d"));
static PCI_IDS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[([0-9a-f]{4})\]: .*?\[([0-9a-f]{4}:[0-9a-f]{4})\]"));
static MODULE_FIELD: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[a-z_]+:\s"));

pub fn addresses(text: &str) -> String {
    let found = text.lines().filter_map(|line| INTERFACE_OR_ADDRESS.find(line)).filter(|start| !start.is_empty());
    found.flat_map(|start| [start.as_str(), "\n"]).collect()
}

pub fn pci_devices(text: &str) -> String {
    text.lines().filter_map(pci_line).map(|line| line + "\n").collect()
}

fn pci_line(line: &str) -> Option<String> {
    let Some(address) = PCI_ADDRESS.find(line) else {
        if line.contains(NVSWITCH_MARK) {
            return Some(format!("\t{NVSWITCH_MARK}"));
        }
        return PCI_DETAILS.iter().any(|label| line.contains(label)).then(|| line.to_owned());
    };
    let is_network_card = |class: &str| class.starts_with("02") || class == "0c06";
    Some(match PCI_IDS.captures(line) {
        Some(ids) if !is_network_card(&ids[1]) => format!("{} {}: {}", address.as_str(), &ids[1], &ids[2]),
        _ => line.to_owned(),
    })
}

/// The description of a parameter may run over several lines, and its type comes last.
pub fn module_info(text: &str) -> String {
    let mut is_parameter = false;
    let is_kept = |line: &&str| {
        let continues = is_parameter && (!MODULE_FIELD.is_match(line) || line.trim_end().ends_with(')'));
        is_parameter = line.starts_with("parm:") || continues;
        is_parameter || line.starts_with("filename:") || line.trim_end().ends_with("not found.")
    };
    text.split_inclusive('\n').filter(is_kept).collect()
}
