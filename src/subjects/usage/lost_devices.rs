//! The RDMA devices that an earlier report had, and that the node has no more.

use std::sync::Arc;

use serde_json::Value;

use crate::fact::{Evidence, Fact, List};
use crate::subjects::hca::{Card, Hca};

/// A hardware device of the baseline.
struct Earlier<'a> {
    name: Option<&'a str>,
    guid: Option<&'a str>,
    pci_address: Option<&'a str>,
    is_virtual_function: bool,
}

pub fn find(baseline: Option<&Value>, hcas: &List<Arc<Hca>>, cards: &List<Card>) -> Fact<Vec<String>> {
    let Some(devices) = baseline.and_then(|facts| facts["hca"].as_array()) else {
        return Fact::undecided("the baseline does not show its devices");
    };
    let hardware: Vec<Earlier> = devices.iter().filter(|old| old["is_software"] != true).map(Earlier::of).collect();
    // A host's virtual functions come and go with its jobs, so they count only on a node that had nothing else.
    let counts_virtual_functions = hardware.iter().all(|old| old.is_virtual_function);
    let mut before: Vec<Earlier> = Vec::new();
    for old in hardware.into_iter().filter(|old| old.is_virtual_function == counts_virtual_functions) {
        let is_repeated = before.iter().any(|other| old.is_at(other.pci_address));
        let is_lent = cards.items.iter().any(|card| old.is_at(Some(&card.function.address)) && is_lent(card));
        if !is_repeated && !is_lent {
            before.push(old);
        }
    }
    let counts = |hca: &&Arc<Hca>| {
        !hca.is_software.holds(true) && hca.is_virtual_function.holds(true) == counts_virtual_functions
    };
    let now = Vec::from_iter(hcas.items.iter().filter(counts));

    // Cards that were moved or replaced are not lost, so there must be fewer devices than before.
    let missing = before.len().saturating_sub(now.len());
    let lost = before.iter().filter(|old| !now.iter().any(|hca| old.is_same_as(hca))).take(missing);
    let names: Vec<String> = lost.map(Earlier::description).collect();
    let evidence = names.iter().map(|name| Evidence::new("baseline", None, name));
    hcas.includes(names.is_empty()).map(|_| names.clone()).citing(evidence)
}

impl<'a> Earlier<'a> {
    fn of(facts: &'a Value) -> Self {
        Self {
            name: facts["name"].as_str(),
            guid: facts["guid"].as_str(),
            pci_address: facts["pci_address"].as_str(),
            is_virtual_function: facts["is_virtual_function"] == true,
        }
    }

    fn is_at(&self, address: Option<&str>) -> bool {
        address.is_some() && self.pci_address == address
    }

    fn is_same_as(&self, hca: &Hca) -> bool {
        if !self.is_virtual_function && hca.guid.get().is_some_and(|guid| self.guid == Some(guid)) {
            return true;
        }
        match self.pci_address {
            Some(_) => self.is_at(hca.pci_address.get().map(String::as_str)),
            None => self.name == Some(&hca.name),
        }
    }

    fn description(&self) -> String {
        let name = self.name.unwrap_or("a device");
        self.pci_address.map_or_else(|| name.to_owned(), |address| format!("{name} at {address}"))
    }
}

/// Its device is a guest's or a pod's, or has become part of a bonded one.
fn is_lent(card: &Card) -> bool {
    card.is_passed_through.holds(true) || card.is_in_other_namespace.holds(true) || card.is_bonded_away
}
