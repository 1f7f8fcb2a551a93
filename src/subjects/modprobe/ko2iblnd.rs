//! What we know of ko2iblnd, Lustre's RDMA driver: its parameters, and the script that loads it.

use super::value::ValueType;
use crate::fact::{Evidence, Fact};

pub const MODULE: &str = "ko2iblnd";
/// The alias on which Lustre ships its settings for Omni-Path.
pub const OPA_ALIAS: &str = "ko2iblnd_opa";

/// Every parameter that some Lustre release from 2.10 on has.
#[rustfmt::skip]
pub const PARAMETERS: &[&str] = &[
    "cksum", "concurrent_sends", "conns_per_peer", "credits", "dev_failover", "fmr_cache", "fmr_flush_trigger",
    "fmr_pool_size", "ib_mtu", "ipif_name", "keepalive", "map_on_demand", "nscheds", "ntx", "peer_buffer_credits",
    "peer_credits", "peer_credits_hiw", "peer_timeout", "require_privileged_port", "retry_count", "rnr_retry_count",
    "service", "timeout", "tos", "use_fastreg_gaps", "use_privileged_port", "wrq_sge",
];

/// No release has fewer parameters.
pub const MIN_PARAMETERS: usize = 20;

/// The parameters that can be changed while the module is loaded.
pub const WRITABLE: &[&str] = &[
    "cksum",
    "keepalive",
    "require_privileged_port",
    "retry_count",
    "rnr_retry_count",
    "timeout",
    "use_privileged_port",
];

pub fn value_type(parameter: &str) -> Option<ValueType> {
    match parameter {
        "ipif_name" => Some(ValueType::Text),
        "tos" => Some(ValueType::Integer { least: -1, most: 255 }),
        _ => PARAMETERS.contains(&parameter).then_some(ValueType::INT),
    }
}

/// Whether Lustre's script `ko2iblnd-probe` loads the Omni-Path alias. It goes by the devices' names alone.
pub fn probe_selects_alias(devices: &Fact<Vec<String>>) -> Fact<bool> {
    devices.and_then(|names| {
        let selects = names.iter().any(|name| name.starts_with("hfi") || name.starts_with("qib"));
        Fact::known(selects).citing([Evidence::new("/sys/class/infiniband", None, names.join(" "))])
    })
}
