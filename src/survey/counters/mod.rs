//! The ports' error counters, from ibqueryerrors and perfquery.

mod clock;
mod counter;
mod coverage;
mod history;
mod ibqueryerrors;
mod links;
mod order;
mod perfquery;
mod ports;
mod reading;
mod series;
mod sweep;

use std::collections::HashSet;

pub use clock::Interval;
pub use counter::Counter;
pub use coverage::Coverage;
pub use history::{History, Snapshot};
pub use links::CountedLink;
pub use ports::CountedPort;

use super::line::{Line, Parser};
use super::topology::Topology;
use clock::Clock;
use ibqueryerrors::SweepParser;
use perfquery::{QueryParser, Target};
use ports::Ports;
use series::Series;

/// A day of one run a minute, and some more.
const MAX_SWEEPS: usize = 2_000;
/// A fabric of 20,000 hosts has about 120,000 ports.
const MAX_PORT_READINGS: usize = 500_000;

#[derive(Debug)]
pub struct Counters {
    /// Only those with errors.
    pub links: Vec<CountedLink>,
    pub coverage: Coverage,
}

#[derive(Default)]
pub struct CounterParser {
    ibqueryerrors: SweepParser,
    perfquery: QueryParser,
    /// `None` stands for ibqueryerrors, which reads every port.
    clock: Clock<Option<Target>>,
    sweeps_in_earlier_files: usize,
    queries_in_earlier_files: usize,
}

impl Parser for CounterParser {
    fn read(&mut self, line: &Line) -> Option<&'static str> {
        let clock = &mut self.clock;
        if self.perfquery.read(line, &mut |target| clock.start_reading(Some(target), line)) {
            return Some("perfquery");
        }
        if self.ibqueryerrors.read(line, &mut || clock.start_reading(None, line)) {
            return Some("ibqueryerrors");
        }
        // A time alone does not make a file ours.
        if clock.read(line) {
            self.ibqueryerrors.close();
        }
        None
    }

    fn end_file(&mut self) {
        self.ibqueryerrors.close();
        self.perfquery.close();
        let (sweeps, queries) = (&mut self.ibqueryerrors.sweeps, &mut self.perfquery.queries);
        let of_sweeps = sweeps[self.sweeps_in_earlier_files..].iter_mut().map(|sweep| &mut sweep.origin);
        let of_queries = queries[self.queries_in_earlier_files..].iter_mut().map(|query| &mut query.origin);
        of_sweeps.chain(of_queries).for_each(|origin| origin.shares_file = self.clock.has_repeats);
        (self.sweeps_in_earlier_files, self.queries_in_earlier_files) = (sweeps.len(), queries.len());
        self.clock = Clock::default();
        self.ibqueryerrors.node = None;
    }

    fn refusal(&self) -> Option<String> {
        if self.ibqueryerrors.sweeps.len() > MAX_SWEEPS {
            Some(format!("more than {MAX_SWEEPS} runs of ibqueryerrors"))
        } else if self.ibqueryerrors.rows + self.perfquery.queries.len() > MAX_PORT_READINGS {
            Some(format!("more than {MAX_PORT_READINGS} readings of a port's counters"))
        } else {
            None
        }
    }
}

impl CounterParser {
    pub fn finish(self, topology: &Topology) -> Counters {
        let (mut sweeps, mut queries) = (self.ibqueryerrors.sweeps, self.perfquery.queries);
        // A file that is given twice is not two readings.
        let mut seen = HashSet::new();
        sweeps.retain(|sweep| {
            let rows = sweep.rows.iter().map(|(address, row)| (*address, Vec::from_iter(row.values())));
            seen.insert((sweep.origin.occasion(), sweep.summary.nodes, Vec::from_iter(rows)))
        });
        let mut seen = HashSet::new();
        queries
            .retain(|query| seen.insert((query.origin.occasion(), query.target, Vec::from_iter(query.row.values()))));

        let series = Series::all(&sweeps, topology);
        let ports = Ports::new(topology, &self.ibqueryerrors.descriptions);
        Counters {
            links: links::counted_links(&series, &queries, &ports),
            coverage: Coverage::of(&series, &queries, topology),
        }
    }
}
