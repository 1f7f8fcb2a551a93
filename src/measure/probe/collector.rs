//! Runs the probes that were asked for, or replays those that a capture recorded.

use super::outcome::Probe;
use super::{load, target};
use crate::fact::{Fact, Gap, List};
use crate::probe_protocol::{Endpoint, Event, Job, PROTOCOL, Plan, Request};
use crate::reader::Node;
use crate::source::Liveness;
use crate::source::probe::{self as helper, Transcript};
use crate::subjects::hca::Card;
use crate::subjects::net::Network;
use crate::subjects::usage::port::Port;

/// Which probe to run, and where.
pub struct ProbeOptions<'a> {
    pub job: Job,
    pub plan: Plan,
    /// The only device, or `DEVICE/PORT`, to probe.
    pub only: Option<String>,
    pub gid_index: Option<u8>,
    /// Probe busy ports too.
    pub is_forced: bool,
    /// Is called with each event as it happens, with the name of its port or ports.
    pub progress: &'a dyn Fn(&str, &Event),
}

pub struct Collector<'a> {
    pub node: &'a Node<'a>,
    pub network: &'a Network<'a>,
    pub ports: &'a List<Port>,
    pub cards: &'a List<Card>,
    pub is_guest: &'a Fact<bool>,
}

/// A probe, with the port that it ran on.
struct Probed<'p> {
    port: &'p Port,
    probe: Probe,
}

fn undecided(reason: impl Into<String>) -> Gap {
    Gap::undecided(reason.into())
}

impl<'a> Collector<'a> {
    /// A capture gives the probes that it recorded, whether or not any were asked for.
    pub fn collect(&self, options: Option<&ProbeOptions>) -> List<Probe> {
        let done = match (self.node.source.liveness(), options) {
            (Liveness::Live, None) => List::default(),
            (Liveness::Live, Some(options)) => self.run(options),
            _ => self.replay(options.is_some()),
        };
        let is_loopback = options.is_none_or(|options| matches!(options.job, Job::Loopback));
        done.map(|Probed { port, probe }| match twin(port, &done.items).filter(|_| is_loopback) {
            Some(twin) => Probe { twin: twin.name, twin_write_gbps: twin.write_gbps, ..probe.clone() },
            None => probe.clone(),
        })
    }

    fn card(&self, port: &Port) -> Option<&Card> {
        self.cards.card_of(&port.link.hca)
    }

    fn probed(&self, port: &'a Port, transcript: &Transcript) -> Probed<'a> {
        Probed { port, probe: Probe::of(port, self.card(port), self.is_guest, transcript) }
    }

    fn replay(&self, was_asked_for: bool) -> List<Probed<'a>> {
        let mut done = List::default();
        for port in &self.ports.items {
            if let Some(transcript) = helper::recorded(self.node.source, &port.link.hca.name, port.link.number) {
                // A record that cannot be read may be of a probe between two nodes.
                done.add_gap(transcript.gap.as_ref());
                done.items.push(self.probed(port, &transcript));
            }
        }
        let has_records =
            self.node.names("/cmd").get().is_none_or(|names| names.iter().any(|name| name.starts_with("probe-")));
        done.add_gap(self.ports.gap.as_ref().filter(|gap| has_records && !gap.is_omission()));
        if was_asked_for && done.items.is_empty() {
            done.add_gap(Some(&undecided("a capture cannot be probed, and this one recorded no probe")));
        }
        done
    }

    fn run(&self, options: &ProbeOptions) -> List<Probed<'a>> {
        let active = self.active_ports(options);
        let mut done = List { items: Vec::new(), gap: active.gap };
        let (mut usable, mut skipped) = (Vec::new(), Vec::new());
        for port in active.items {
            if let Some(transcript) = self.skip(port, options) {
                skipped.push(self.probed(port, &transcript));
            } else if matches!(options.job, Job::Loopback) {
                let transcript = run_helper(&port.link.name, &options.job, self.endpoints(port, options), options);
                done.items.push(self.probed(port, &transcript));
            } else {
                usable.push(port);
            }
        }
        match self.between_nodes(&usable, options) {
            Some(probed) => done.items.push(probed),
            None => done.items.extend(skipped),
        }
        done
    }

    /// The active ports among those that `options` name.
    fn active_ports(&self, options: &ProbeOptions) -> List<&'a Port> {
        let mut active = List { items: Vec::new(), gap: self.ports.gap.clone() };
        for port in &self.ports.items {
            let is_named =
                options.only.as_ref().is_none_or(|name| [&port.link.name, &port.link.hca.name].contains(&name));
            if is_named && active.needs(&port.link.is_active()) == Some(&true) {
                active.items.push(port);
            }
        }
        // Between two nodes the address says which port is meant, even one that counts as no link.
        if options.only.is_none() && matches!(options.job, Job::Loopback) {
            active.items = Port::links_among(active.items);
        }
        if active.items.is_empty() {
            let no_such_port = |name| format!("there is no active port {name}");
            active.add_gap(Some(&undecided(options.only.as_ref().map_or("no port is active".into(), no_such_port))));
        }
        active
    }

    fn endpoints(&self, port: &Port, options: &ProbeOptions) -> Vec<Endpoint> {
        target::endpoints(self.network, port, self.card(port), options.gid_index)
    }

    /// For a port that cannot be probed or is busy, a transcript that says so.
    fn skip(&self, port: &Port, options: &ProbeOptions) -> Option<Transcript> {
        if let Some(reason) = target::unsupported(port) {
            return Some(Transcript { events: vec![Event::Skipped { reason: reason.into() }], gap: None });
        }
        if options.is_forced {
            return None;
        }
        let reason = load::why_not_idle(self.node, port)?;
        // Reading the port's attributes sends no traffic.
        let attributes = run_helper(&port.link.name, &Job::Attributes, self.endpoints(port, options), options);
        Some(Transcript { gap: attributes.gap.or(Some(undecided(reason))), ..attributes })
    }

    /// One of `ports` is used, and the connection decides which. `None` if there is none.
    fn between_nodes(&self, ports: &[&'a Port], options: &ProbeOptions) -> Option<Probed<'a>> {
        let first = ports.first()?;
        let (mut endpoints, mut port_of_endpoint) = (Vec::new(), Vec::new());
        for &port in ports {
            endpoints.extend(self.endpoints(port, options));
            port_of_endpoint.resize(endpoints.len(), port);
        }
        let names = Vec::from_iter(ports.iter().map(|port| port.link.name.as_str())).join(", ");
        let transcript = run_helper(&names, &options.job, endpoints, options);
        let chosen = transcript.events.iter().find_map(|event| match event {
            Event::Connected { endpoint, .. } => port_of_endpoint.get(*endpoint),
            _ => None,
        });
        let mut probed = self.probed(chosen.unwrap_or(first), &transcript);
        if let (Job::Connect { host, .. }, "") = (&options.job, probed.probe.peer.as_str()) {
            probed.probe.peer = host.clone();
        }
        Some(probed)
    }
}

/// `name` is that of the port or ports, for showing progress.
fn run_helper(name: &str, job: &Job, endpoints: Vec<Endpoint>, options: &ProbeOptions) -> Transcript {
    let request = Request { protocol: PROTOCOL, job: job.clone(), endpoints, plan: options.plan };
    helper::run(&request, &|event| (options.progress)(name, event))
}

/// A port of another card with the same board and link rate.
struct Twin {
    name: String,
    write_gbps: Fact<f64>,
}

/// The fastest twin. A port whose board or rate is unknown may be one, so it counts, with an unknown bandwidth.
fn twin(port: &Port, all: &[Probed]) -> Option<Twin> {
    let mut twins = Vec::new();
    for other in all.iter().filter(|other| other.port.link.hca.name != port.link.hca.name) {
        let (ours, theirs) = (&port.link, &other.port.link);
        let same_board = ours.hca.board_id.zip(&theirs.hca.board_id, |a, b| a == b).assume_if_absent(false);
        let is_twin = same_board.and(ours.rate_gbps.zip(&theirs.rate_gbps, |a, b| a == b)).uncited();
        if !is_twin.holds(false) {
            let write_gbps = is_twin.and_then(|_| other.probe.write_gbps.clone());
            twins.push(Twin { name: other.probe.name.clone(), write_gbps });
        }
    }
    let gbps = |twin: &Twin| twin.write_gbps.get().copied().unwrap_or(0.0);
    twins.into_iter().max_by(|a, b| gbps(a).total_cmp(&gbps(b)))
}
