//! The switches' forwarding tables, and the paths that they give.

use super::line::{Line, Parser};
use super::topology::Topology;

#[derive(Debug, Default)]
pub struct Routes;

#[derive(Default)]
pub struct RouteParser;

impl Parser for RouteParser {
    fn read(&mut self, _line: &Line) -> Option<&'static str> {
        None
    }

    fn end_file(&mut self) {}
}

impl RouteParser {
    pub fn finish(self, _topology: &Topology) -> Routes {
        Routes
    }
}
