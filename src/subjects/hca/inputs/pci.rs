//! What a capture keeps of `lspci` and of a card's product data.

use std::sync::LazyLock;

use regex::Regex;

use crate::source::declared::{Command, Filter, InSosreport, Keep, OnLiveNode, Redact, Watchlist};
use crate::text::pattern;

/// `lspci -nnvv`.
pub const LSPCI: Command = Command {
    line: "lspci",
    live: OnLiveNode::Never("/sys has the same"),
    capture_name: Some("lspci.txt"),
    sosreport: InSosreport::Files(&["pci/lspci_-nnvv", "pci/lspci_-nvv"]),
    keep: Keep::text("PCI IDs, links and drivers, and the names of network cards", devices)
        .redacting(Redact::DeviceNames),
};

pub const PRODUCT_DATA: Keep =
    Keep::new("whether it marks the card as an NVSwitch's bridge; no serial number", Filter::Bytes(product_data))
        .redacting(Redact::Nothing);

const NVSWITCH_MARK: &str = "SMDL=SW_MNG";
const DETAILS: [&str; 7] = [
    "Kernel driver in use:",
    "LnkCap:",
    "LnkSta:",
    "MaxReadReq",
    "NUMA node:",
    "Unable to read the standard configuration space",
    "secondary=",
];

static ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[0-9a-f]{4,}:)?[0-9a-f]{2}:[0-9a-f]{2}\.\d"));
static IDS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[([0-9a-f]{4})\]: .*?\[([0-9a-f]{4}:[0-9a-f]{4})\]"));

fn product_data(content: &[u8]) -> Vec<u8> {
    let has_mark = memchr::memmem::find(content, NVSWITCH_MARK.as_bytes()).is_some();
    if has_mark { NVSWITCH_MARK } else { "left out" }.into()
}

fn devices(text: &str, _: &Watchlist) -> String {
    text.lines().filter_map(kept_line).map(|line| line + "\n").collect()
}

fn kept_line(line: &str) -> Option<String> {
    let Some(address) = ADDRESS.find(line) else {
        if line.contains(NVSWITCH_MARK) {
            return Some(format!("\t{NVSWITCH_MARK}"));
        }
        return DETAILS.iter().any(|label| line.contains(label)).then(|| line.to_owned());
    };
    let is_network_card = |class: &str| class.starts_with("02") || class == "0c06";
    Some(match IDS.captures(line) {
        Some(ids) if !is_network_card(&ids[1]) => format!("{} {}: {}", address.as_str(), &ids[1], &ids[2]),
        _ => line.to_owned(),
    })
}
