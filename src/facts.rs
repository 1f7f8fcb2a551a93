//! What is true of a node, as typed values that remember where they came from.
//!
//! The names of serialized fields are the names that rules use, and never change.
//! Their doc comments become docs/facts.md.

use std::sync::Arc;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use crate::changes::{self, Change};
use crate::engine::schema::{self, Field};
use crate::fact::{Fact, List};
use crate::measure::benchmarks::{Judged, Results};
use crate::measure::probe;
use crate::measure::probe::Probe;
use crate::reader::Node;
use crate::source::{Source, sample};
use crate::subjects::hca::{Card, Hardware, Hca};
use crate::subjects::host::Host;
use crate::subjects::host::cpu::Cpu;
use crate::subjects::host::process::Process;
use crate::subjects::ipoib::{Bond, Ipoib};
use crate::subjects::modprobe::{Explanation, Modules};
use crate::subjects::net::{Network, Subnet};
use crate::subjects::storage::Storage;
use crate::subjects::traffic::Stack;
use crate::subjects::usage::port::Port;
use crate::subjects::usage::rdma::Rdma;
use crate::subjects::usage::wanted::Wanted;
use crate::subjects::usage::{port, rdma};
use crate::subjects::{hca, host, ipoib, modprobe, net, storage};

/// Lists have singular names, since a rule's `each: port` binds `port` to one item at a time.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Facts {
    pub host: Host,
    pub rdma: Rdma,
    pub card: List<Card>,
    pub hca: List<Arc<Hca>>,
    pub port: List<Port>,
    pub ipoib: List<Ipoib>,
    pub bond: List<Bond>,
    pub subnet: List<Subnet>,
    pub cpu: List<Cpu>,
    pub process: List<Process>,
    #[serde(flatten)]
    pub modules: Modules,
    #[serde(flatten)]
    pub storage: Storage,
    pub probe: List<Probe>,
    #[serde(flatten)]
    pub results: Judged,
    pub change: List<Change>,
    /// An earlier report's facts.
    #[serde(skip)]
    pub baseline: Option<serde_json::Value>,
}

/// What a check does beyond reading the node once.
#[derive(Default)]
pub struct Options<'a> {
    /// How long to watch counters for.
    pub sample_period: Option<Duration>,
    /// Readings from earlier checks, in place of watching.
    pub history: Option<&'a sample::History>,
    pub probe: Option<probe::Wanted<'a>>,
    /// What an earlier check's probes found, in place of new ones.
    pub earlier_probes: Option<&'a List<Probe>>,
    pub results: Results,
    /// The facts of an earlier report.
    pub baseline: Option<serde_json::Value>,
}

impl Facts {
    /// From one reading of the node.
    pub fn of(source: &dyn Source) -> Self {
        Self::collect(&Node::new(source), &Options::default())
    }

    pub fn collect(node: &Node, options: &Options) -> Self {
        let source = node.source;
        let host = Host::collect(node);
        let devices = hca::device_names(node);
        let modules = Modules::collect(node, &host.kernel, &devices);
        let sample = |of_ports: Vec<String>| {
            let paths = || [of_ports, storage::sampled_paths(node, &modules)].concat();
            match options.history {
                Some(history) => history.samples(source, &paths()),
                None => sample::samples(source, paths, options.sample_period),
            }
        };
        let network = &Network::read(node);
        let mut hardware = Hardware::collect(node, &host, network, &devices, sample);
        let collector = ipoib::Collector { node, network, ports: &hardware.ports, modules: &modules };
        let ((mut ipoib, bond), has_lost_fabric) = (collector.collect(), collector.has_lost_fabric());

        let wired = ipoib::port_interfaces::collect(network, &hardware.ports, &ipoib);
        let context = storage::Context {
            node,
            host: &host,
            modules: &modules,
            network,
            ports: &wired,
            samples: &hardware.samples,
        };
        let storage = Storage::collect(&context, &options.results.gluster_volumes);
        ipoib.items.iter_mut().for_each(|ipoib| ipoib.account_for(&storage.traffic));

        let collector =
            port::Collector { node, network, ports: &hardware.ports, wired: &wired, ipoib: &ipoib, storage: &storage };
        let (usages, loads): (Vec<_>, Vec<_>) =
            collector.usages(&host.is_guest, has_lost_fabric.holds(true)).into_iter().unzip();
        let card = hardware.cards(node, &modules, &host, &loads);
        let readings = std::mem::take(&mut hardware.ports);
        let ports = readings.items.into_iter().zip(usages);
        let port = List {
            items: ports
                .map(|(port, usage)| Port { link: port.link, totals: port.totals, trends: port.trends, usage })
                .collect(),
            gap: readings.gap,
        };

        let baseline = options.baseline.as_ref();
        let rdma = rdma::Collector { hardware: &hardware, cards: &card, ports: &port, ipoib: &ipoib, baseline }
            .collect(
                Wanted::collect(node, &modules, &storage, has_lost_fabric),
                storage.lnet.lustre.is_server.clone().or(modules.is_loaded("nvmet_rdma")),
            );
        let prober = probe::Collector { node, network, ports: &port, cards: &card, is_guest: &host.is_guest };
        let probe = options.earlier_probes.cloned().unwrap_or_else(|| prober.collect(options.probe.as_ref()));
        let mut facts = Self {
            change: List::default(),
            baseline: options.baseline.clone(),
            results: options.results.judge(&port, &card, &probe, &storage.scsi.iser_session.items),
            probe,
            subnet: net::subnets(network, &rdma_interfaces(&port), |name| {
                storage.traffic.any(|flow| flow.stack == Stack::Lustre && flow.is_on(name))
            }),
            cpu: host::cpu::policies(node),
            // The scan is the slowest part of a check, and pointless without a device.
            process: if rdma.has_devices.holds(false) { List::default() } else { host::process::collect(node) },
            hca: hardware.hcas,
            host,
            rdma,
            card,
            port,
            ipoib,
            bond,
            modules,
            storage,
        };
        if let Some(old) = &options.baseline {
            facts.change = changes::between(old, &serde_json::to_value(&facts).unwrap_or_default());
        }
        facts
    }
}

/// The names and types of the facts.
pub fn schema() -> Vec<Field> {
    schema::of::<Facts>()
}

/// Each interface on an RDMA port, and whether RDMA uses that port.
fn rdma_interfaces(ports: &List<Port>) -> List<(String, Fact<bool>)> {
    let mut all = List { items: Vec::new(), gap: ports.gap.clone() };
    for Port { usage, .. } in &ports.items {
        let names = all.needs(&usage.interfaces).into_iter().flatten();
        all.items.extend(names.map(|name| (name.clone(), usage.carries_rdma.clone())));
    }
    all
}

/// Everything about one module parameter.
pub fn explain_parameter(source: &dyn Source, module: &str, parameter: &str) -> Explanation {
    let node = &Node::new(source);
    let (module, parameter) = (modprobe::canonical_name(module), parameter.replace('-', "_"));
    let facts = (module == "ko2iblnd").then(|| Facts::of(source));
    let effective = facts.and_then(|facts| facts.storage.lnet.effective(&parameter));
    modprobe::story(node, &host::kernel(node), &hca::device_names(node), (&module, &parameter), effective)
}
