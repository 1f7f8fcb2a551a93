//! Turns the events that the probe's helper reported into facts, each with its evidence.

use crate::fact::{Evidence, Fact, Gap};
use crate::probe_protocol::{Attributes, Event, Sample, Test};
use crate::source::probe::Transcript;

pub struct Events<'a> {
    /// What evidence names as its source.
    pub origin: String,
    events: &'a [Event],
    /// Why the probe was skipped or did not finish.
    pub problem: Option<Gap>,
}

pub struct Connection {
    pub peer: String,
    pub peer_ceiling_gbps: Option<f64>,
}

pub struct Bandwidth {
    pub gbps: f64,
    pub message_bytes: u32,
    pub depth: u32,
}

pub struct Registration {
    pub succeeded: bool,
    pub memlock_is_limited: bool,
}

pub struct Latency {
    pub median_us: f64,
    pub p99_us: f64,
}

pub fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}

pub fn gbps(bytes_per_second: f64) -> f64 {
    let gbps = bytes_per_second * 8.0 / 1e9;
    rounded(gbps, if gbps < 10.0 { 4 } else { 2 })
}

impl<'a> Events<'a> {
    pub fn of(port: &str, Transcript { events, gap }: &'a Transcript) -> Self {
        let problem = gap.clone().or_else(|| match events.last() {
            Some(Event::Failed { reason } | Event::Skipped { reason }) => Some(Gap::undecided(reason.as_str())),
            _ => None,
        });
        Self { origin: format!("advisor probe {port}"), events, problem }
    }

    /// From the last event for which `pick` gives a value and the text of its evidence.
    fn find<T>(&self, pick: impl Fn(&Event) -> Option<(T, String)>) -> Fact<T> {
        match (self.events.iter().rev().find_map(pick), &self.problem) {
            (Some((value, text)), _) => Fact::known(value).citing([Evidence::new(&self.origin, None, text)]),
            (None, Some(problem)) => Fact::unknown(problem.clone()),
            (None, None) => Fact::undecided("the probe did not measure it"),
        }
    }

    pub fn listened(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Listening { .. }))
    }

    pub fn was_skipped(&self) -> bool {
        matches!(self.events.last(), Some(Event::Skipped { .. }))
    }

    /// `None` for loopback.
    pub fn connection(&self) -> Option<Connection> {
        self.events.iter().rev().find_map(|event| {
            let Event::Connected { peer, peer_ceiling_gbps, .. } = event else { return None };
            Some(Connection { peer: peer.clone(), peer_ceiling_gbps: *peer_ceiling_gbps })
        })
    }

    pub fn attribute<T: ToString>(&self, name: &str, pick: fn(&Attributes) -> T) -> Fact<T> {
        self.find(|event| {
            let Event::Attributes(all) = event else { return None };
            Some((pick(all), format!("{name} {}", pick(all).to_string())))
        })
    }

    pub fn bandwidth(&self, wanted: Test, name: &str) -> Fact<Bandwidth> {
        self.find(|event| match *event {
            Event::Bandwidth { test, bytes_per_second, message_bytes, depth } if test == wanted => {
                let gbps = gbps(bytes_per_second);
                Some((Bandwidth { gbps, message_bytes, depth }, format!("{name} {gbps} Gb/s")))
            }
            _ => None,
        })
    }

    pub fn tcp_gbps(&self) -> Fact<f64> {
        let refusal = self.events.iter().find_map(|event| match event {
            Event::NoTcp { reason } => Some(Fact::undecided(reason.as_str())),
            _ => None,
        });
        refusal.unwrap_or_else(|| self.bandwidth(Test::Tcp, "TCP").map(|tcp| tcp.gbps))
    }

    pub fn registration(&self) -> Fact<Registration> {
        self.find(|event| {
            let Event::Registration { refusal, memlock_bytes } = event else { return None };
            let limit = memlock_bytes.map_or("unlimited".into(), |bytes| format!("{} KiB", bytes / 1024));
            Some((
                Registration { succeeded: refusal.is_none(), memlock_is_limited: memlock_bytes.is_some() },
                format!("registering 16 MiB: {}; ulimit -l: {limit}", refusal.as_deref().unwrap_or("done")),
            ))
        })
    }

    pub fn latency(&self) -> Fact<Latency> {
        self.find(|event| {
            let Event::Latency { median_us, p99_us } = *event else { return None };
            Some((
                Latency { median_us: rounded(median_us, 2), p99_us: rounded(p99_us, 2) },
                format!("latency: median {median_us:.2} us, p99 {p99_us:.2} us"),
            ))
        })
    }

    pub fn threads(&self) -> Fact<u32> {
        self.find(|event| {
            let Event::Threads { count } = *event else { return None };
            Some((count, format!("threads in the latency test: {count}")))
        })
    }

    pub fn sweep_samples(&self) -> impl Iterator<Item = &Sample> {
        self.events.iter().flat_map(|event| match event {
            Event::SweepRound { samples, .. } => samples.as_slice(),
            _ => &[],
        })
    }

    pub fn messages_per_second(&self) -> Fact<f64> {
        self.find(|event| {
            let Event::Rate { messages_per_second } = *event else { return None };
            Some((messages_per_second.round(), format!("{messages_per_second:.0} messages/s")))
        })
    }

    pub fn data_is_intact(&self) -> Fact<bool> {
        let corruption = self.find(|event| {
            let Event::Corrupted { test } = event else { return None };
            Some((false, format!("{test:?} test: wrong data").to_lowercase()))
        });
        // Latency is the last of the five tests, so with its result all have passed.
        corruption.or_on_any_gap(|| self.latency().map(|_| true).uncited())
    }
}
