//! What each port supports and is allowed, from smpquery portinfo.

use super::line::{Line, Parser};
use super::topology::Topology;

#[derive(Debug, Default)]
pub struct Abilities;

#[derive(Default)]
pub struct AbilityParser;

impl Parser for AbilityParser {
    fn read(&mut self, _line: &Line) -> Option<&'static str> {
        None
    }

    fn end_file(&mut self) {}
}

impl AbilityParser {
    pub fn finish(self, _topology: &Topology) -> Abilities {
        Abilities
    }
}
