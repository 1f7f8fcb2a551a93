//! What could not be told, on which nodes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::roster::{NodeId, Nodes, Roster, enlist, update};

#[derive(Serialize)]
pub struct Unknown {
    pub nodes: Nodes,
    /// Those that could not tell, in the nodes' own checks or across the fleet.
    pub rules: Vec<String>,
    /// Those that the nodes could not read, and were not compared on.
    pub settings: Vec<String>,
}

#[derive(Default)]
pub struct Tally {
    rules: BTreeMap<String, Vec<NodeId>>,
    settings: BTreeMap<String, Vec<NodeId>>,
}

impl Tally {
    pub fn add_rule(&mut self, node: NodeId, rule: &str) {
        update(&mut self.rules, rule, |nodes| enlist(nodes, node));
    }

    pub fn add_setting(&mut self, node: NodeId, setting: &str) {
        update(&mut self.settings, setting, |nodes| enlist(nodes, node));
    }

    /// One entry for each set of nodes, the largest first.
    pub fn folded(&self, roster: &Roster) -> Vec<Unknown> {
        let mut by_nodes: BTreeMap<&[NodeId], (Vec<String>, Vec<String>)> = BTreeMap::new();
        self.rules.iter().for_each(|(rule, nodes)| by_nodes.entry(nodes).or_default().0.push(rule.clone()));
        self.settings.iter().for_each(|(name, nodes)| by_nodes.entry(nodes).or_default().1.push(name.clone()));
        let mut all = Vec::from_iter(by_nodes.into_iter().map(|(nodes, (rules, settings))| Unknown {
            nodes: roster.nodes(nodes),
            rules,
            settings,
        }));
        all.sort_by_cached_key(|unknown| (Reverse(unknown.nodes.count), unknown.nodes.set.clone()));
        all
    }
}
