//! The version of NVIDIA's OFED, which replaces the kernel's RDMA drivers.

use crate::fact::Fact;
use crate::reader::Node;
use crate::text::compare_versions;

/// Whether OFED's mlx5 driver is loaded, at `release` or later. Unknown if the driver shows no version.
pub fn is_at_least(node: &Node, release: &str) -> Fact<bool> {
    let version = node.required_line("/sys/module/mlx5_core/version");
    version.map(|version| compare_versions(version, release).is_some_and(|order| order.is_ge()))
}
