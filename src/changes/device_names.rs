//! Finds the name that each device of an earlier report has now.

use std::collections::HashMap;

use serde_json::Value;

use super::table::item_fact;
use crate::text::json::items;

const GUID: &str = "hca.guid";
const PCI_ADDRESS: &str = "hca.pci_address";
const NAME: &str = "hca.name";

/// Each old name, with the present one.
pub struct PresentNames(HashMap<String, String>);

impl FromIterator<(String, String)> for PresentNames {
    fn from_iter<I: IntoIterator<Item = (String, String)>>(names: I) -> Self {
        Self(names.into_iter().collect())
    }
}

impl PresentNames {
    pub fn of_devices(then: &Value, now: &Value) -> Self {
        let (old_devices, new_devices) = (Devices::of(then), Devices::of(now));
        let names = |device| Some((name(device)?.to_owned(), present_name(device, &old_devices, &new_devices)?));
        items(&then["hca"]).filter_map(names).collect()
    }

    /// Also renames a port, as in `mlx5_0/1`. Any other name stays.
    pub fn rename(&self, name: &str) -> String {
        let (device, port) = name.split_at(name.find('/').unwrap_or(name.len()));
        format!("{}{port}", self.0.get(device).map_or(device, String::as_str))
    }
}

/// The devices of one report, by each fact that can identify one and its value.
struct Devices<'a>(HashMap<(&'static str, &'a str), Vec<&'a Value>>);

impl<'a> Devices<'a> {
    fn of(facts: &'a Value) -> Self {
        let mut all: HashMap<_, Vec<_>> = HashMap::new();
        for device in items(&facts["hca"]) {
            for fact in [GUID, PCI_ADDRESS, NAME] {
                if let Some(value) = item_fact(device, fact).as_str() {
                    all.entry((fact, value)).or_default().push(device);
                }
            }
        }
        Self(all)
    }

    /// The devices that have the same value of `fact` as `device`.
    fn sharing(&self, fact: &'static str, device: &'a Value) -> &[&'a Value] {
        item_fact(device, fact).as_str().and_then(|value| self.0.get(&(fact, value))).map_or(&[], Vec::as_slice)
    }
}

fn name(device: &Value) -> Option<&str> {
    item_fact(device, NAME).as_str()
}

/// Goes by the GUID, or else the PCI address, or else the name where neither is known.
fn present_name<'a>(device: &'a Value, then: &Devices<'a>, now: &Devices<'a>) -> Option<String> {
    let with_same = |fact| now.sharing(fact, device).first().copied();
    // A GUID that another device had too, as the zeros of virtual functions, tells nothing.
    let has_unique_guid = then.sharing(GUID, device).len() == 1;
    if let Some(found) = with_same(GUID).filter(|_| has_unique_guid).or_else(|| with_same(PCI_ADDRESS)) {
        return Some(name(found).unwrap_or_default().to_owned());
    }
    let is_other_device = |other: &Value| {
        let is_known_of_both = |fact: &&str| !item_fact(device, fact).is_null() && !item_fact(other, fact).is_null();
        [GUID, PCI_ADDRESS].iter().any(is_known_of_both) && device != other
    };
    let name = name(device)?;
    Some(if with_same(NAME).is_some_and(is_other_device) { format!("the former {name}") } else { name.to_owned() })
}
