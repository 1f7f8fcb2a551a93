//! The subnet managers and their groups, from sminfo, saquery and OpenSM's log.

use super::line::{Line, Parser};
use super::topology::Topology;

#[derive(Debug, Default)]
pub struct Managers;

#[derive(Default)]
pub struct ManagerParser;

impl Parser for ManagerParser {
    fn read(&mut self, _line: &Line) -> Option<&'static str> {
        None
    }

    fn end_file(&mut self) {}
}

impl ManagerParser {
    pub fn finish(self, _topology: &Topology) -> Managers {
        Managers
    }
}
