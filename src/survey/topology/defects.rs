//! What is wrong with the topology itself.

use std::collections::BTreeSet;

use super::graph::{NodeId, PortId};
use crate::fact::{Fact, Gap};
use crate::survey::guid::Guid;
use crate::text::listed;

#[derive(Debug, Default)]
pub struct Defects {
    pub cut: Option<Cut>,
    pub silences: Vec<Silence>,
    pub duplicates: Vec<DuplicateGuid>,
    pub disagreement: Option<Disagreement>,
}

/// Output that shows only part of what the tool found.
#[derive(Debug)]
pub struct Cut {
    pub cause: CutCause,
    pub files: BTreeSet<String>,
    /// Those whose own record is missing or incomplete.
    pub nodes: Vec<NodeId>,
    pub record: Fact<()>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CutCause {
    LinesMissing,
    /// The tool's own port may be down.
    NoLink,
    /// Plain iblinkinfo tells peers apart only by their LIDs and descriptions.
    AmbiguousPeers,
}

#[derive(Debug)]
pub struct Silence {
    pub who: Silent,
    /// A tool reported a failed query. Without that, the peer may instead have another node's GUID.
    pub is_confirmed: bool,
    pub record: Fact<()>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Silent {
    PeerOf(PortId),
    /// It said who it is, but nothing of some of its ports.
    Node(NodeId),
    /// A directed route that could not be followed, as in `0,1,4`.
    Route(String),
}

#[derive(Debug)]
pub struct DuplicateGuid {
    pub guid: Guid,
    /// The ports that are known to lead to a node with this GUID.
    pub places: BTreeSet<PortId>,
    /// False if only a tool's error shows it, and that tool may have been started at this very port.
    pub is_certain: bool,
    pub record: Fact<()>,
}

/// Scans of different times.
#[derive(Debug)]
pub struct Disagreement {
    /// One difference, as a sentence that begins with what the graph holds.
    pub example: Fact<String>,
    /// The files with a scan that is not in the graph.
    pub left_out: BTreeSet<String>,
}

impl Cut {
    pub fn gap(&self) -> Gap {
        let problem = match self.cause {
            CutCause::LinesMissing => "is cut short or filtered",
            CutCause::NoLink => "shows no link",
            CutCause::AmbiguousPeers => "does not tell some nodes apart",
        };
        let files = Vec::from_iter(self.files.iter().take(3));
        Gap::undecided(format!("the topology in {} {problem}", listed(&files)))
    }
}

impl Defects {
    /// Why there may be more nodes or links.
    pub(super) fn gap(&self) -> Option<Gap> {
        let hidden = if !self.duplicates.is_empty() {
            Some("two nodes have one GUID, so the scan shows only one of them")
        } else {
            (!self.silences.is_empty()).then_some("a node did not answer the scan")
        };
        self.cut.as_ref().map(Cut::gap).or(hidden.map(Gap::undecided))
    }
}
