//! What is cabled to what, from ibnetdiscover, iblinkinfo and OpenSM's list of links.

mod graph;

pub use graph::{Link, LinkId, Neighbour, Node, NodeId, NodeKind, Port, PortId, PortState, Topology};

use super::line::{Line, Parser};

/// What is wrong with the topology itself.
#[derive(Debug, Default)]
pub struct Defects;

#[derive(Default)]
pub struct TopologyParser;

impl Parser for TopologyParser {
    fn read(&mut self, _line: &Line) -> Option<&'static str> {
        None
    }

    fn end_file(&mut self) {}
}

impl TopologyParser {
    pub fn finish(self) -> (Topology, Defects) {
        (Topology::new(Vec::new(), Vec::new(), None), Defects)
    }
}
