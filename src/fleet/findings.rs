//! The nodes' own findings, folded by rule.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::input::{NodeFix, NodeReport};
use super::roster::{NodeId, Nodes, Roster, enlist, update};
use crate::engine::Severity;

#[derive(Serialize)]
pub struct Folded {
    pub rule: String,
    pub severity: Severity,
    pub nodes: Nodes,
    /// The commonest first. Advice that fits one node need not fit another, so each keeps its own.
    pub wordings: Vec<Wording>,
}

#[derive(Serialize)]
pub struct Wording {
    pub summary: String,
    pub fix: NodeFix,
    pub nodes: Nodes,
}

#[derive(Serialize)]
pub struct Waived {
    pub rule: String,
    pub nodes: Nodes,
}

#[derive(Default)]
struct Seen {
    nodes: Vec<NodeId>,
    by_wording: BTreeMap<(String, NodeFix), Vec<NodeId>>,
}

#[derive(Default)]
pub struct Tally {
    found: BTreeMap<(Severity, String), Seen>,
    waived: BTreeMap<String, Vec<NodeId>>,
}

impl Tally {
    pub fn add(&mut self, node: NodeId, report: &NodeReport) {
        for finding in &report.findings {
            let seen = self.found.entry((finding.severity, finding.rule.clone())).or_default();
            enlist(&mut seen.nodes, node);
            let wording = (finding.summary.clone(), finding.fix.clone());
            enlist(seen.by_wording.entry(wording).or_default(), node);
        }
        report.waived.iter().for_each(|waived| update(&mut self.waived, &waived.rule, |nodes| enlist(nodes, node)));
    }

    /// The worst first, then the most widespread.
    pub fn folded(&self, roster: &Roster) -> Vec<Folded> {
        let fold = |((severity, rule), seen): (&(Severity, String), &Seen)| {
            let mut wordings = Vec::from_iter(seen.by_wording.iter().map(|((summary, fix), nodes)| Wording {
                summary: summary.clone(),
                fix: fix.clone(),
                nodes: roster.nodes(nodes),
            }));
            wordings.sort_by_key(|wording| Reverse(wording.nodes.count));
            Folded { rule: rule.clone(), severity: *severity, nodes: roster.nodes(&seen.nodes), wordings }
        };
        let mut all = Vec::from_iter(self.found.iter().map(fold));
        all.sort_by_key(|finding| Reverse((finding.severity, finding.nodes.count)));
        all
    }

    pub fn waived(&self, roster: &Roster) -> Vec<Waived> {
        self.waived.iter().map(|(rule, nodes)| Waived { rule: rule.clone(), nodes: roster.nodes(nodes) }).collect()
    }
}
