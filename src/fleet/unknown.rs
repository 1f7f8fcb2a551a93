//! What could not be told, on which nodes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::roster::{NodeId, Nodes, Roster, add_once};

#[derive(Serialize)]
pub struct Unknown {
    pub nodes: Nodes,
    /// The rules that could not tell, in the nodes' own checks or across the fleet.
    pub rules: Vec<String>,
    /// The settings that the nodes could not read, and were not compared on.
    pub settings: Vec<String>,
}

#[derive(Default)]
pub struct Tally {
    rules: BTreeMap<String, Vec<NodeId>>,
    settings: BTreeMap<String, Vec<NodeId>>,
}

impl Tally {
    pub fn add_rule(&mut self, node: NodeId, rule: &str) {
        add_once(self.rules.entry(rule.to_owned()).or_default(), node);
    }

    pub fn add_setting(&mut self, node: NodeId, setting: &str) {
        add_once(self.settings.entry(setting.to_owned()).or_default(), node);
    }

    /// One entry for each set of nodes, the largest first.
    pub fn folded(&self, roster: &Roster) -> Vec<Unknown> {
        let mut by_nodes: BTreeMap<&[NodeId], Unknown> = BTreeMap::new();
        let empty = |nodes| Unknown { nodes: roster.nodes(nodes), rules: Vec::new(), settings: Vec::new() };
        for (rule, nodes) in &self.rules {
            by_nodes.entry(nodes).or_insert_with(|| empty(nodes)).rules.push(rule.clone());
        }
        for (setting, nodes) in &self.settings {
            by_nodes.entry(nodes).or_insert_with(|| empty(nodes)).settings.push(setting.clone());
        }
        let mut all = Vec::from_iter(by_nodes.into_values());
        all.sort_by_cached_key(|unknown| (Reverse(unknown.nodes.count), unknown.nodes.set.clone()));
        all
    }
}
