//! Finds the switches and links that the findings and the traced path are about.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use crate::engine::Severity;
use crate::fabric::cabling::CableGap;
use crate::fabric::places::{Place, Places};
use crate::fabric::report::FabricReport;
use crate::survey::topology::{NodeId, PortId, Topology};
use crate::text::counted;

/// Stands for a finding. The worst comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    /// The finding's place in the report, from 1.
    pub number: usize,
    pub severity: Severity,
}

impl Mark {
    /// Tells the severity without colour.
    pub fn sign(self) -> char {
        match self.severity {
            Severity::Critical => '■',
            Severity::Warning => '▲',
            Severity::Info => '●',
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.sign(), self.number)
    }
}

/// What sets the cables between two switches apart.
#[derive(Default)]
pub struct LineMarks {
    pub findings: Vec<Mark>,
    pub missing: usize,
    /// The traced path takes it from the first host to the second.
    pub there: bool,
    pub back: bool,
}

#[derive(Default)]
pub struct SwitchMarks {
    /// For each finding, the places on this switch, as in `port 3 cn0007`.
    pub findings: BTreeMap<Mark, Vec<String>>,
    pub is_on_path: bool,
    /// The hosts at which the traced path starts or ends.
    pub path_ends: Vec<String>,
}

#[derive(Default)]
pub struct Marks {
    pub switches: BTreeMap<NodeId, SwitchMarks>,
    /// The lesser id comes first.
    pub lines: BTreeMap<[NodeId; 2], LineMarks>,
}

impl Marks {
    pub fn of(report: &FabricReport) -> Self {
        let topology = &report.topology;
        let places = Places::of(topology);
        let mut gaps: HashMap<&String, Vec<&CableGap>> = HashMap::new();
        report.facts.cabling.cable_gap.items.iter().for_each(|gap| gaps.entry(&gap.name).or_default().push(gap));
        let mut marks = Self::default();
        for (index, finding) in report.outcomes.findings.iter().enumerate() {
            let mark = Mark { number: index + 1, severity: finding.severity };
            // No subject can name the lines that lack links.
            let is_on_gaps = report.rules_on_gaps.contains(&finding.rule);
            for subject in &finding.subjects {
                match (gaps.get(subject).filter(|_| is_on_gaps), places.find(subject)) {
                    (Some(gaps), _) => gaps.iter().for_each(|gap| marks.add_gap(&places, gap, mark)),
                    (None, Place::Port(port)) => marks.add_port(topology, port, mark),
                    (None, Place::Nodes(nodes)) => nodes.iter().for_each(|&node| marks.add_node(topology, node, mark)),
                }
            }
        }
        marks.add_path(report, &places);
        marks
    }

    fn line(&mut self, mut ends: [NodeId; 2]) -> &mut LineMarks {
        ends.sort();
        self.lines.entry(ends).or_default()
    }

    fn note(&mut self, switch: NodeId, mark: Mark, place: String) {
        self.switches.entry(switch).or_default().findings.entry(mark).or_default().push(place);
    }

    fn add_gap(&mut self, places: &Places, gap: &CableGap, mark: Mark) {
        if let Some(switch) = places.node(&gap.name) {
            self.note(switch, mark, format!("lacks {}", counted(gap.usual - gap.present, "link")));
        }
        for pair in &gap.pair {
            let (Some(lower), Some(upper)) = (places.node(&pair.lower), places.node(&pair.upper)) else { continue };
            let line = self.line([lower, upper]);
            line.findings.push(mark);
            line.missing = pair.usual.saturating_sub(pair.present);
        }
    }

    fn add_node(&mut self, topology: &Topology, node: NodeId, mark: Mark) {
        if topology.is_switch(node) {
            return self.note(node, mark, "this switch".into());
        }
        // Its ports may well be sound, so only the host is named.
        for peer in topology.neighbours(node).map(|neighbour| neighbour.peer.node) {
            if topology.is_switch(peer) {
                self.note(peer, mark, host_name(topology, node).into());
            }
        }
    }

    fn add_port(&mut self, topology: &Topology, port: PortId, mark: Mark) {
        let (own, peer) = match topology.peer(port) {
            Some(peer) if !topology.is_switch(port.node) => (peer, Some(port)),
            peer => (port, peer),
        };
        if !topology.is_switch(own.node) {
            return;
        }
        let mut place = format!("port {}", own.number);
        match peer {
            Some(peer) if topology.is_switch(peer.node) => self.line([own.node, peer.node]).findings.push(mark),
            Some(peer) => place += &format!(" {}", host_name(topology, peer.node)),
            None => {}
        }
        self.note(own.node, mark, place);
    }

    fn add_path(&mut self, report: &FabricReport, places: &Places) {
        let topology = &report.topology;
        // The two directions alternate.
        for (index, direction) in report.facts.routing.path.items.iter().enumerate() {
            for hop in &direction.hop {
                let (Some(from), Some(to)) = (places.node(&hop.from.node), places.node(&hop.to.node)) else { continue };
                for (end, other) in [(from, to), (to, from)] {
                    if topology.is_switch(end) {
                        let switch = self.switches.entry(end).or_default();
                        switch.is_on_path = true;
                        switch
                            .path_ends
                            .extend((!topology.is_switch(other)).then(|| host_name(topology, other).into()));
                    }
                }
                if topology.is_switch(from) && topology.is_switch(to) {
                    let line = self.line([from, to]);
                    *(if index % 2 == 0 { &mut line.there } else { &mut line.back }) = true;
                }
            }
        }
    }
}

fn host_name(topology: &Topology, adapter: NodeId) -> &str {
    topology[adapter].host.as_ref().unwrap_or(&topology[adapter].name)
}
