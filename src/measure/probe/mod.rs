//! Verbs probes. Traffic is sent only when a probe was asked for.

mod load;
mod outcome;
mod target;

pub use outcome::Probe;

use crate::fact::{Cause, Fact, Gap, List};
use crate::probe_protocol::{Endpoint, Event, Job, PROTOCOL, Plan, Request};
use crate::reader::Node;
use crate::source::Liveness;
use crate::source::probe::{self as helper, Transcript};
use crate::subjects::hca::Card;
use crate::subjects::net::Network;
use crate::subjects::usage::port::Port;

pub struct Wanted<'a> {
    pub job: Job,
    pub plan: Plan,
    /// A device, or `DEVICE/PORT`.
    pub only: Option<String>,
    pub gid_index: Option<u8>,
    /// Also on a busy port.
    pub is_forced: bool,
    /// Told each event as it happens, with the name of its port or ports.
    pub progress: &'a dyn Fn(&str, &Event),
}

pub struct Collector<'a> {
    pub node: &'a Node<'a>,
    pub network: &'a Network<'a>,
    pub ports: &'a List<Port>,
    pub cards: &'a List<Card>,
    pub is_guest: &'a Fact<bool>,
}

fn undecided(reason: impl Into<String>) -> Gap {
    Gap::new(Cause::Undecided, reason.into())
}

impl Collector<'_> {
    /// A capture gives the probes that it recorded, whether or not any are wanted.
    pub fn collect(&self, wanted: Option<&Wanted>) -> List<Probe> {
        let mut done = match (self.node.source.liveness(), wanted) {
            (Liveness::Live, None) => List::default(),
            (Liveness::Live, Some(wanted)) => self.run(wanted),
            _ => self.replay(wanted.is_some()),
        };
        let is_loopback = wanted.is_none_or(|wanted| matches!(wanted.job, Job::Loopback));
        let twins: Vec<_> =
            done.items.iter().map(|(port, _)| twin(port, &done.items).filter(|_| is_loopback)).collect();
        for ((_, probe), twin) in done.items.iter_mut().zip(twins) {
            if let Some(twin) = twin {
                (probe.twin, probe.twin_write_gbps) = twin;
            }
        }
        List { items: done.items.into_iter().map(|(_, probe)| probe).collect(), gap: done.gap }
    }

    fn card(&self, port: &Port) -> Option<&Card> {
        self.cards.card_of(&port.link.hca)
    }

    fn outcome<'p>(&self, port: &'p Port, transcript: &Transcript) -> (&'p Port, Probe) {
        (port, Probe::of(port, self.card(port), self.is_guest, transcript))
    }

    fn replay(&self, is_wanted: bool) -> List<(&Port, Probe)> {
        let mut done = List::default();
        for port in &self.ports.items {
            if let Some(transcript) = helper::recorded(self.node.source, &port.link.hca.name, port.link.number) {
                // A record that cannot be read may be of a probe between two nodes.
                done.add_gap(transcript.gap.as_ref());
                done.items.push(self.outcome(port, &transcript));
            }
        }
        let has_records =
            self.node.names("/cmd").get().is_none_or(|names| names.iter().any(|name| name.starts_with("probe-")));
        done.add_gap(self.ports.gap.as_ref().filter(|gap| has_records && !gap.is_omission()));
        if is_wanted && done.items.is_empty() {
            done.add_gap(Some(&undecided("a capture cannot be probed, and this one recorded no probe")));
        }
        done
    }

    fn run(&self, wanted: &Wanted) -> List<(&Port, Probe)> {
        let mut done = List { items: Vec::new(), gap: self.ports.gap.clone() };
        let is_named = |port: &&Port| {
            wanted.only.as_ref().is_none_or(|name| [&port.link.name, &port.link.hca.name].contains(&name))
        };
        let active: Vec<&Port> = self
            .ports
            .items
            .iter()
            .filter(is_named)
            .filter(|port| done.needs(&port.link.is_active()) == Some(&true))
            .collect();
        // Between two nodes the address says which port is meant.
        let means_all = wanted.only.is_none() && matches!(wanted.job, Job::Loopback);
        let active = if means_all { Port::links_among(active) } else { active };
        if active.is_empty() {
            let reason = wanted
                .only
                .as_ref()
                .map_or("no port is active".into(), |name| format!("there is no active port {name}"));
            done.add_gap(Some(&undecided(reason)));
        }
        let ask = |name: &str, job: &Job, endpoints: Vec<Endpoint>| {
            let request = Request { protocol: PROTOCOL, job: job.clone(), endpoints, plan: wanted.plan };
            helper::run(&request, &|event| (wanted.progress)(name, event))
        };
        let endpoints = |port: &Port| target::endpoints(self.network, port, self.card(port), wanted.gid_index);

        let (mut usable, mut left_alone) = (Vec::new(), Vec::new());
        for port in active {
            if let Some(reason) = target::unsupported(port) {
                left_alone.push(
                    self.outcome(
                        port,
                        &Transcript { events: vec![Event::Skipped { reason: reason.into() }], gap: None },
                    ),
                );
            } else if let Some(reason) = (!wanted.is_forced).then(|| load::why_not_idle(self.node, port)).flatten() {
                // Its attributes cost no traffic.
                let attributes = ask(&port.link.name, &Job::Attributes, endpoints(port));
                left_alone.push(
                    self.outcome(port, &Transcript { gap: attributes.gap.or(Some(undecided(reason))), ..attributes }),
                );
            } else if matches!(wanted.job, Job::Loopback) {
                done.items.push(self.outcome(port, &ask(&port.link.name, &wanted.job, endpoints(port))));
            } else {
                usable.push(port);
            }
        }
        if usable.is_empty() {
            done.items.extend(left_alone);
            return done;
        }
        // Between two nodes one port is used, and the connection decides which.
        let (ports, all): (Vec<&Port>, Vec<Endpoint>) =
            usable.iter().flat_map(|&port| endpoints(port).into_iter().map(move |endpoint| (port, endpoint))).unzip();
        let names: Vec<&str> = usable.iter().map(|port| port.link.name.as_str()).collect();
        let transcript = ask(&names.join(", "), &wanted.job, all);
        let chosen = transcript
            .events
            .iter()
            .find_map(|event| if let Event::Connected { endpoint, .. } = event { ports.get(*endpoint) } else { None });
        let (port, mut probe) = self.outcome(chosen.unwrap_or(&usable[0]), &transcript);
        if let (Job::Connect { host, .. }, "") = (&wanted.job, probe.peer.as_str()) {
            probe.peer = host.clone();
        }
        done.items.push((port, probe));
        done
    }
}

/// The name and write bandwidth of the fastest other card like this one. One that could not be measured might be it.
fn twin(port: &Port, all: &[(&Port, Probe)]) -> Option<(String, Fact<f64>)> {
    let likeness = |other: &Port| {
        let (ours, theirs) = (&port.link, &other.link);
        let same_board =
            ours.hca.board_id.zip(&theirs.hca.board_id, |ours, theirs| ours == theirs).assume_if_absent(false);
        same_board.and(ours.rate_gbps.zip(&theirs.rate_gbps, |ours, theirs| ours == theirs)).uncited()
    };
    let others =
        all.iter().filter(|(other, _)| other.link.hca.name != port.link.hca.name && !likeness(other).holds(false));
    let speeds =
        others.map(|(other, probe)| (probe.name.clone(), likeness(other).and_then(|_| probe.write_gbps.clone())));
    speeds.max_by(|a, b| a.1.get().unwrap_or(&0.0).total_cmp(b.1.get().unwrap_or(&0.0)))
}
