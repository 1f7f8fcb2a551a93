//! Joins the scans that agree. One that contradicts another is left out, so that the graph is of one moment.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::defects::Disagreement;
use super::descriptions::short_name;
use super::graph::NodeKind;
use super::row::{Identity, KeptLine};
use super::scan::{Form, Scan};
use super::view::{NodeView, Peer, PortView, View};
use crate::fact::Fact;
use crate::survey::guid::Guid;
use crate::survey::rate::{LinkRate, Speed};

#[derive(Default)]
pub struct Merged<'a> {
    pub view: View<'a>,
    /// The scans that are in the view, each with the port from which it ran, where that is known.
    pub scans: Vec<(&'a Scan, Option<Guid>)>,
    pub disagreement: Option<Disagreement>,
}

struct Candidate<'a> {
    scan: &'a Scan,
    view: View<'a>,
    is_whole: bool,
}

/// `scans` are in the order in which findings prefer to cite them.
pub fn merge(scans: &[Scan]) -> Merged<'_> {
    let mut candidates = Vec::from_iter(scans.iter().map(|scan| {
        let view = View::of(scan);
        Candidate { scan, is_whole: view.is_whole(), view }
    }));
    candidates.sort_by_key(|candidate| !candidate.is_whole);
    let merged = merge_in_order(&candidates);
    if merged.disagreement.is_none() {
        return merged;
    }
    // The newest wins. OpenSM's list comes last, since it is as old as the last sweep whenever it was copied.
    candidates.sort_by_key(|Candidate { scan, is_whole, .. }| {
        let time = scan.printed_at.or(scan.first_line.file.modified);
        (!is_whole, scan.form == Form::SubnetList, Reverse(time))
    });
    merge_in_order(&candidates)
}

fn merge_in_order<'a>(candidates: &[Candidate<'a>]) -> Merged<'a> {
    let mut merged = Merged::default();
    for Candidate { scan, view, is_whole } in candidates {
        if let Some(example) = first_difference(&merged.view, view) {
            let disagreement = merged.disagreement.get_or_insert(Disagreement { example, left_out: BTreeSet::new() });
            disagreement.left_out.insert(scan.first_line.file.name.clone());
            continue;
        }
        for (identity, node) in &view.nodes {
            merged.view.nodes.entry(*identity).and_modify(|known| known.absorb(node)).or_insert_with(|| node.clone());
        }
        merged.view.shared_peers.extend(&view.shared_peers);
        // The forms without a header print the nodes from the last found to the first.
        let last = scan.rows.last().filter(|_| *is_whole && scan.form.lists_unlinked_ports());
        merged.scans.push((scan, scan.origin.or_else(|| last?.near.identity?.guid())));
    }
    merged
}

/// What one of two scans says, as the end of a sentence, and where.
type Claim<'a> = (String, &'a KeptLine);

/// A switch's port makes the best example.
fn first_difference(kept: &View, other: &View) -> Option<Fact<String>> {
    let mut shared =
        Vec::from_iter(other.nodes.iter().filter_map(|(identity, node)| Some([kept.nodes.get(identity)?, node])));
    shared.sort_by_key(|[node, _]| node.kind);
    for &nodes in &shared {
        for &number in nodes.iter().flat_map(|node| node.ports.keys()) {
            if let Some(claims) = port_difference([kept, other], nodes, number) {
                return Some(sentence(&format!("{} port {number}", short_name(nodes[0].description)), claims));
            }
        }
    }
    let nodes = shared.iter().find(|[one, other]| one.lid != other.lid)?;
    let claims = nodes.map(|node| (node.lid.map_or("has no LID".into(), |lid| format!("has LID {lid}")), node.line));
    Some(sentence(&short_name(nodes[0].description), claims))
}

fn port_difference<'a>(views: [&View; 2], nodes: [&NodeView<'a>; 2], number: u8) -> Option<[Claim<'a>; 2]> {
    let ports = nodes.map(|node| node.ports.get(&number));
    let peer = |side: usize| match ports[side] {
        Some(port) => Some((port.peer, &port.row.line)),
        None => {
            (nodes[side].is_listed && nodes[side].kind == NodeKind::Switch).then_some((Peer::None, nodes[side].line))
        }
    };
    let peers = [peer(0)?, peer(1)?];
    if contradict(peers[0].0, peers[1].0) {
        return Some([0, 1].map(|side| (leads_to(views[side], peers[side].0), peers[side].1)));
    }
    let ports: [&PortView; 2] = [ports[0]?, ports[1]?];
    if let [Some(one), Some(other)] = ports.map(|port| port.rate.and_then(|row| row.rate.zip(Some(&row.line))))
        && signalled(one.0) != signalled(other.0)
    {
        return Some([one, other].map(|(rate, line)| (format!("runs at {rate}"), line)));
    }
    let [one, other] = ports.map(|port| port.state.and_then(|row| row.state.zip(Some(&row.line))));
    let states = [one?, other?];
    (states[0].0 != states[1].0).then(|| states.map(|(state, line)| (format!("has the state {state:?}"), line)))
}

/// Most forms show a port with a silent peer as one without a link.
fn contradict(one: Peer, other: Peer) -> bool {
    one != other && one.min(other) != Peer::Ambiguous && matches!(one.max(other), Peer::Port(_))
}

/// FDR10 is in a vendor's attribute, and shows as QDR to a tool that does not ask for it.
fn signalled(rate: LinkRate) -> LinkRate {
    if rate.speed == Speed::Fdr10 { LinkRate { speed: Speed::Qdr, ..rate } } else { rate }
}

fn leads_to(view: &View, peer: Peer) -> String {
    let name = |identity: Identity| short_name(view.nodes.get(&identity).map_or("", |node| node.description));
    match peer {
        Peer::Port((node @ Identity::Guid(guid), number)) => format!("leads to {} ({guid}) port {number}", name(node)),
        Peer::Port((node, number)) => format!("leads to {} port {number}", name(node)),
        Peer::Silent | Peer::Ambiguous => "faces a node that does not answer".into(),
        Peer::None => "has no link".into(),
    }
}

fn sentence(subject: &str, [(kept, kept_line), (other, other_line)]: [Claim; 2]) -> Fact<String> {
    let is_one_file = kept_line.file.name == other_line.file.name;
    let place = |line: &KeptLine| if is_one_file { line.evidence().place() } else { line.file.name.clone() };
    Fact::known(format!("{subject} {kept} in {}, but {other} in {}", place(kept_line), place(other_line)))
        .citing([kept_line.evidence(), other_line.evidence()])
}
