//! A port's counters: their totals, and how they rise between samples.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::family::Driver;
use super::link::{Fabric, Link};
use crate::fact::{Cause, Evidence, Fact, Gap};
use crate::reader::{Node, parse_text};
use crate::source::sample::Sample;
use crate::subjects::net;
use crate::text::file_name;

/// Error counters stop at the top of their range. Each with its width in bits.
const ERRORS: [(&str, u32); 11] = [
    ("link_downed", 8),
    ("link_error_recovery", 8),
    ("symbol_error", 16),
    ("port_rcv_errors", 16),
    ("local_link_integrity_errors", 4),
    ("excessive_buffer_overrun_errors", 4),
    ("port_rcv_remote_physical_errors", 16),
    ("port_rcv_switch_relay_errors", 16),
    ("port_xmit_discards", 16),
    ("port_rcv_constraint_errors", 8),
    ("port_xmit_constraint_errors", 8),
];
const TRAFFIC: [&str; 3] = ["port_rcv_data", "port_xmit_data", "port_xmit_wait"];
const LINK_ERRORS: [&str; 3] = ["symbol_error", "port_rcv_errors", "local_link_integrity_errors"];
/// On Omni-Path this counts link-level replays, which healthy links have.
const REPLAYS: &str = "local_link_integrity_errors";
/// These and the next are in hw_counters, where each driver has its own names.
#[rustfmt::skip]
const SEQUENCE_ERRORS: [&str; 6] = [
    "out_of_sequence", "packet_seq_err", // mlx5
    "rq_num_oos", "sq_num_oos", // mlx4
    "oos_drop_count", "seq_err_naks_rcvd", // bnxt_re
];
#[rustfmt::skip]
const RDMA_RECEIVED: [&str; 12] = [
    "rx_write_requests", "rx_read_requests", // mlx5
    "rx_write_req", "rx_read_req", "rx_pkts", // bnxt_re, whose older chips have only the last
    "iwInRdmaWrites", "iwInRdmaReads", "iwInRdmaSends", "InRdmaWrites", "InRdmaReads", "InRdmaSends", // irdma
    "rcvd_pkts", // Soft-RoCE
];

#[derive(Debug, Serialize, JsonSchema)]
pub struct Totals {
    /// The port has standard counters. Those of virtual functions are not read.
    pub has_counters: Fact<bool>,
    /// It, or its Ethernet interface, counts how often the link goes down.
    pub has_drop_counter: Fact<bool>,
    /// It counts RoCE packets that arrive out of sequence.
    pub has_sequence_counters: Fact<bool>,
    /// Error and traffic counters by their names in sysfs, since they were last reset.
    pub counters: BTreeMap<String, Fact<u64>>,
    /// An error counter is stuck at the top of its range.
    pub has_saturated_counter: Fact<bool>,
    /// `NAME at VALUE` for each.
    pub saturated_counters: Vec<String>,
    #[serde(skip)]
    paths: Vec<String>,
    /// `carrier_down_count` of each Ethernet interface.
    #[serde(skip)]
    carrier_paths: Fact<Vec<String>>,
}

impl Totals {
    pub fn read(node: &Node, link: &Link) -> Self {
        let listed = |folder: &str, is_skipped: &Fact<bool>| {
            let names =
                is_skipped.and_then(|&is| if is { Fact::known(Vec::new()) } else { node.names(&link.path(folder)) });
            names.uncited()
        };
        let is_virtual = &link.hca.is_virtual_function;
        let standard = listed("counters", is_virtual);
        // Each read is a firmware command, and a host can have hundreds of spare virtual functions.
        let has_address = link.gids.items.iter().any(|gid| !gid.gid.starts_with("fe80:"));
        let is_spare = link.hca.has_parent_here.holds(true) && !has_address;
        let mut own =
            listed("hw_counters", &is_virtual.map(|&is| is && (is_spare || !link.fabric.holds(Fabric::Roce))));
        if is_virtual.holds(true) {
            own = own.assume_if_absent(Vec::new());
        }
        let carrier_paths = link.ethernet.cabled.map(|names| {
            let paths = names.iter().map(|name| net::path(name, "carrier_down_count"));
            let is_absent = |path: &str| node.number::<u64>(path).gap().is_some_and(|gap| gap.cause == Cause::Missing);
            paths.filter(|path| !is_spare && !is_absent(path)).collect::<Vec<_>>()
        });
        let present = |folder: &str, names: &Fact<Vec<String>>, wanted: Vec<&str>| -> Vec<String> {
            let is_there = |name: &&str| names.get().is_some_and(|names| names.iter().any(|listed| listed == name));
            wanted.into_iter().filter(is_there).map(|name| link.path(&format!("{folder}/{name}"))).collect()
        };
        let mut paths = present("counters", &standard, ERRORS.iter().map(|(name, _)| *name).chain(TRAFFIC).collect());
        paths.extend(present("hw_counters", &own, SEQUENCE_ERRORS.into_iter().chain(RDMA_RECEIVED).collect()));
        let counters: BTreeMap<String, Fact<u64>> =
            paths.iter().map(|path| (file_name(path).to_owned(), node.number(path))).collect();

        let saturation: Vec<(String, Fact<bool>)> = ERRORS
            .iter()
            .filter(|(name, _)| is_error(link, name))
            .filter_map(|&(name, bits)| Some((format!("{name} at {}", top(bits)), counters.get(name)?.is(top(bits)))))
            .collect();
        let stuck = || saturation.iter().filter(|(_, is_stuck)| is_stuck.holds(true));
        let any_stuck =
            standard.and_then(|_| Fact::any(saturation.iter().map(|(_, is_stuck)| is_stuck.clone().uncited())));
        Self {
            has_counters: standard.map(|names| !names.is_empty()),
            has_drop_counter: carrier_paths
                .map(|paths| !paths.is_empty())
                .or(standard.map(|_| counters.contains_key("link_downed"))),
            has_sequence_counters: own.map(|_| SEQUENCE_ERRORS.iter().any(|name| counters.contains_key(*name))),
            has_saturated_counter: stuck().fold(any_stuck, |fact, (_, is_stuck)| fact.because(is_stuck)),
            saturated_counters: stuck().map(|(text, _)| text.clone()).collect(),
            counters,
            paths,
            carrier_paths,
        }
    }

    /// Whether the port has received RDMA traffic. mlx5 leaves plain Ethernet out of `port_rcv_data`.
    pub fn has_seen_rdma(&self, link: &Link) -> Fact<bool> {
        let is_mlx5 = link.hca.driver.holds(Driver::Mlx5);
        let names = RDMA_RECEIVED.into_iter().chain(is_mlx5.then_some("port_rcv_data"));
        let mut counts: Vec<Fact<bool>> =
            names.filter_map(|name| Some(self.counters.get(name)?.map(|&count| count > 0))).collect();
        // A virtual function's counters show only requests, of which a client may get none.
        counts.retain(|count| !count.is_omitted() && (count.holds(true) || !link.hca.is_virtual_function.holds(true)));
        let listed = self.has_counters.zip(&self.has_sequence_counters, |_, _| false);
        if counts.is_empty() {
            return listed.and_then(|_| {
                Fact::unknown(Gap::new(
                    Cause::Missing,
                    format!("a count of RDMA traffic in {}", link.path("hw_counters")),
                ))
            });
        }
        Fact::any(counts).or(listed)
    }

    /// What [`Trends`] needs in each sample. Traffic shows that a directory is alive.
    pub fn sampled_paths(&self) -> impl Iterator<Item = &String> {
        let is_sampled = |name| {
            LINK_ERRORS.contains(&name)
                || SEQUENCE_ERRORS.contains(&name)
                || ["link_downed", "port_rcv_data"].contains(&name)
        };
        self.paths
            .iter()
            .filter(move |path| is_sampled(file_name(path)))
            .chain(self.carrier_paths.get().into_iter().flatten())
    }
}

fn is_error(link: &Link, counter: &str) -> bool {
    counter != REPLAYS || !link.fabric.holds(Fabric::OmniPath)
}

fn top(bits: u32) -> u64 {
    (1 << bits) - 1
}

/// How a group of counters rose while it was sampled.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Rise {
    /// From the first sample to the last.
    pub total: Fact<u64>,
    /// In the quietest interval.
    pub least_per_interval: Fact<u64>,
    /// On average.
    pub per_minute: Fact<f64>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Trends {
    /// Symbol, receive and link integrity errors.
    pub link_errors: Rise,
    /// Times that the link went down.
    pub link_drops: Rise,
    /// RoCE packets out of sequence.
    pub sequence_errors: Rise,
}

impl Trends {
    pub fn of(link: &Link, totals: &Totals, samples: &Result<Vec<Sample>, Gap>) -> Self {
        let rise = |paths: Vec<&String>, what: &str, is_listed: &Fact<bool>| {
            is_listed.and_then(|_| match samples {
                _ if paths.is_empty() => Fact::unknown(Gap::new(Cause::Missing, format!("{what} of {}", link.name))),
                Ok(samples) => summed_steps(&paths, samples),
                Err(gap) => Fact::unknown(gap.clone()),
            })
        };
        let of_port = |names: &[&str], is_listed: &Fact<bool>| {
            let is_wanted = |path: &&String| names.contains(&file_name(path)) && is_error(link, file_name(path));
            rise(totals.paths.iter().filter(is_wanted).collect(), names[0], is_listed)
        };
        // An Ethernet port may count a drop in both places, or in only one.
        let by_port = of_port(&["link_downed"], &totals.has_counters);
        let by_carrier = totals
            .carrier_paths
            .and_then(|paths| rise(paths.iter().collect(), "carrier_down_count", &Fact::known(true)));
        let drops = match (by_port.get().map(|steps| sum(steps)), by_carrier.get().map(|steps| sum(steps))) {
            (Some(port), Some(carrier)) if carrier > port => by_carrier,
            // A count that shows little does not answer for one that could not be read.
            (Some(0..=1), None) if !by_carrier.is_omitted() => by_carrier,
            (None, Some(0..=1)) if !by_port.is_omitted() => by_port,
            _ => by_port.or_on_any_gap(|| by_carrier),
        };
        let seconds = samples.as_ref().map_or(0.0, |samples| span_seconds(samples));
        Self {
            link_errors: Rise::of(&of_port(&LINK_ERRORS, &totals.has_counters), seconds),
            link_drops: Rise::of(&drops, seconds),
            sequence_errors: Rise::of(&of_port(&SEQUENCE_ERRORS, &totals.has_sequence_counters), seconds),
        }
    }
}

impl Rise {
    fn of(steps: &Fact<Vec<u64>>, seconds: f64) -> Self {
        let total = steps.map(|steps| sum(steps));
        Self {
            least_per_interval: steps.map(|steps| steps.iter().copied().min().unwrap_or_default()),
            per_minute: total.map(|&total| (total as f64 * 6000.0 / seconds).round() / 100.0),
            total,
        }
    }
}

fn sum(steps: &[u64]) -> u64 {
    steps.iter().fold(0, |sum, &step| sum.saturating_add(step))
}

/// The rise of some counters together in each interval. One that is stuck or unreadable does not hide others that keep rising.
fn summed_steps(paths: &[&String], samples: &[Sample]) -> Fact<Vec<u64>> {
    let add_up = |counters: &Vec<Vec<u64>>| {
        let in_interval = |at: usize| sum(&counters.iter().map(|steps| steps[at]).collect::<Vec<_>>());
        (0..samples.len().saturating_sub(1)).map(in_interval).collect::<Vec<u64>>()
    };
    let all: Vec<Fact<Vec<u64>>> = paths.iter().map(|path| steps(path, samples)).collect();
    let of_known = Fact::every(all.iter().filter(|steps| steps.get().is_some()).cloned()).map(add_up);
    if of_known.get().is_some_and(|steps| steps.iter().all(|&step| step > 1)) {
        return of_known;
    }
    Fact::every(all).map(add_up)
}

pub fn span_seconds(samples: &[Sample]) -> f64 {
    samples.first().zip(samples.last()).map_or(0.0, |(first, last)| last.seconds - first.seconds).max(f64::EPSILON)
}

/// One counter's rise in each interval.
fn steps(path: &str, samples: &[Sample]) -> Fact<Vec<u64>> {
    let readings =
        Fact::every(samples.iter().map(|sample| parse_text(path, sample.read(path), |text| text.parse::<u64>().ok())));
    readings.and_then(|readings| {
        let is_at_top = |count: u64| ERRORS.iter().any(|&(name, bits)| name == file_name(path) && count == top(bits));
        let Some(mut steps) =
            readings.windows(2).map(|pair| pair[1].checked_sub(pair[0])).collect::<Option<Vec<u64>>>()
        else {
            return Fact::undecided(format!("{path} was reset between samples"));
        };
        if readings.first().is_some_and(|&first| is_at_top(first)) {
            return Fact::undecided(format!("{path} is at its maximum and cannot rise"));
        }
        // Errors that fill the counter while it is watched have not stopped. Drops are reported by number, so they stay as counted.
        for at in 1..steps.len() {
            if is_at_top(readings[at]) && LINK_ERRORS.contains(&file_name(path)) {
                steps[at] = steps[at - 1];
            }
        }
        let shown = || {
            format!(
                "{} in {:.0} s",
                readings.iter().map(u64::to_string).collect::<Vec<_>>().join(", "),
                span_seconds(samples)
            )
        };
        let has_risen = steps.iter().any(|&step| step > 0);
        Fact::known(steps).citing(has_risen.then(|| Evidence::new(path, None, shown())))
    })
}
