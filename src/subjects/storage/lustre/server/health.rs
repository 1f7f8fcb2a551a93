//! Lustre's own verdict on itself, from `health_check`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::fact::{Fact, Gap};
use crate::reader::Node;

pub const HEALTH_CHECK: &str = "/sys/fs/lustre/health_check";
const OLD_HEALTH_CHECK: &str = "/proc/fs/lustre/health_check";
const WRITE_SWITCH: &str = "/sys/fs/lustre/enable_health_write";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "LustreHealth")]
pub enum Health {
    Healthy,
    NotHealthy,
    Lbug,
}

/// Neither file is ever in debugfs, where a search without root would be denied.
pub fn read(node: &Node) -> Fact<Health> {
    match reason_not_to_read_health(node) {
        Some(reason) => Fact::unknown(reason),
        None => node.parse(HEALTH_CHECK, parse).or_else(|| node.parse(OLD_HEALTH_CHECK, parse)),
    }
}

/// Reading `health_check` can write. It is allowed only where the switch for that is 0, or does not exist.
pub fn reason_not_to_read_health(node: &Node) -> Option<Gap> {
    let switch = node.parse(WRITE_SWITCH, |text| text.parse::<u8>().ok()).assume_if_absent(0);
    match switch.into_value() {
        Ok(0) => None,
        Ok(_) => Some(Gap::undecided("with enable_health_write=1, reading health_check would write to each OST")),
        Err(gap) => Some(gap),
    }
}

/// Old releases name the unhealthy devices first, and follow `LBUG` with `NOT HEALTHY`.
fn parse(text: &str) -> Option<Health> {
    match text {
        "healthy" => Some(Health::Healthy),
        _ if text.starts_with("LBUG") => Some(Health::Lbug),
        _ => text.ends_with("NOT HEALTHY").then_some(Health::NotHealthy),
    }
}
