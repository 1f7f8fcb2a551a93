//! What makes nodes alike: the same cards, and the same role.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::changes::table::{item_fact, node_fact};

/// `hardware` and `role` are `None` where the report does not settle them.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind {
    pub hardware: Option<String>,
    pub role: Option<&'static str>,
    /// How many devices the node has of each model.
    models: BTreeMap<String, usize>,
}

const NO_DEVICE: &str = "no RDMA device";

impl Kind {
    pub fn of(facts: &Value) -> Self {
        let models = models(facts);
        let hardware = models.as_ref().map(|models| hardware(models, node_fact(facts, "host.is_guest") == true));
        Self { hardware, role: role(facts), models: models.unwrap_or_default() }
    }

    /// Whether this kind is known to be `whole` with one device or more taken out.
    pub fn lacks_devices_of(&self, whole: &Self) -> bool {
        let is_part = self.models.iter().all(|(model, count)| whole.models.get(model) >= Some(count));
        // A server without its last card cannot start its targets, and so looks like a client.
        let has_role = self.role == whole.role || self.models.is_empty();
        self.hardware.is_some() && has_role && is_part && self.models != whole.models
    }

    /// Nodes without a device, like those of unknown kind, may have nothing else in common.
    pub fn is_comparable(&self) -> bool {
        self.role.is_some() && self.hardware.as_ref().is_some_and(|hardware| hardware != NO_DEVICE)
    }
}

/// The physical devices, or in a guest the virtual ones. A host's virtual functions come and go with its jobs.
pub fn devices(facts: &Value) -> Option<Vec<&Value>> {
    // Without a card nothing loads the RDMA core, so there is no list of devices to read.
    if node_fact(facts, "rdma.has_hardware") == false {
        return Some(Vec::new());
    }
    let all = facts["hca"].as_array()?;
    let is_virtual =
        all.iter().map(|hca| item_fact(hca, "hca.is_virtual_function").as_bool()).collect::<Option<Vec<bool>>>()?;
    let has_physical = is_virtual.contains(&false);
    Some(all.iter().zip(is_virtual).filter(|(_, is_virtual)| *is_virtual != has_physical).map(|(hca, _)| hca).collect())
}

fn models(facts: &Value) -> Option<BTreeMap<String, usize>> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for hca in devices(facts)? {
        let mut model = item_fact(hca, "hca.family").as_str()?.to_owned();
        if item_fact(hca, "hca.is_virtual_function") == true {
            model += " virtual function";
        }
        // One family spans boards of different rates and widths.
        if item_fact(hca, "hca.has_board_id") != false {
            model += &format!(" ({})", item_fact(hca, "hca.board_id").as_str()?);
        }
        *counts.entry(model).or_default() += 1;
    }
    Some(counts)
}

fn hardware(counts: &BTreeMap<String, usize>, is_guest: bool) -> String {
    if counts.is_empty() {
        return NO_DEVICE.into();
    }
    let models = Vec::from_iter(counts.iter().map(|(model, count)| format!("{count} x {model}")));
    models.join(" + ") + if is_guest { " in a guest" } else { "" }
}

fn role(facts: &Value) -> Option<&'static str> {
    if node_fact(facts, "lustre.is_server") == true {
        return Some("Lustre server");
    }
    Some(if node_fact(facts, "rdma.is_storage_server").as_bool()? { "storage server" } else { "client" })
}
