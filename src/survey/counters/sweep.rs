//! One run of ibqueryerrors. It prints only counters above zero, so much depends on what its silence means.

use std::collections::BTreeMap;

use super::clock::Origin;
use super::counter::Counter;
use super::reading::{Reading, Row};
use crate::fact::{Evidence, Fact};
use crate::survey::guid::Guid;

/// A port's GUID, which all ports of a switch share, and its number.
pub type Address = (Guid, u8);

pub struct Sweep {
    pub origin: Origin,
    pub rows: BTreeMap<Address, Row>,
    pub summary: Summary,
    /// The counters that it prints whenever they are above zero. It is empty until the summary has ended.
    pub shown: Vec<Counter>,
    /// It ran with `--counters`, which reads no errors.
    pub is_traffic_only: bool,
}

#[derive(Default)]
pub struct Summary {
    pub line: Option<usize>,
    pub nodes: usize,
    pub listed_ports: usize,
    pub failed_queries: usize,
    /// Suppressed, or printed only above a threshold.
    pub hidden: Vec<Counter>,
    pub has_ended: bool,
    /// Rows that break off inside a count.
    pub broken_rows: usize,
}

impl Sweep {
    pub fn new(origin: Origin) -> Self {
        Self { origin, rows: BTreeMap::new(), summary: Summary::default(), shown: Vec::new(), is_traffic_only: false }
    }

    pub fn end_summary(&mut self) {
        self.summary.has_ended = true;
        if self.summary.broken_rows == 0 {
            let printed = Counter::errors().chain([Counter::RelayErrors, Counter::ManagementDrops, Counter::Waits]);
            self.shown = printed.filter(|counter| !self.summary.hidden.contains(counter)).collect();
        }
    }

    /// Why a port that it leaves out may still have errors.
    pub fn flaw(&self) -> Option<Fact<String>> {
        let (Summary { listed_ports, failed_queries, .. }, name) = (&self.summary, &self.origin.file.name);
        let flaw = if self.summary.line.is_none() {
            "ends without a summary, so it may be cut short".into()
        } else if *failed_queries > 0 {
            format!("says that {failed_queries} of its queries failed")
        } else if self.rows.len() < *listed_ports {
            format!("has only {} of the {listed_ports} ports that its summary counts", self.rows.len())
        } else if self.summary.broken_rows > 0 {
            "has lines that are cut short".into()
        } else if !self.summary.has_ended {
            "lacks the last lines of its summary, which tell of thresholds and failed queries".into()
        } else {
            return None;
        };
        let evidence = Evidence::new(name, self.summary.line.or(Some(self.origin.line)), &flaw);
        Some(Fact::known(format!("ibqueryerrors in {name} {flaw}")).citing([evidence]))
    }

    /// `None` if it may not have read the port. `most_nodes` is the most that any run has found on this subnet.
    pub fn reading(&self, address: Address, most_nodes: usize) -> Option<Reading<'_>> {
        let row = self.rows.get(&address);
        if row.is_none() {
            // `--switch`, `--ca` and `-G` show only in the number of nodes, and so does a node that was down.
            let lists_node = self.rows.range((address.0, 0)..=(address.0, u8::MAX)).next().is_some();
            let is_whole = self.summary.failed_queries == 0 && self.rows.len() >= self.summary.listed_ports;
            if self.shown.is_empty() || !is_whole || !(lists_node || self.summary.nodes >= most_nodes) {
                return None;
            }
        }
        let own_line = row.and_then(|row| row.counts.first()).map(|count| count.line);
        let zero_line = own_line.or(self.summary.line).unwrap_or(self.origin.line);
        Some(Reading { origin: &self.origin, row, zero_if_absent: &self.shown, zero_line })
    }
}
