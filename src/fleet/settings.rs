//! The settings that like nodes are expected to share. Names, addresses and counters are left out.

use std::collections::BTreeSet;

use serde_json::Value;

use super::kind;
use super::values::{at, shown};
use crate::changes::items;

/// Compared as they stand, under their own names.
const OF_NODE: &[&str] = &[
    "host.kernel",
    "host.numa_nodes",
    "host.sysctl.neighbour_limit",
    "host.sysctl.zone_reclaim_mode",
    "host.tuned_profiles",
    "host.wants_strict_iommu",
    "lustre.is_present",
];

pub const FACTS: &[&str] = &[
    "card.has_physical_pcie",
    "card.iommu",
    "card.name",
    "card.pcie.link",
    "card.read_request_bytes",
    "cpu.governor",
    "cpu.has_cpufreq",
    "hca.firmware",
    "hca.name",
    "ipoib.has_carrier",
    "ipoib.mode",
    "ipoib.mtu",
    "ipoib.name",
    "lnet_interface.effective",
    "lnet_interface.is_running",
    "lnet_interface.name",
    "lustre.version",
    "module.is_loaded",
    "module.name",
    "module.running",
    "port.ethernet_mtu",
    "port.is_link",
    "port.link_layer",
    "port.name",
    "port.rate_gbps",
    "port.state",
];

/// Module parameters that name the node's own interfaces, CPUs or GUID.
const OWN_PARAMETERS: &[&str] =
    &["cpu_pattern", "ip2nets", "ipif_name", "networks", "node_guid", "routes", "srpt_service_guid"];

/// What the names of LNet's tunables in use start with.
pub const EFFECTIVE: &str = "lnet_interface.";

/// Takes a setting's name and its value, which is `None` if the node could not read it.
type Visit<'a> = &'a mut dyn FnMut(&str, Option<&str>);

pub fn of_node() -> impl Iterator<Item = String> {
    OF_NODE.iter().map(|&fact| fact.to_owned())
}

/// A setting that the node does not have, such as a parameter of a module that is not loaded, is not visited.
pub fn visit(facts: &Value, visit: Visit) {
    let mut one = |name: &str, fact: &Value| visit(name, shown(fact).as_deref());
    OF_NODE.iter().for_each(|name| one(name, at(facts, name)));
    if at(facts, "lustre.is_present") == true {
        one("lustre.version", at(facts, "lustre.version"));
    }
    for list in ["cpu", "ipoib", "lnet_interface", "module"].into_iter().filter(|list| facts[list].is_null()) {
        one(&format!("{list}.*"), &Value::Null);
    }
    // Without carrier, the MTU is not yet the fabric's.
    for (name, ipoib) in named(&facts["ipoib"]).filter(|(_, ipoib)| ipoib["has_carrier"] != false) {
        for key in ["mode", "mtu"] {
            one(&format!("ipoib.{name}.{key}"), if ipoib["has_carrier"] == true { &ipoib[key] } else { &Value::Null });
        }
    }
    for (name, module) in named(&facts["module"]).filter(|(_, module)| module["is_loaded"] != false) {
        each_key(name, &module["running"], visit);
    }
    for (name, interface) in named(&facts["lnet_interface"]) {
        if name.starts_with("o2ib") && interface["is_running"] != false {
            each_key(&format!("{EFFECTIVE}{name}"), &interface["effective"], visit);
        }
    }
    distinct("cpu.governor", items(&facts["cpu"]).filter(|cpu| cpu["has_cpufreq"] != false), visit);
    hardware(facts, &kind::devices(facts).unwrap_or_default(), visit);
}

fn named(list: &Value) -> impl Iterator<Item = (&str, &Value)> {
    items(list).filter_map(|item| Some((item["name"].as_str()?, item)))
}

fn each_key(owner: &str, values: &Value, visit: Visit) {
    let Some(values) = values.as_object() else { return visit(&format!("{owner}.*"), None) };
    let mut name = format!("{owner}.");
    for (key, value) in values.iter().filter(|(key, _)| !OWN_PARAMETERS.contains(&key.as_str())) {
        name.truncate(owner.len() + 1);
        name.push_str(key);
        visit(&name, shown(value).as_deref());
    }
}

/// Device names and PCI addresses differ between like nodes, so each node gives the values that occur on it.
fn distinct<'a>(name: &str, items: impl IntoIterator<Item = &'a Value>, visit: Visit) {
    let path = name.split_once('.').map_or(name, |(_, path)| path);
    match items.into_iter().map(|item| shown(at(item, path))).collect::<Option<BTreeSet<_>>>() {
        Some(values) if values.is_empty() => {}
        values => visit(name, values.map(|values| Vec::from_iter(values).join(" and ")).as_deref()),
    }
}

fn hardware(facts: &Value, devices: &[&Value], visit: Visit) {
    // A device's card or ports may be missing from a list that was read in part; null then stands in.
    let (mut cards, mut ports) = (Vec::new(), Vec::new());
    for device in devices.iter().filter_map(|hca| hca["name"].as_str()) {
        cards.push(named(&facts["card"]).find(|(name, _)| *name == device).map_or(&Value::Null, |(_, card)| card));
        let is_own = |name: &str| name.rsplit_once('/').is_some_and(|(owner, _)| owner == device);
        let before = ports.len();
        ports.extend(named(&facts["port"]).filter(|(name, _)| is_own(name)).map(|(_, port)| port));
        if ports.len() == before {
            ports.push(&Value::Null);
        }
    }
    distinct("hca.firmware", devices.iter().copied(), visit);
    let physical = where_known(&cards, |card| card["has_physical_pcie"].as_bool());
    for name in ["card.pcie.link", "card.iommu", "card.read_request_bytes"] {
        distinct(name, physical.iter().copied(), visit);
    }
    let active = where_known(&ports, |port| Some(port["is_link"] != false && port["state"].as_str()? == "active"));
    visit("active ports", active.iter().all(|port| !port.is_null()).then(|| active.len().to_string()).as_deref());
    distinct("port.link_layer", ports.iter().copied(), visit);
    distinct("port.rate_gbps", active.iter().copied(), visit);
    distinct("port.ethernet_mtu", where_known(&active, |port| Some(port["link_layer"].as_str()? == "ethernet")), visit);
}

/// The items that pass, and null for each that might.
fn where_known<'a>(items: &[&'a Value], test: impl Fn(&Value) -> Option<bool>) -> Vec<&'a Value> {
    items.iter().filter_map(|&item| test(item).map_or(Some(&Value::Null), |passes| passes.then_some(item))).collect()
}
