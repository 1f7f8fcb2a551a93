//! The ports' error counters, from ibqueryerrors and perfquery.

use super::line::{Line, Parser};
use super::topology::Topology;

#[derive(Debug, Default)]
pub struct Counters;

#[derive(Default)]
pub struct CounterParser;

impl Parser for CounterParser {
    fn read(&mut self, _line: &Line) -> Option<&'static str> {
        None
    }

    fn end_file(&mut self) {}
}

impl CounterParser {
    pub fn finish(self, _topology: &Topology) -> Counters {
        Counters
    }
}
