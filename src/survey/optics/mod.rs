//! Bit error rates and the modules' readings, from mlxlink and ethtool.

use super::line::{Line, Parser};
use super::topology::Topology;

#[derive(Debug, Default)]
pub struct Optics;

#[derive(Default)]
pub struct OpticsParser;

impl Parser for OpticsParser {
    fn read(&mut self, _line: &Line) -> Option<&'static str> {
        None
    }

    fn end_file(&mut self) {}
}

impl OpticsParser {
    pub fn finish(self, _topology: &Topology) -> Optics {
        Optics
    }
}
