//! The inventory's lines on RDMA devices, and on cards that have none.

use crate::facts::Facts;
use crate::subjects::hca::{Card, Hca};
use crate::subjects::inventory::Line;

pub fn lines(facts: &Facts) -> Vec<Line> {
    let mut lines = Vec::from_iter(facts.hca.items.iter().map(|hca| device(hca, facts.card.card_of(hca))));
    lines.extend(facts.card.items.iter().filter(|card| !card.has_rdma_device.holds(true)).map(card_without_device));
    for address in &facts.rdma.nvswitch_functions {
        lines.push(Line::new("card", address).with("manages NVSwitches, not checked"));
    }
    if let Some(gap) = facts.hca.gap.as_ref().filter(|_| facts.hca.items.is_empty() && facts.card.items.is_empty()) {
        lines.push(Line::new("card", "").with(format!("unknown ({gap})")));
    }
    lines
}

fn device(hca: &Hca, card: Option<&Card>) -> Line {
    let line = Line::new("card", &hca.name).with(hca.family.get().map_or("unknown kind", String::as_str));
    if hca.is_software.holds(true) {
        return line.with("software RDMA done by the CPU");
    }
    let line = line
        .with_if(hca.is_virtual_function.holds(true), "virtual function")
        .with_if(hca.is_socket_direct.holds(true), "Socket Direct")
        .with_fact("firmware", &hca.firmware);
    match card {
        Some(card) => with_slot(line, card),
        None => line.with("PCIe unknown"),
    }
}

fn card_without_device(card: &Card) -> Line {
    let why = match card.has_rdma_device.gap() {
        _ if card.is_passed_through.holds(true) => "passed through".into(),
        _ if card.is_bonded_away => "part of the bonded device in its slot".into(),
        _ if card.is_in_other_namespace.holds(true) => "in another network namespace, not checked".into(),
        Some(gap) => format!("RDMA device unknown ({gap})"),
        None => "no RDMA device is visible".into(),
    };
    let line = Line::new("card", &card.name)
        .with_some(card.function.family.get())
        .with_if(card.function.is_virtual_function.holds(true), "virtual function");
    with_slot(line, card).with(why)
}

fn with_slot(mut line: Line, card: &Card) -> Line {
    if !card.has_physical_pcie.holds(false) {
        line = line.with_fact("PCIe", &card.function.pcie.link);
    }
    line.with_some(card.function.numa_node.get().filter(|&&node| node >= 0).map(|node| format!("NUMA node {node}")))
}
