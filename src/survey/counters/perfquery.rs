//! Parses the output of perfquery.

use super::clock::Origin;
use super::counter::Counter;
use super::reading::{Count, Reading, Row};
use crate::survey::line::Line;
use crate::text::word_after;

/// What `-a` prints in place of a port's number.
pub const ALL_PORTS: u8 = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Table {
    Basic,
    /// `-x`
    Extended,
    /// `-D`
    DiscardDetails,
    /// `-E`
    ReceiveDetails,
}

const HEADINGS: [(&str, Table); 4] = [
    ("Port counters:", Table::Basic),
    ("Port extended counters:", Table::Extended),
    ("PortXmitDiscardDetails counters:", Table::DiscardDetails),
    ("PortRcvErrorDetails counters:", Table::ReceiveDetails),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub lid: u16,
    pub port: u8,
    pub table: Table,
}

impl Target {
    fn of_heading(text: &str) -> Option<Self> {
        // The `#` is lost when a mail or a wiki takes it for its own.
        let text = text.trim_start_matches(['#', ' ']);
        let (rest, table) = HEADINGS.iter().find_map(|(heading, table)| Some((text.strip_prefix(heading)?, *table)))?;
        Some(Self { lid: word_after(rest, "Lid")?.parse().ok()?, port: word_after(rest, "port")?.parse().ok()?, table })
    }
}

/// One table of one port.
pub struct Query {
    pub origin: Origin,
    pub target: Target,
    pub row: Row,
}

impl Query {
    pub fn reading(&self) -> Reading<'_> {
        Reading { origin: &self.origin, row: Some(&self.row), zero_if_absent: &[], zero_line: self.origin.line }
    }

    /// So that details can be judged where they are all that was read.
    fn sum_details(&mut self) {
        let (counter, details) = match self.target.table {
            Table::DiscardDetails => (Counter::Discards, &Counter::DISCARD_DETAILS[..]),
            // A packet without a route is a relay error, and not a receive error.
            Table::ReceiveDetails => (Counter::ReceiveErrors, &Counter::RECEIVE_DETAILS[..3]),
            Table::Basic | Table::Extended => return,
        };
        let sum = details.iter().try_fold(0, |sum: u64, detail| sum.checked_add(self.row.count(*detail)?.value));
        if let Some(value) = sum {
            self.row.add(Count { counter, value, line: self.origin.line });
        }
    }
}

#[derive(Default)]
pub struct QueryParser {
    pub queries: Vec<Query>,
    open: Option<Query>,
}

impl QueryParser {
    /// Whether the line is perfquery's. `start` is called when a table begins.
    pub fn read(&mut self, line: &Line, start: &mut dyn FnMut(Target) -> Origin) -> bool {
        if let Some(query) = &mut self.open
            && let Some((name, value)) = line.text.split_once(":.")
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        {
            if let (Ok(counter), Ok(value)) = (name.parse(), value.trim_start_matches('.').parse()) {
                query.row.add(Count { counter, value, line: line.number });
            }
            return true;
        }
        if !line.text.starts_with("ibwarn:") {
            self.close();
        }
        let Some(target) = Target::of_heading(line.text) else { return false };
        let row = Row { counts: Vec::new(), is_wide: Some(target.table == Table::Extended) };
        self.open = Some(Query { origin: start(target), target, row });
        true
    }

    pub fn close(&mut self) {
        let Some(mut query) = self.open.take() else { return };
        query.sum_details();
        // On older devices, -x has only the traffic counters.
        if query.row.values().any(|(counter, _)| counter.is_error()) {
            self.queries.push(query);
        }
    }
}
