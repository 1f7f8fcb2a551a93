//! Kernel settings for memory and the network.

use schemars::JsonSchema;
use serde::Serialize;

use super::inputs;
use crate::fact::{Evidence, Fact};
use crate::reader::{Node, garbled};

const NEIGHBOUR_STATISTICS: &str = "/proc/net/stat/arp_cache";

/// Kernel settings, and the state of the IPv4 neighbour table.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Sysctl {
    /// `vm.zone_reclaim_mode`.
    pub zone_reclaim_mode: Fact<u32>,
    /// The three values of `net.ipv4.tcp_rmem`: minimum, default and maximum, in bytes.
    pub tcp_rmem: Fact<[u64; 3]>,
    /// The three values of `net.ipv4.tcp_wmem`: minimum, default and maximum, in bytes.
    pub tcp_wmem: Fact<[u64; 3]>,
    /// `net.ipv4.neigh.default.gc_thresh3`, the most entries that the neighbour table takes.
    pub neighbour_limit: Fact<u64>,
    /// `gc_thresh2`, above which the kernel evicts entries to make room.
    pub neighbour_soft_limit: Fact<u64>,
    /// How many entries the neighbour table has now.
    pub neighbours: Fact<u64>,
    /// The neighbour table has been full at some time since boot.
    pub neighbours_overflowed: Fact<bool>,
    /// The neighbour table is above its limits without having overflowed. So it holds permanent entries, which the limits do not count.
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
        let buffer_sizes = |name: &str| {
            node.parse(&format!("/proc/sys/net/ipv4/{name}"), |text| {
                text.split_whitespace().map(|bytes| bytes.parse().ok()).collect::<Option<Vec<u64>>>()?.try_into().ok()
            })
        };
        let statistics = NeighbourStatistics(node.required_text(NEIGHBOUR_STATISTICS));
        let entries = statistics.column("entries", u64::max);
        let overflowed = statistics.has_overflowed(node);
        let limit = node.number::<u64>("/proc/sys/net/ipv4/neigh/default/gc_thresh3");
        let soft_limit = node.number::<u64>("/proc/sys/net/ipv4/neigh/default/gc_thresh2");
        // The margin is for the few entries that every node has beyond the limits, such as the loopback's.
        let is_well_above =
            |limit: &Fact<u64>| entries.zip(limit, |&entries, &limit| entries > limit.saturating_add(limit / 10));
        let never_evicted = statistics.column("forced_gc_runs", u64::saturating_add).holds(0);
        let exceeds_limits = is_well_above(&limit).or(Fact::known(never_evicted).and(is_well_above(&soft_limit)));
        Self {
            has_permanent_neighbours: exceeds_limits.and(!overflowed.clone()).uncited(),
            zone_reclaim_mode: node.number("/proc/sys/vm/zone_reclaim_mode"),
            tcp_rmem: buffer_sizes("tcp_rmem"),
            tcp_wmem: buffer_sizes("tcp_wmem"),
            neighbour_limit: limit,
            neighbour_soft_limit: soft_limit,
            neighbours: entries,
            neighbours_overflowed: overflowed,
            conf_lines: node.text_or_empty("/etc/sysctl.conf").map(|text| conf_lines(text)),
        }
    }
}

/// The text of /proc/net/stat/arp_cache: a heading, then a row of hexadecimal numbers for each CPU.
struct NeighbourStatistics(Fact<String>);

impl NeighbourStatistics {
    /// `combine` joins the rows: `entries` is the same in all of them, and the other columns add up.
    fn column(&self, name: &str, combine: fn(u64, u64) -> u64) -> Fact<u64> {
        self.0.and_then(|table| match cells(table, name).and_then(|cells| cells.into_iter().reduce(combine)) {
            Some(value) => {
                Fact::known(value).citing([Evidence::new(NEIGHBOUR_STATISTICS, None, format!("{name} {value}"))])
            }
            None => garbled(NEIGHBOUR_STATISTICS, table),
        })
    }

    fn has_overflowed(&self, node: &Node) -> Fact<bool> {
        let counted = self.column("table_fulls", u64::saturating_add).map(|&times| times > 0);
        // Kernels before 4.3 do not count overflows. They only log them, in either of two spellings.
        let lacks_column =
            self.0.get().is_some_and(|table| table.starts_with("entries") && !table.contains("table_fulls"));
        if lacks_column || counted.is_omitted() {
            return node.has_logged(&inputs::NEIGHBOR_OVERFLOW).or(node.has_logged(&inputs::OLD_NEIGHBOR_OVERFLOW));
        }
        counted
    }
}

fn cells(table: &str, column: &str) -> Option<Vec<u64>> {
    let mut rows = table.lines().map(str::split_whitespace);
    let index = rows.next()?.position(|title| title == column)?;
    rows.map(|mut row| u64::from_str_radix(row.nth(index)?, 16).ok()).collect()
}
