//! Storage stacks that run over RDMA, a folder each.

pub mod beegfs;
pub mod gluster;
mod initiator;
pub mod inputs;
pub mod lustre;
pub mod nfs;
pub mod nvme;
pub mod scale;
pub mod scsi;

use schemars::JsonSchema;
use serde::Serialize;

use super::opensm;
use crate::reader::{Node, mounts, parse_text};
use lustre::lnet;

use super::host::Host;
use super::ipoib::port_interfaces::PortInterfaces;
use super::modprobe::Modules;
use super::net::Network;
use super::traffic::Traffic;
use super::traffic::connections::Connections;
use crate::fact::{Fact, List};
use crate::source::sample::Samples;
use initiator::Initiator;

/// What every stack's collector is given.
pub struct Context<'a> {
    pub node: &'a Node<'a>,
    pub host: &'a Host,
    pub modules: &'a Modules,
    pub network: &'a Network<'a>,
    pub ports: &'a List<PortInterfaces<'a>>,
    /// Of [`sampled_paths`].
    pub samples: &'a Samples,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Storage {
    #[serde(flatten)]
    pub lnet: lnet::LnetFacts,
    #[serde(flatten)]
    pub scsi: scsi::ScsiFacts,
    #[serde(flatten)]
    pub nvme: nvme::NvmeFacts,
    pub initiator: List<Initiator>,
    #[serde(flatten)]
    pub nfs: nfs::NfsFacts,
    #[serde(flatten)]
    pub gluster: gluster::GlusterFacts,
    #[serde(flatten)]
    pub beegfs: beegfs::BeegfsFacts,
    #[serde(flatten)]
    pub scale: scale::ScaleFacts,
    #[serde(flatten)]
    pub qos: opensm::OpenSmFacts,
    #[serde(skip)]
    pub traffic: Traffic,
}

/// The files whose readings over time tell a lasting fault from a passing one.
pub fn sampled_paths(node: &Node, modules: &Modules) -> Vec<String> {
    [lnet::sampled_paths(node, modules), scsi::sampled_paths(node, modules), nvme::sampled_paths(node, modules)]
        .concat()
}

impl Storage {
    /// `pasted` are Gluster volumes from result files.
    pub fn collect(context: &Context, pasted: &[gluster::Described]) -> Self {
        let (connections, mounts) = (Connections::read(context), mounts::read(context.node));
        let mut traffic = Traffic::default();
        let lnet = lnet::LnetFacts::collect(context, &mut traffic);
        let scale = scale::ScaleFacts::collect(context);
        traffic.extend(&scale.flows);
        traffic.extend(&connections.flows(context));
        Self {
            scsi: scsi::ScsiFacts::collect(context, &connections, &mut traffic),
            nvme: nvme::NvmeFacts::collect(context, &connections, &mut traffic),
            initiator: initiator::collect(context.modules),
            nfs: nfs::NfsFacts::collect(context, &mounts, &connections, &mut traffic),
            gluster: gluster::GlusterFacts::collect(context, &mounts, pasted, &mut traffic),
            beegfs: beegfs::BeegfsFacts::collect(context, &mut traffic),
            qos: opensm::OpenSmFacts::collect(context, &scale),
            lnet,
            scale,
            traffic,
        }
    }
}

impl Context<'_> {
    /// A file's value in each sample.
    fn sampled<T>(&self, path: &str, parse: impl Fn(&str) -> Option<T>) -> Fact<Vec<T>> {
        match self.samples {
            Ok(samples) => Fact::every(samples.iter().map(|sample| parse_text(path, sample.read(path), &parse))),
            Err(gap) => Fact::unknown(gap.clone()),
        }
    }

    /// Whether a state file held something else than `healthy` in every sample.
    fn never_was(&self, path: &str, healthy: &str) -> Fact<bool> {
        self.sampled(path, |state| Some(state != healthy)).map(|readings| !readings.contains(&false))
    }

    fn has_active_infiniband_port(&self) -> Fact<bool> {
        self.ports.any(|port| port.link.is_active().and(!port.is_ethernet.clone())).uncited()
    }
}

impl<T> List<T> {
    /// What could not be read hides nothing of a stack that is not there. Nor does a capture's silence, unless it is.
    fn of_stack(mut self, is_there: &Fact<bool>) -> Self {
        let is_absent = is_there.holds(false) && self.items.is_empty();
        self.gap = self.gap.filter(|gap| if gap.is_omission() { is_there.holds(true) } else { !is_absent });
        self
    }
}
