//! Kernel settings for memory and the network.

use schemars::JsonSchema;
use serde::Serialize;

use crate::fact::{Evidence, Fact};
use crate::reader::{Node, garbled};

const NEIGHBOUR_STATISTICS: &str = "/proc/net/stat/arp_cache";

/// Kernel settings, and the state of the IPv4 neighbour table.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Sysctl {
    /// `vm.zone_reclaim_mode`.
    pub zone_reclaim_mode: Fact<u32>,
    /// The three values of `net.ipv4.tcp_rmem`: least, default and most bytes.
    pub tcp_rmem: Fact<[u64; 3]>,
    /// Those of `net.ipv4.tcp_wmem`.
    pub tcp_wmem: Fact<[u64; 3]>,
    /// `net.ipv4.neigh.default.gc_thresh3`, the most entries that the neighbour table takes.
    pub neighbour_limit: Fact<u64>,
    /// `gc_thresh2`, above which the kernel evicts entries to make room.
    pub neighbour_soft_limit: Fact<u64>,
    /// The entries in it now.
    pub neighbours: Fact<u64>,
    /// It has been full since boot.
    pub neighbours_overflowed: Fact<bool>,
    /// It holds more entries than the kernel would have let pass, so they include permanent ones, which have no limit.
    pub has_permanent_neighbours: Fact<bool>,
    #[serde(skip)]
    pub conf_lines: Fact<Vec<ConfLine>>,
}

/// A setting in /etc/sysctl.conf.
#[derive(Debug)]
pub struct ConfLine {
    pub number: usize,
    pub key: String,
    pub value: String,
}

fn conf_lines(text: &str) -> Vec<ConfLine> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.starts_with(['#', ';'])) {
        if let Some((key, value)) = line.split_once('=') {
            // A leading dash only silences errors.
            lines.push(ConfLine { number, key: key.trim_start_matches('-').trim().into(), value: value.trim().into() });
        }
    }
    lines
}

impl Sysctl {
    pub fn read(node: &Node) -> Self {
        let buffer = |name: &str| {
            node.parse(&format!("/proc/sys/net/ipv4/{name}"), |text| {
                text.split_whitespace().map(|bytes| bytes.parse().ok()).collect::<Option<Vec<u64>>>()?.try_into().ok()
            })
        };
        let statistics = node.required_text(NEIGHBOUR_STATISTICS);
        // Each row is one CPU's. `entries` is the same in all, and the rest add up.
        let column = |name: &str, combine: fn(u64, u64) -> u64| {
            statistics.and_then(|table| {
                let mut rows = table.lines().map(str::split_whitespace);
                let at = rows.next().and_then(|mut heading| heading.position(|title| title == name));
                let cells = at.and_then(|at| {
                    rows.map(|mut row| u64::from_str_radix(row.nth(at)?, 16).ok()).collect::<Option<Vec<u64>>>()
                });
                match cells.and_then(|cells| cells.into_iter().reduce(combine)) {
                    Some(value) => Fact::known(value).citing([Evidence::new(
                        NEIGHBOUR_STATISTICS,
                        None,
                        format!("{name} {value}"),
                    )]),
                    None => garbled(NEIGHBOUR_STATISTICS, table),
                }
            })
        };
        // Kernels before 4.3 only log it, in either spelling.
        let lacks_count =
            statistics.get().is_some_and(|table| table.starts_with("entries") && !table.contains("table_fulls"));
        let logged = || node.logged("neighbor table overflow").or(node.logged("Neighbour table overflow"));
        let counted = column("table_fulls", u64::saturating_add).map(|&times| times > 0);
        let overflowed = if lacks_count || counted.is_omitted() { logged() } else { counted };
        let entries = column("entries", u64::max);
        let limit = node.number::<u64>("/proc/sys/net/ipv4/neigh/default/gc_thresh3");
        let soft_limit = node.number::<u64>("/proc/sys/net/ipv4/neigh/default/gc_thresh2");
        // The margin is for the few entries that every node has beyond the limits, such as the loopback's.
        let is_well_above =
            |limit: &Fact<u64>| entries.zip(limit, |&entries, &limit| entries > limit.saturating_add(limit / 10));
        let never_evicted = column("forced_gc_runs", u64::saturating_add).holds(0);
        let unchecked = is_well_above(&limit).or(Fact::known(never_evicted).and(is_well_above(&soft_limit)));
        Self {
            has_permanent_neighbours: unchecked.and(!overflowed.clone()).uncited(),
            zone_reclaim_mode: node.number("/proc/sys/vm/zone_reclaim_mode"),
            tcp_rmem: buffer("tcp_rmem"),
            tcp_wmem: buffer("tcp_wmem"),
            neighbour_limit: limit,
            neighbour_soft_limit: soft_limit,
            neighbours: entries,
            neighbours_overflowed: overflowed,
            conf_lines: node.text_or_empty("/etc/sysctl.conf").map(|text| conf_lines(text)),
        }
    }
}
