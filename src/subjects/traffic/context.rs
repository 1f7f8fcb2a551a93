//! What is known of the node before any storage stack is looked at.

use crate::fact::{Fact, List};
use crate::reader::{Node, parse_text};
use crate::source::sample::Samples;
use crate::subjects::host::Host;
use crate::subjects::ipoib::port_interfaces::PortInterfaces;
use crate::subjects::modprobe::Modules;
use crate::subjects::net::Network;

/// What the collector of every later subject is given.
pub struct Context<'a> {
    pub node: &'a Node<'a>,
    pub host: &'a Host,
    pub modules: &'a Modules,
    pub network: &'a Network<'a>,
    pub ports: &'a List<PortInterfaces<'a>>,
    /// Readings over time of the files that each stack names in its `sampled_paths`.
    pub samples: &'a Samples,
}

impl Context<'_> {
    /// A file's value in each sample.
    pub fn sampled<T>(&self, path: &str, parse: impl Fn(&str) -> Option<T>) -> Fact<Vec<T>> {
        match self.samples {
            Ok(samples) => Fact::every(samples.iter().map(|sample| parse_text(path, sample.read(path), &parse))),
            Err(gap) => Fact::unknown(gap.clone()),
        }
    }

    /// Whether a state file held anything but `healthy` in every sample.
    pub fn never_was(&self, path: &str, healthy: &str) -> Fact<bool> {
        self.sampled(path, |state| Some(state != healthy)).map(|readings| !readings.contains(&false))
    }

    pub fn has_active_infiniband_port(&self) -> Fact<bool> {
        self.ports.any(|port| port.link.is_active().and(!port.is_ethernet.clone())).uncited()
    }
}
