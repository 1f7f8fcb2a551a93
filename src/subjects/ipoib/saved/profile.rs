//! What one file of a network manager says about an interface.

use schemars::JsonSchema;
use serde::Serialize;

use crate::fact::Evidence;
use crate::subjects::ipoib::mode::Mode;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Owner {
    Netplan,
    Ifcfg,
    NetworkManager,
    Networkd,
    // NVIDIA OFED's start script. It sets every interface's mode, and the others come after it.
    Openibd,
}

/// A value that a profile states, with its line.
pub struct Stated<T> {
    pub value: T,
    pub evidence: Evidence,
}

pub struct Profile {
    pub owner: Owner,
    pub file: String,
    pub id: Option<String>,
    /// Patterns. A profile with neither these nor a hardware address is for no interface that we can name.
    pub names: Vec<String>,
    pub hardware_address: Option<String>,
    pub starts_at_boot: bool,
    pub priority: i32,
    pub mode: Option<Stated<Mode>>,
    pub mtu: Option<Stated<u32>>,
    pub static_address: Option<Evidence>,
}

impl Profile {
    pub fn new(owner: Owner, file: &str) -> Self {
        Self {
            owner,
            file: file.to_owned(),
            id: None,
            names: Vec::new(),
            hardware_address: None,
            starts_at_boot: true,
            priority: 0,
            mode: None,
            mtu: None,
            static_address: None,
        }
    }
}
