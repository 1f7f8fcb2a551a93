//! Takes the compared values out of a node's facts, each under a key that stays the same when devices are renamed.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::configuration::{self, as_text};
use super::device_names::PresentNames;
use super::row::{Display, EXISTS, Kind, Row, Unit};
use super::table::{self, item_fact, node_fact};
use crate::text::json::{at, items};
use crate::text::thousands;

/// Sorts in the order in which changes of one kind are shown.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// The place of the fact's list in the table.
    list: usize,
    item: String,
    path: &'static str,
}

#[derive(Clone)]
pub struct ComparedValue {
    pub row: &'static Row,
    pub display: Display,
    /// The row's fact, and for a module's parameter its key too.
    pub fact: String,
    /// The item, by its present name. Empty for a fact of the node.
    pub subject: String,
    /// `None` if it is unknown.
    pub value: Option<String>,
    /// The configuration behind an `Effective` value, if that is known; empty if there is none.
    pub configuration: Option<String>,
}

impl ComparedValue {
    /// It says only that an item is there.
    pub fn is_presence(&self) -> bool {
        self.row.path() == EXISTS
    }

    /// The item's presence in facts that lack it. Only a list that was read shows that something is not in it.
    pub fn absent_from(&self, facts: &Value) -> Self {
        Self { value: facts[self.row.list()].is_array().then(|| "absent".into()), ..self.clone() }
    }
}

/// The values in `facts`, with devices under the names that they have in `now`.
pub fn compared_values(facts: &Value, now: &Value) -> BTreeMap<Key, ComparedValue> {
    let mut collector = Collector { facts, now, names: PresentNames::of_devices(facts, now), values: BTreeMap::new() };
    for (place, rows) in table::by_list().enumerate() {
        match rows[0].list() {
            "module" => items(&facts["module"]).for_each(|module| collector.add_parameters(place, rows, module)),
            list => collector.add_list(place, rows, &facts[list]),
        }
    }
    collector.values
}

struct Collector<'a> {
    facts: &'a Value,
    now: &'a Value,
    names: PresentNames,
    values: BTreeMap<Key, ComparedValue>,
}

impl Collector<'_> {
    /// `list` may also be a group of the node's facts.
    fn add_list(&mut self, place: usize, rows: &'static [Row], list: &Value) {
        if list.is_object() {
            self.add_item(place, rows, list, "", "");
        }
        let mut times_seen = HashMap::new();
        for item in items(list) {
            if rows[0].list() == "hca" && shows_only_planes(item, self.now) {
                continue;
            }
            let subject = self.renamed(&item["name"]).unwrap_or_default();
            let identity = self.identity(rows, item).unwrap_or_else(|| subject.clone());
            // Several connections can lead to one place, and losing one of them matters.
            let repeat = times_seen.entry(identity.clone()).and_modify(|count| *count += 1).or_insert(0);
            self.add_item(place, rows, item, &subject, &format!("{identity} {repeat}"));
        }
    }

    fn add_item(&mut self, place: usize, rows: &'static [Row], item: &Value, subject: &str, identity: &str) {
        for row in rows {
            let Some(display) = row.diff else { continue };
            let value = match row.fact {
                // Automounts over TCP come and go.
                "nfs_mount.exists" if item_fact(item, "nfs_mount.is_rdma") != true => continue,
                _ if row.path() == EXISTS => Some("present".into()),
                "port.rate_gbps" => with_unit(port_rate(item, subject, self.now), display.unit),
                _ => with_unit(at(item, row.path()), display.unit),
            };
            let is_effective = display.kind == Kind::Effective;
            let configuration = if is_effective { configuration::behind(row, item, self.facts) } else { None };
            self.values.insert(
                Key { list: place, item: identity.to_owned(), path: row.path() },
                ComparedValue { row, display, fact: row.fact.into(), subject: subject.into(), value, configuration },
            );
        }
    }

    /// Each parameter that the module runs with or is configured with.
    fn add_parameters(&mut self, place: usize, rows: &'static [Row], module: &Value) {
        let name = as_text(&module["name"]).unwrap_or_default();
        let (running, options) = (item_fact(module, "module.running"), item_fact(module, "module.configured"));
        for key in [running, options].into_iter().filter_map(Value::as_object).flat_map(|values| values.keys()) {
            let configured = options.is_object().then(|| as_text(&options[key]).unwrap_or_default());
            for row in rows {
                let Some(display) = row.diff else { continue };
                let (value, configuration) = match display.kind {
                    Kind::Effective => (as_text(&running[key]), configured.clone()),
                    _ => {
                        (configured.clone().map(|value| if value.is_empty() { "not set".into() } else { value }), None)
                    }
                };
                let (fact, subject) = (format!("{}.{key}", row.fact), format!("{name}.{key}"));
                self.values.insert(
                    Key { list: place, item: subject.clone(), path: display.label },
                    ComparedValue { row, display, fact, subject, value, configuration },
                );
            }
        }
    }

    fn renamed(&self, name: &Value) -> Option<String> {
        Some(self.names.rename(&as_text(name)?))
    }

    /// `None` if the list has no facts that identify an item, or one of them is unknown.
    fn identity(&self, rows: &[Row], item: &Value) -> Option<String> {
        let mut parts = Vec::new();
        for row in rows.iter().filter(|row| row.identifies_item) {
            let value = at(item, row.path());
            parts.push(if row.path() == "port" { self.renamed(value)? } else { as_text(value)? });
        }
        (!parts.is_empty()).then(|| parts.join(" "))
    }
}

fn with_unit(value: &Value, unit: Option<Unit>) -> Option<String> {
    let Some(unit) = unit else { return as_text(value) };
    let number = value.as_f64().filter(|_| unit == Unit::Kib).map(thousands).or_else(|| as_text(value))?;
    Some(format!("{number} {unit}"))
}

/// Reports of 0.3.0 list a device that only shows another's planes. It is no longer listed, but is not lost.
fn shows_only_planes(device: &Value, now: &Value) -> bool {
    let is_its_plane = |port: &Value| {
        let owner = port["name"].as_str().and_then(|name| name.rsplit_once('/'));
        port["role"] == "plane" && owner.is_some_and(|(owner, _)| device["name"] == owner)
    };
    items(node_fact(now, "rdma.other_ports")).any(is_its_plane)
}

/// Reports of 0.3.0, which lack `is_link`, hold an Ethernet rate as sysfs rounds it. While sysfs prints the same width
/// and speed, the rate has not changed, so the present one is taken.
fn port_rate<'a>(port: &'a Value, name: &str, now: &'a Value) -> &'a Value {
    let is_rounded = port.get("is_link").is_none()
        && item_fact(port, "port.link_layer") == "ethernet"
        && !item_fact(port, "port.speed").is_null();
    let prints_the_same = |other: &&Value| {
        other["name"] == name
            && ["port.width", "port.speed"].iter().all(|fact| item_fact(other, fact) == item_fact(port, fact))
    };
    let present = if is_rounded { items(&now["port"]).find(prints_the_same) } else { None };
    item_fact(present.unwrap_or(port), "port.rate_gbps")
}
