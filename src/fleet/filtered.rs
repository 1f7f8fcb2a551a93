//! The nodes whose reports leave something out.

use std::collections::BTreeMap;

use serde::Serialize;

use super::input::NodeReport;
use super::roster::{NodeId, Nodes, Roster, add_once};
use crate::engine::Severity;
use crate::report::Filter;
use crate::stored_report::status::worst_missing;

#[derive(Serialize)]
pub struct Filtered {
    pub nodes: Nodes,
    /// As in `2 warnings left out`.
    pub description: String,
    /// The worst severity of the findings that are left out.
    pub worst: Option<Severity>,
}

#[derive(Default)]
pub struct Tally(BTreeMap<(Option<Severity>, String), Vec<NodeId>>);

impl Tally {
    pub fn add(&mut self, node: NodeId, report: &NodeReport) {
        let status = worst_missing(&report.status, report.findings.iter().map(|finding| finding.severity));
        let key = match (&report.filter, status) {
            (Some(filter), _) => {
                (filter.left_out.iter().map(|left| left.severity).max().max(status), filter.description())
            }
            (None, Some(status)) => (Some(status), Filter::unmarked(status)),
            (None, None) => return,
        };
        add_once(self.0.entry(key).or_default(), node);
    }

    /// The worst first.
    pub fn folded(&self, roster: &Roster) -> Vec<Filtered> {
        let all = self.0.iter().rev();
        all.map(|((worst, description), nodes)| Filtered {
            nodes: roster.nodes(nodes),
            description: description.clone(),
            worst: *worst,
        })
        .collect()
    }
}
