//! What the picture shows: hosts folded into their switches, and parallel cables into one line.

use std::collections::{BTreeMap, BTreeSet};

use super::folding::{self, Members};
use super::marks::{Mark, Marks};
use crate::fabric::report::FabricReport;
use crate::survey::LinkRate;
use crate::survey::topology::{NodeId, NodeKind, PortId};
use crate::text::{counted, listed, nodeset, printable};

pub struct Diagram {
    /// It is neither a piece of an incomplete scan, nor several subnets.
    pub is_subnet: bool,
    pub is_tree: bool,
    /// Ordered by level and group.
    pub boxes: Vec<SwitchBox>,
    pub lines: Vec<Line>,
}

/// A switch with its hosts, or several like switches.
#[derive(Default)]
pub struct SwitchBox {
    /// No other box of any diagram has it.
    pub id: usize,
    pub level: u8,
    pub group: usize,
    pub name: String,
    pub switch_count: usize,
    pub host_count: usize,
    /// Adapters whose description names no host, and routers.
    pub unnamed_count: usize,
    /// A node set, without the servers.
    pub hosts: String,
    pub servers: String,
    /// For each finding, the places that it is about.
    pub findings: BTreeMap<Mark, Vec<String>>,
    pub is_on_path: bool,
    pub path_ends: BTreeSet<String>,
}

/// All links between two boxes.
#[derive(Default)]
pub struct Line {
    /// Indexes into the boxes, the lower first.
    pub ends: [usize; 2],
    pub links: usize,
    pub rates: BTreeSet<LinkRate>,
    pub missing: usize,
    pub findings: BTreeSet<Mark>,
    pub there: bool,
    pub back: bool,
}

impl Line {
    pub fn is_on_path(&self) -> bool {
        self.there || self.back
    }

    pub fn stands_out(&self) -> bool {
        self.is_on_path() || !self.findings.is_empty()
    }

    /// As in `3 links at 4X EDR and 4X HDR`.
    pub fn description(&self) -> String {
        let rates = Vec::from_iter(self.rates.iter().map(LinkRate::to_string));
        format!("{}{}{}", counted(self.links, "link"), if rates.is_empty() { "" } else { " at " }, listed(&rates))
    }
}

pub fn diagrams(report: &FabricReport) -> Vec<Diagram> {
    let marks = Marks::of(report);
    let diagram = |switches: Vec<NodeId>| {
        let members = folding::boxes(report, &switches, &marks);
        let subnet = |&node: &NodeId| report.topology.port(PortId { node, number: 0 }).map(|port| port.subnet);
        Diagram {
            is_subnet: report.topology.gap.is_none() && BTreeSet::from_iter(switches.iter().map(subnet)).len() == 1,
            is_tree: switches.iter().any(|&switch| report.shape.is_in_tree(switch)),
            boxes: members.iter().map(|members| switch_box(report, members, &marks)).collect(),
            lines: lines(report, &members, &marks),
        }
    };
    folding::drawings(report).into_iter().map(diagram).collect()
}

fn switch_box(report: &FabricReport, members: &Members, marks: &Marks) -> SwitchBox {
    let (topology, switches) = (&report.topology, &members.switches);
    let (mut hosts, mut server_hosts, mut unnamed) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for peer in switches.iter().flat_map(|&switch| topology.neighbours(switch)).map(|neighbour| neighbour.peer.node) {
        match (topology[peer].kind, &topology[peer].host) {
            (NodeKind::Switch | NodeKind::AggregationNode, _) => continue,
            (_, Some(host)) if report.servers.contains(&peer) => server_hosts.insert(host),
            (_, Some(host)) => hosts.insert(host),
            (_, None) => unnamed.insert(peer),
        };
    }
    let mut shown = SwitchBox {
        id: switches[0].0,
        level: members.level,
        group: members.group,
        name: printable(&nodeset::fold(switches.iter().map(|&switch| &topology[switch].name))).into(),
        switch_count: switches.len(),
        host_count: hosts.len() + server_hosts.len(),
        unnamed_count: unnamed.len(),
        hosts: printable(&nodeset::fold(hosts)).into(),
        servers: printable(&nodeset::fold(server_hosts)).into(),
        ..SwitchBox::default()
    };
    for (switch, marked) in switches.iter().filter_map(|switch| Some((*switch, marks.switches.get(switch)?))) {
        for (mark, places) in &marked.findings {
            // Among several switches, a port's number alone says nothing.
            let places = if switches.len() == 1 { places } else { std::slice::from_ref(&topology[switch].name) };
            shown.findings.entry(*mark).or_default().extend(places.iter().map(|place| printable(place).into()));
        }
        shown.is_on_path |= marked.is_on_path;
        shown.path_ends.extend(marked.path_ends.iter().map(|host| printable(host).into()));
    }
    shown
}

fn lines(report: &FabricReport, boxes: &[Members], marks: &Marks) -> Vec<Line> {
    let box_of: BTreeMap<NodeId, usize> =
        boxes.iter().enumerate().flat_map(|(at, members)| members.switches.iter().map(move |&it| (it, at))).collect();
    let between = |[one, other]: [NodeId; 2]| {
        let (one, other) = (*box_of.get(&one)?, *box_of.get(&other)?);
        (one != other).then_some([one.min(other), one.max(other)])
    };
    let mut lines: BTreeMap<[usize; 2], Line> = BTreeMap::new();
    for link in &report.topology.links {
        let Some(ends) = between(link.ends.map(|end| end.node)) else { continue };
        let line = lines.entry(ends).or_default();
        line.links += 1;
        line.rates.extend(link.rate.get());
    }
    for (&switches, marked) in &marks.lines {
        let Some(ends) = between(switches) else { continue };
        let line = lines.entry(ends).or_default();
        line.findings.extend(&marked.findings);
        line.missing += marked.missing;
        line.there |= marked.there;
        line.back |= marked.back;
    }
    lines.into_iter().map(|(ends, line)| Line { ends, ..line }).collect()
}
