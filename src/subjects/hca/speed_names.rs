//! Whether the RDMA core has a name for a speed. It prints one that it lacks as SDR.

use std::cell::OnceCell;

use super::rate::{Rate, Speed};
use crate::fact::Fact;
use crate::reader::Node;
use crate::subjects::host::{Host, ofed};

pub struct SpeedNames<'a> {
    node: &'a Node<'a>,
    host: &'a Host,
    /// The `rate` file of every link.
    rate_paths: Vec<String>,
    fastest_shown: OnceCell<Option<Speed>>,
}

impl<'a> SpeedNames<'a> {
    pub fn new(node: &'a Node<'a>, host: &'a Host, rate_paths: Vec<String>) -> Self {
        Self { node, host, rate_paths, fastest_shown: OnceCell::new() }
    }

    /// Distributions backport and vendors replace the RDMA core, so the kernel's version is asked last.
    pub fn has_name_for(&self, speed: Speed) -> Fact<bool> {
        // The releases of Linux and of NVIDIA's stack that are sure to have the name.
        let (kernel, ofed_release) = match speed {
            Speed::Hdr => ("4.12", "5.8"),
            Speed::Ndr => ("5.12", "5.8"),
            Speed::Xdr => ("6.7", "25.10"),
            _ => return Fact::known(true),
        };
        let shown = self.fastest_shown.get_or_init(|| {
            self.rate_paths.iter().filter_map(|path| Some(self.node.parse(path, Rate::parse).get()?.speed)).max()
        });
        let has_new_ofed = ofed::is_at_least(self.node, ofed_release).holds(true);
        Fact::known(*shown >= Some(speed) || has_new_ofed).or(!self.host.kernel_is_before(kernel)).uncited()
    }
}
