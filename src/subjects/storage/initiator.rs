//! Settings of the block initiators that open the host's memory to the target.

use schemars::JsonSchema;
use serde::Serialize;

use crate::fact::{Cause, Fact, Gap, List};
use crate::reader::garbled;
use crate::subjects::modprobe::Modules;

/// Each module's parameters, with their safe values.
const SAFE: [(&str, &[(&str, &str)]); 3] = [
    ("ib_iser", &[("always_register", "Y")]),
    ("ib_srp", &[("register_always", "Y"), ("never_register", "N")]),
    ("nvme_rdma", &[("register_always", "Y")]),
];

/// A loaded iSER, SRP or NVMe initiator module.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Initiator {
    /// The module.
    pub name: String,
    /// `NAME=VALUE` for each running parameter that makes it hand out a key to all of memory.
    pub unsafe_settings: Fact<Vec<String>>,
}

pub fn collect(modules: &Modules) -> List<Initiator> {
    let mut found = List::default();
    for (module, parameters) in SAFE {
        if found.needs(&modules.is_loaded(module).assume_if_absent(false)) != Some(&true) {
            continue;
        }
        let unsafe_settings = Fact::found_by(parameters.iter().map(|(name, safe)| {
            let path = format!("/sys/module/{module}/parameters/{name}");
            modules.value(module, name).and_then(|value| match value.as_deref() {
                Some(value @ ("Y" | "N")) => Fact::known((value != *safe).then(|| format!("{name}={value}"))),
                Some(other) => garbled(&path, other),
                // It came later than the others, and is harmless where it is missing.
                None if *name == "never_register" => Fact::known(None),
                None => Fact::unknown(Gap::new(Cause::Missing, path)),
            })
        }));
        found.items.push(Initiator { name: module.into(), unsafe_settings });
    }
    found
}
