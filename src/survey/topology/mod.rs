//! What is cabled to what, from ibnetdiscover, iblinkinfo and OpenSM's list of links.
//!
//! Each run of a tool becomes a `Scan` of rows, and each scan a `View` of nodes. Views that agree are merged, and the
//! graph is built from the result.

mod build;
mod cursor;
mod defects;
mod descriptions;
mod duplicates;
mod graph;
mod iblinkinfo;
mod ibnetdiscover;
mod identify;
mod link_info;
mod merge;
mod parser;
mod port_list;
mod row;
mod scan;
mod scan_errors;
mod silence;
mod subnet_list;
#[cfg(test)]
mod tests;
mod view;

pub use defects::{CutCause, Defects, Silence, Silent};
pub use descriptions::short_name;
pub use graph::{Link, LinkId, Neighbour, Node, NodeId, NodeKind, Port, PortId, PortState, Topology};
pub use link_info::{Far, LinkInfo};
pub use parser::TopologyParser;
