//! Facts that say which network an interface is on. A node's own check has no use for them, so reports lack them.

use serde_json::Value;

use crate::engine::schema::{Field, Type};
use crate::text::json::items;

/// The facts of a report from which they are derived.
pub const INPUTS: [&str; 5] = ["ipoib.bond", "ipoib.name", "lnet_interface.name", "subnet.interfaces", "subnet.name"];
const MAX_SUBNETS: usize = 256;

/// The facts that a fleet rule may name.
pub fn schema() -> Vec<Field> {
    let mut facts = crate::facts::schema();
    for fact in &mut facts {
        let name = match fact.name.as_str() {
            "ipoib" => "subnet",
            "lnet_interface" => "network",
            _ => continue,
        };
        if let Type::List(item) = &mut fact.kind
            && let Type::Record(fields) = &mut **item
        {
            fields.push(Field::new(name, Type::Text));
        }
    }
    facts
}

pub fn add_to(facts: &mut Value) {
    let subnets = Vec::from_iter(items(&facts["ipoib"]).map(|ipoib| subnets(ipoib, facts).next().map(String::from)));
    let networks = Vec::from_iter(items(&facts["lnet_interface"]).map(network));
    for (list, name, values) in [("ipoib", "subnet", subnets), ("lnet_interface", "network", networks)] {
        for (item, value) in facts.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten().zip(values) {
            if let Some(item) = item.as_object_mut() {
                item.insert(name.into(), value.into());
            }
        }
    }
}

/// The interface once more for each subnet after its first. A service address may sort before the storage network.
pub fn in_further_subnets<'a>(ipoib: &'a Value, facts: &'a Value) -> impl Iterator<Item = Value> + 'a {
    subnets(ipoib, facts).skip(1).take(MAX_SUBNETS).filter_map(|subnet| {
        let mut copy = ipoib.as_object()?.clone();
        copy.insert("subnet".into(), subnet.into());
        Some(copy.into())
    })
}

/// The IPv4 subnets of the interface, or of its bond.
fn subnets<'a>(ipoib: &'a Value, facts: &'a Value) -> impl Iterator<Item = &'a str> {
    let is_ours = move |name: &Value| *name == ipoib["name"] || *name == ipoib["bond"];
    let ours = items(&facts["subnet"]).filter(move |subnet| items(&subnet["interfaces"]).any(is_ours));
    ours.filter_map(|subnet| subnet["name"].as_str())
}

/// To LNet, `o2ib0` is `o2ib`.
fn network(interface: &Value) -> Option<String> {
    let network = interface["name"].as_str()?.split('(').next()?;
    let kind = network.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(format!("{kind}{}", network[kind.len()..].trim_start_matches('0')))
}
