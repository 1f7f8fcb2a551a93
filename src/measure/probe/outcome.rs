//! What one probe found.

use schemars::JsonSchema;
use serde::Serialize;

use super::target::ceiling_gbps;
use crate::fact::{Cause, Evidence, Fact, Gap};
use crate::probe_protocol::{Attributes, Event, Test};
use crate::source::probe::Transcript;
use crate::subjects::hca::{Card, Fabric};
use crate::subjects::usage::port::Port;

/// The probe of one port. There are none unless `--probe` or `advisor probe` asks for them.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Probe {
    /// The port, as in `mlx5_0/1`.
    pub name: String,
    /// The other node and its port, or for loopback the empty string.
    pub peer: String,
    /// This side listened, so the other has the figures.
    pub is_listener: bool,
    /// The device is of a kind that cannot be probed.
    pub is_unsupported: bool,
    /// Why it was skipped or did not finish, or the empty string.
    pub problem: String,
    /// What the port speaks.
    pub fabric: Fact<Fabric>,
    /// The device is a card, and this is no guest, so speeds can be judged.
    pub is_physical: Fact<bool>,
    /// It ran in loopback on Omni-Path or TrueScale, where the CPU copies the data and the card takes no part.
    pub is_cpu_copy: Fact<bool>,
    /// The RDMA MTU in use.
    pub active_mtu: Fact<u32>,
    /// The largest that the port can do.
    pub max_mtu: Fact<u32>,
    /// The most work requests in a queue.
    pub max_qp_wr: Fact<u32>,
    /// The most entries in a completion queue.
    pub max_cqe: Fact<u32>,
    /// The largest memory region, in bytes.
    pub max_mr_size: Fact<u64>,
    /// 16 MiB could be registered, under the limit that the advisor itself runs with.
    pub can_register: Fact<bool>,
    /// There is such a limit.
    pub memlock_is_limited: Fact<bool>,
    /// What arrived in each test is what was sent.
    pub data_is_intact: Fact<bool>,
    /// The size of the messages in the bandwidth tests.
    pub message_bytes: Fact<u32>,
    /// How many were in flight.
    pub depth: Fact<u32>,
    /// RDMA write bandwidth.
    pub write_gbps: Fact<f64>,
    /// RDMA read bandwidth.
    pub read_gbps: Fact<f64>,
    /// Send bandwidth.
    pub send_gbps: Fact<f64>,
    /// One TCP stream over the same interface; only between two nodes.
    pub tcp_gbps: Fact<f64>,
    /// The rate of 8-byte sends.
    pub messages_per_second: Fact<f64>,
    /// Half of a round trip of 8-byte sends.
    pub latency_median_us: Fact<f64>,
    /// Its 99th percentile.
    pub latency_p99_us: Fact<f64>,
    /// For loopback the PCIe path's rate, never the link's. Between nodes, the lowest of both ends' links and paths.
    pub ceiling_gbps: Fact<f64>,
    /// The fastest other card of the same board and link rate, or the empty string.
    pub twin: String,
    /// Its loopback write bandwidth.
    pub twin_write_gbps: Fact<f64>,
}

fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}

struct Reader<'a> {
    origin: String,
    events: &'a [Event],
    /// Why whatever is not among them is missing.
    gap: Gap,
}

impl Reader<'_> {
    /// `pick` gives a value and its evidence.
    fn find<T>(&self, pick: impl Fn(&Event) -> Option<(T, String)>) -> Fact<T> {
        match self.events.iter().rev().find_map(pick) {
            Some((value, shown)) => Fact::known(value).citing([Evidence::new(&self.origin, None, shown)]),
            None => Fact::unknown(self.gap.clone()),
        }
    }

    fn attribute<T: ToString>(&self, name: &str, pick: fn(&Attributes) -> T) -> Fact<T> {
        self.find(|event| {
            if let Event::Attributes(all) = event {
                Some((pick(all), format!("{name} {}", pick(all).to_string())))
            } else {
                None
            }
        })
    }

    /// The rate, the message size and the depth.
    fn bandwidth(&self, wanted: Test, name: &str) -> Fact<(f64, u32, u32)> {
        self.find(|event| match *event {
            Event::Bandwidth { test, bytes_per_second, message_bytes, depth } if test == wanted => {
                let gbps = bytes_per_second * 8.0 / 1e9;
                let gbps = rounded(gbps, if gbps < 10.0 { 4 } else { 2 });
                Some(((gbps, message_bytes, depth), format!("{name} {gbps} Gb/s")))
            }
            _ => None,
        })
    }
}

impl Probe {
    pub fn of(
        port: &Port,
        card: Option<&Card>,
        is_guest: &Fact<bool>,
        Transcript { events, gap }: &Transcript,
    ) -> Self {
        let name = port.link.name.clone();
        let undecided = |reason: &str| Gap::new(Cause::Undecided, reason);
        let ending = gap.clone().or_else(|| match events.last() {
            Some(Event::Failed { reason } | Event::Skipped { reason }) => Some(undecided(reason)),
            _ => None,
        });
        let reader = Reader {
            origin: format!("advisor probe {name}"),
            events,
            gap: ending.clone().unwrap_or_else(|| undecided("the probe did not measure it")),
        };
        let connection = events.iter().rev().find_map(|event| match event {
            Event::Connected { peer, peer_ceiling_gbps, .. } => Some((peer.clone(), *peer_ceiling_gbps)),
            _ => None,
        });
        let registration = reader.find(|event| {
            let Event::Registration { refusal, memlock_bytes } = event else { return None };
            let limit = memlock_bytes.map_or("unlimited".into(), |bytes| format!("{} KiB", bytes / 1024));
            Some((
                (refusal.is_none(), memlock_bytes.is_some()),
                format!("registering 16 MiB: {}; ulimit -l: {limit}", refusal.as_deref().unwrap_or("done")),
            ))
        });
        let latency = reader.find(|event| {
            let Event::Latency { median_us, p99_us } = *event else { return None };
            Some((
                (rounded(median_us, 2), rounded(p99_us, 2)),
                format!("latency: median {median_us:.2} us, p99 {p99_us:.2} us"),
            ))
        });
        let corruption = reader.find(|event| {
            if let Event::Corrupted { test } = event {
                Some((false, format!("{test:?} test: wrong data").to_lowercase()))
            } else {
                None
            }
        });
        let no_tcp = events.iter().find_map(|event| {
            if let Event::NoTcp { reason } = event { Some(Fact::undecided(reason.as_str())) } else { None }
        });
        let is_cpu_copy = Fact::known(connection.is_none()).and(port.link.hca.is_omni_path().uncited());
        let write = reader.bandwidth(Test::Write, "write");
        let gbps = |test, name| reader.bandwidth(test, name).map(|measured| measured.0);

        Self {
            is_listener: events.iter().any(|event| matches!(event, Event::Listening { .. })),
            is_unsupported: matches!(events.last(), Some(Event::Skipped { .. })),
            problem: ending.map(|gap| gap.to_string()).unwrap_or_default(),
            fabric: port.link.fabric.clone(),
            is_physical: (!Fact::any([
                port.link.hca.is_software.clone(),
                port.link.hca.is_virtual_function.clone(),
                is_guest.clone(),
            ]))
            .uncited(),
            active_mtu: reader.attribute("active_mtu", |all| all.active_mtu),
            max_mtu: reader.attribute("max_mtu", |all| all.max_mtu),
            max_qp_wr: reader.attribute("max_qp_wr", |all| all.max_qp_wr),
            max_cqe: reader.attribute("max_cqe", |all| all.max_cqe),
            max_mr_size: reader.attribute("max_mr_size", |all| all.max_mr_size),
            can_register: registration.map(|outcome| outcome.0),
            memlock_is_limited: registration.map(|outcome| outcome.1),
            // Latency is the last test.
            data_is_intact: corruption.or_on_any_gap(|| latency.map(|_| true).uncited()),
            message_bytes: write.map(|measured| measured.1),
            depth: write.map(|measured| measured.2),
            write_gbps: write.map(|measured| measured.0),
            read_gbps: gbps(Test::Read, "read"),
            send_gbps: gbps(Test::Send, "send"),
            tcp_gbps: no_tcp.unwrap_or_else(|| gbps(Test::Tcp, "TCP")),
            messages_per_second: reader.find(|event| {
                if let Event::Rate { messages_per_second } = *event {
                    Some((messages_per_second.round(), format!("{messages_per_second:.0} messages/s")))
                } else {
                    None
                }
            }),
            latency_median_us: latency.map(|both| both.0),
            latency_p99_us: latency.map(|both| both.1),
            ceiling_gbps: match (&connection, card.filter(|card| !card.has_physical_pcie.holds(false))) {
                (Some((_, Some(theirs))), _) => ceiling_gbps(port, card).map(|ours| ours.min(*theirs)),
                (Some((_, None)), _) => Fact::undecided("the peer's link rate is unknown"),
                (None, _) if is_cpu_copy.holds(true) => Fact::undecided("this loopback does not cross PCIe"),
                (None, Some(card)) => card.function.pcie.gbps.clone(),
                (None, None) => Fact::undecided(format!("the PCIe path of {name} is unknown")),
            },
            peer: connection.map(|(peer, _)| peer).unwrap_or_default(),
            twin: String::new(),
            twin_write_gbps: Fact::undecided("it has no twin"),
            is_cpu_copy,
            name,
        }
    }
}
