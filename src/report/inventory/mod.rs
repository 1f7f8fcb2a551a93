//! The few lines that say what the node has. Like things share a line.

mod stacks;

use serde::Serialize;

use super::wording;
use crate::fact::Fact;
use crate::facts::Facts;
use crate::subjects::hca::{Card, Hca, Role, State};
use crate::subjects::host::cpu::Cpu;
use crate::subjects::ipoib::{Ipoib, Mode};
use crate::subjects::traffic::Stack;
use crate::subjects::usage::port::Port;
use crate::text::{counted, fold_names};

#[derive(Debug, Serialize)]
pub struct Row {
    pub kind: &'static str,
    pub name: String,
    pub text: String,
}

pub fn rows(facts: &Facts) -> Vec<Row> {
    let mut groups: Vec<(&'static str, Vec<String>, String)> = Vec::new();
    let mut add = |kind: &'static str, name: &str, parts: Vec<Option<String>>| {
        let text = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        match groups.iter_mut().find(|(known_kind, _, known_text)| (*known_kind, known_text) == (kind, &text)) {
            Some((_, names, _)) => names.push(name.to_owned()),
            None => groups.push((kind, vec![name.to_owned()], text)),
        }
    };
    for hca in &facts.hca.items {
        add("card", &hca.name, device(hca, facts.card.card_of(hca)));
    }
    for card in facts.card.items.iter().filter(|card| !card.has_rdma_device.holds(true)) {
        add("card", &card.name, card_without_device(card));
    }
    for address in &facts.rdma.nvswitch_functions {
        add("card", address, vec![Some("manages NVSwitches, not checked".into())]);
    }
    if let Some(gap) = facts.hca.gap.as_ref().filter(|_| facts.hca.items.is_empty() && facts.card.items.is_empty()) {
        add("card", "", vec![Some(format!("unknown ({gap})"))]);
    }
    facts.port.items.iter().for_each(|item| add("port", &item.link.name, port(item)));
    for other in &facts.rdma.other_ports {
        let role = match other.role {
            Role::Representor => "port of the card's own switch",
            Role::Plane => "plane of another port",
        };
        add("port", &other.name, vec![when(true, role), when(true, "not checked")]);
    }
    facts.ipoib.items.iter().for_each(|item| add("ipoib", &item.name, ipoib(item)));
    facts
        .bond
        .items
        .iter()
        .for_each(|bond| add("ipoib", &bond.name, vec![Some(format!("bond of {}", bond.members.join(", ")))]));
    facts
        .cpu
        .items
        .iter()
        .filter(|item| item.has_cpufreq.get().is_some())
        .for_each(|item| add("cpu", &item.name, cpu(item)));
    stacks::rows(facts).into_iter().for_each(|(kind, name, parts)| add(kind, &name, parts));
    groups.into_iter().map(|(kind, names, text)| Row { kind, name: fold_names(&names), text }).collect()
}

fn when(condition: bool, text: &str) -> Option<String> {
    condition.then(|| text.to_owned())
}

fn or_unknown<T: ToString>(label: &str, fact: &Fact<T>) -> Option<String> {
    Some(format!("{label} {}", fact.get().map_or("unknown".into(), T::to_string)))
}

fn device(hca: &Hca, card: Option<&Card>) -> Vec<Option<String>> {
    let family = hca.family.get().cloned().or(Some("unknown kind".into()));
    if hca.is_software.holds(true) {
        return vec![family, when(true, "software RDMA done by the CPU")];
    }
    let mut parts = vec![
        family,
        when(hca.is_virtual_function.holds(true), "virtual function"),
        when(hca.is_socket_direct.holds(true), "Socket Direct"),
    ];
    parts.push(or_unknown("firmware", &hca.firmware));
    parts.extend(card.map_or_else(|| vec![when(true, "PCIe unknown")], slot));
    parts
}

fn slot(card: &Card) -> Vec<Option<String>> {
    let pcie = or_unknown("PCIe", &card.function.pcie.link).filter(|_| !card.has_physical_pcie.holds(false));
    vec![pcie, card.function.numa_node.get().filter(|&&node| node >= 0).map(|node| format!("NUMA node {node}"))]
}

fn card_without_device(card: &Card) -> Vec<Option<String>> {
    let device = match card.has_rdma_device.gap() {
        _ if card.is_passed_through.holds(true) => "passed through".into(),
        _ if card.is_bonded_away => "part of the bonded device in its slot".into(),
        _ if card.is_in_other_namespace.holds(true) => "in another network namespace, not checked".into(),
        Some(gap) => format!("RDMA device unknown ({gap})"),
        None => "no RDMA device is visible".into(),
    };
    [
        vec![
            card.function.family.get().cloned(),
            when(card.function.is_virtual_function.holds(true), "virtual function"),
        ],
        slot(card),
        vec![Some(device)],
    ]
    .concat()
}

fn port(Port { link, totals, usage, .. }: &Port) -> Vec<Option<String>> {
    let lanes = wording::lanes(link).map(|lanes| format!(" ({lanes})")).unwrap_or_default();
    let has_rate = !(link.state.holds(State::Down) || wording::has_made_up_rate(link));
    let rate = link.rate_gbps.get().map_or("rate unknown".into(), |gbps| format!("{gbps} Gb/s{lanes}"));
    let mtu = usage.ethernet_mtu.get().map(|mtu| format!(" with MTU {mtu}")).unwrap_or_default();
    vec![
        when(true, wording::fabric(link).unwrap_or("link layer unknown")),
        when(true, wording::port_state(link)),
        when(has_rate, &rate),
        when(usage.is_aggregate.holds(true), "bonded"),
        when(usage.is_plain_ethernet.holds(true), "plain Ethernet"),
        usage.ethernet_interface.get().map(|name| format!("on {name}{mtu}")),
        when(
            !totals.counters.is_empty() && totals.counters.values().all(|count| count.get().is_none()),
            "counters unknown",
        ),
        stacks::users(usage),
    ]
}

fn ipoib(ipoib: &Ipoib) -> Vec<Option<String>> {
    let mode = match ipoib.mode.get() {
        Some(Mode::Connected) => "connected mode",
        Some(Mode::Datagram) if ipoib.is_enhanced.holds(true) => "enhanced datagram mode",
        Some(Mode::Datagram) => "datagram mode",
        None => "mode unknown",
    };
    vec![
        when(true, mode),
        or_unknown("MTU", &ipoib.mtu),
        ipoib.port.get().map(|port| format!("on {port}")),
        when(ipoib.has_carrier.holds(false), "no carrier"),
        ipoib.rdma_stacks.get().filter(|_| ipoib.only_sets_up_rdma.holds(true)).map(|stacks| {
            let name = |stack: &Stack| match stack {
                Stack::Lustre => "o2ib".into(),
                Stack::Iser | Stack::Srp => stack.name().into(),
                _ => format!("{} over RDMA", stack.name()),
            };
            format!("but IPoIB mode and MTU do not matter to {}", Vec::from_iter(stacks.iter().map(name)).join(" or "))
        }),
    ]
}

fn cpu(cpu: &Cpu) -> Vec<Option<String>> {
    let count = Some(counted(cpu.count, "CPU"));
    if cpu.has_cpufreq.holds(false) {
        return vec![count, when(true, "no frequency scaling is visible")];
    }
    let preference = cpu.energy_preference.get().filter(|preference| !preference.is_empty());
    vec![
        count,
        or_unknown("governor", &cpu.governor),
        or_unknown("driver", &cpu.driver),
        preference.map(|preference| format!("energy preference {preference}")),
    ]
}
