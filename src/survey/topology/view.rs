//! The nodes that one scan shows, and which of them it shows in full.

use std::collections::BTreeMap;

use litemap::LiteMap;

use super::descriptions::is_generic;
use super::graph::NodeKind;
use super::row::{End, Hardware, Identity, KeptLine, PortKey, Row};
use super::scan::{Form, Scan};
use crate::survey::guid::Guid;
use crate::survey::rate::Speed;

/// Of two that do not contradict each other, the greater tells more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Peer {
    /// There is one, but the line fits several nodes.
    Ambiguous,
    None,
    Silent,
    Port(PortKey),
}

#[derive(Clone, Copy)]
pub struct PortView<'a> {
    pub peer: Peer,
    /// The port's own if it has one, or else its peer's.
    pub row: &'a Row,
    pub has_own_row: bool,
    pub panel_number: Option<u16>,
    /// Its own rows that show these.
    pub state: Option<&'a Row>,
    pub rate: Option<&'a Row>,
    pub could_be: Option<&'a Row>,
}

#[derive(Clone)]
pub struct NodeView<'a> {
    pub kind: NodeKind,
    pub description: &'a str,
    pub hardware: Hardware,
    pub lid: Option<u16>,
    pub lmc: u8,
    pub ports: LiteMap<u8, PortView<'a>>,
    /// Its heading or first row, or without a record of its own, a line that names it.
    pub line: &'a KeptLine,
    pub has_record: bool,
    /// Its record is there from beginning to end.
    pub is_listed: bool,
    pub unanswered: Option<&'a Row>,
}

/// Two ports whose lines name the same peer.
#[derive(Clone, Copy)]
pub struct SharedPeer<'a> {
    pub guid: Guid,
    pub ports: [PortKey; 2],
    pub rows: [&'a Row; 2],
}

#[derive(Default)]
pub struct View<'a> {
    pub nodes: BTreeMap<Identity, NodeView<'a>>,
    pub shared_peers: Vec<SharedPeer<'a>>,
}

impl<'a> PortView<'a> {
    fn absorb(&mut self, other: &Self) {
        if other.has_own_row && (!self.has_own_row || other.peer > self.peer) {
            (self.row, self.has_own_row) = (other.row, true);
        }
        self.peer = self.peer.max(other.peer);
        self.panel_number = self.panel_number.or(other.panel_number);
        self.state = self.state.or(other.state);
        self.rate = self.rate.or(other.rate);
        self.could_be = self.could_be.or(other.could_be);
    }
}

impl<'a> NodeView<'a> {
    pub fn absorb(&mut self, other: &Self) {
        if self.description != other.description && is_generic(self.description) && !other.description.is_empty() {
            self.description = other.description;
        }
        if other.has_record && !self.has_record {
            (self.line, self.has_record) = (other.line, true);
        }
        self.hardware = self.hardware.or(other.hardware);
        self.lmc = self.lmc.max(other.lmc);
        self.is_listed |= other.is_listed;
        self.unanswered = self.unanswered.or(other.unanswered);
        other.ports.iter().for_each(|(&number, port)| self.add_port(number, port));
    }

    fn add_port(&mut self, number: u8, port: &PortView<'a>) {
        self.ports.entry(number).or_insert(*port).absorb(port);
    }

    fn last_number(&self) -> usize {
        self.ports.keys().next_back().map_or(0, |&number| number.into())
    }
}

impl<'a> View<'a> {
    pub fn of(scan: &'a Scan) -> Self {
        let mut view = Self::default();
        for (row, is_mutual) in in_order_of_links(&scan.rows) {
            match row.link() {
                Some(link) => view.add_link(row, link, is_mutual),
                None if row.far.is_some() => view.add(row, &row.near, Peer::Ambiguous),
                None if row.faces_silent_peer => view.add(row, &row.near, Peer::Silent),
                None => view.add(row, &row.near, Peer::None),
            }
        }
        view.find_listed(scan);
        view
    }

    pub fn is_whole(&self) -> bool {
        !self.nodes.is_empty() && self.nodes.values().all(|node| node.is_listed)
    }

    pub fn port(&self, (node, number): PortKey) -> Option<&PortView<'a>> {
        self.nodes.get(&node)?.ports.get(&number)
    }

    /// The port's peer and line, if it already has a link to another port than `wanted`.
    fn rival(&self, port: PortKey, wanted: PortKey) -> Option<(PortKey, &'a Row)> {
        let Peer::Port(peer) = self.port(port)?.peer else { return None };
        Some((peer, self.port(peer)?.row)).filter(|_| peer != wanted)
    }

    fn add_link(&mut self, row: &'a Row, [near, far]: [PortKey; 2], is_mutual: bool) {
        let Some(far_end) = &row.far else { return };
        // The second of two nodes with one GUID is left out, as the tools do.
        if self.rival(near, far).is_some() {
            return;
        }
        let Some((rival, rival_row)) = self.rival(far, near) else {
            self.add(row, &row.near, Peer::Port(far));
            return self.add(row, far_end, Peer::Port(near));
        };
        // A switch that knows only one peer there was scanned twice, and the planes of an XDR port share its GUID.
        let is_duplicate = (is_mutual || !far_end.is_switch())
            && row.rate.is_none_or(|rate| rate.speed != Speed::Xdr)
            && !row.lacks_heading
            && !rival_row.lacks_heading;
        match far.0.guid().filter(|_| is_duplicate) {
            Some(guid) => {
                self.shared_peers.push(SharedPeer { guid, ports: [rival, near], rows: [rival_row, row] });
                self.add(row, &row.near, Peer::Silent);
            }
            None => self.add(row, &row.near, Peer::Ambiguous),
        }
    }

    fn add(&mut self, row: &'a Row, end: &'a End, peer: Peer) {
        let (Some(identity), Some(kind)) = (end.identity, end.kind) else { return };
        let own = std::ptr::eq(end, &row.near).then_some(row);
        let node = self.nodes.entry(identity).or_insert_with(|| NodeView {
            kind,
            description: &end.description,
            hardware: Hardware::default(),
            lid: end.lid,
            lmc: 0,
            ports: LiteMap::with_capacity(1),
            line: &row.line,
            has_record: false,
            is_listed: false,
            unanswered: None,
        });
        if own.is_none() {
            // ibnetdiscover applies --node-name-map to an adapter only where it is the peer.
            node.description = &end.description;
        } else if !node.has_record {
            (node.line, node.has_record) = (row.heading.as_deref().unwrap_or(&row.line), true);
        }
        node.hardware = node.hardware.or(end.hardware);
        (node.lid, node.lmc) = (node.lid.or(end.lid), node.lmc.max(end.lmc));
        node.unanswered = node.unanswered.or(own.filter(|row| row.is_unanswered));
        let port = PortView {
            peer,
            row,
            has_own_row: own.is_some(),
            panel_number: end.panel_number,
            state: own.filter(|row| row.state.is_some()),
            rate: own.filter(|row| row.rate.is_some()),
            could_be: own.filter(|row| row.could_be.is_some()),
        };
        node.add_port(end.number, &port);
    }

    /// No form has a footer. But every link is shown from both ends, and some forms show every port of a switch.
    fn find_listed(&mut self, scan: &Scan) {
        let lists_all = scan.form.lists_unlinked_ports();
        for node in self.nodes.values_mut() {
            let skips_ports = lists_all && node.kind == NodeKind::Switch && node.ports.len() != node.last_number();
            node.is_listed = !skips_ports
                && node
                    .ports
                    .values()
                    .all(|port| port.has_own_row && !port.row.lacks_heading && port.peer != Peer::Ambiguous)
                && node.ports.values().any(|port| port.peer != Peer::None);
        }
        let [first, last] = [scan.rows.first(), scan.rows.last()].map(|row| row?.near.identity);
        let has_origin = scan.origin.is_none_or(|guid| self.nodes.contains_key(&Identity::Guid(guid)));
        // The records at the file's ends may have lost lines that no other line refers to.
        let doubtful = match scan.form {
            Form::Ibnetdiscover | Form::SubnetList if has_origin && self.is_whole() => [None, None],
            Form::Ibnetdiscover | Form::SubnetList => [first.filter(|_| !scan.has_header), last],
            // It prints a switch's highest port first.
            Form::PortList => [first.filter(|node| self.may_have_more_ports(*node)), None],
            Form::Iblinkinfo | Form::IblinkinfoLines => [None, last.filter(|node| self.may_have_more_ports(*node))],
        };
        for identity in doubtful.iter().flatten().chain(&scan.damaged) {
            self.nodes.entry(*identity).and_modify(|node| node.is_listed = false);
        }
        self.nodes.values_mut().for_each(|node| node.is_listed &= node.unanswered.is_none());
    }

    /// A whole scan begins and ends with an adapter, as a rule. A switch there counts only if no other line misses
    /// its counterpart, and another switch has as many ports.
    fn may_have_more_ports(&self, identity: Identity) -> bool {
        let Some(node) = self.nodes.get(&identity).filter(|node| node.kind == NodeKind::Switch) else { return false };
        let alike = |other: &&NodeView| other.kind == NodeKind::Switch && other.last_number() == node.last_number();
        !self.is_whole() || self.nodes.values().filter(alike).count() < 2
    }
}

/// Each row, and whether another shows its link from the far end. Where two links share a port, every form must keep
/// the same one, so the rows without a link come first, then the mutual ones, each kind in the order of their ports.
fn in_order_of_links(rows: &[Row]) -> Vec<(&Row, bool)> {
    let ends = |row: &Row| row.link().map(|[near, far]| (near.min(far), near.max(far)));
    let mut sorted = Vec::from_iter(rows);
    sorted.sort_by_cached_key(|row| ends(row));
    let (mut ordered, mut one_sided) = (Vec::with_capacity(rows.len()), Vec::new());
    for of_link in sorted.chunk_by(|one, other| ends(one) == ends(other)) {
        let reversed = of_link[0].link().map(|[near, far]| [far, near]);
        let is_mutual = of_link.iter().any(|row| row.link() == reversed);
        let list = if is_mutual { &mut ordered } else { &mut one_sided };
        list.extend(of_link.iter().map(|&row| (row, is_mutual)));
    }
    ordered.extend(one_sided);
    ordered
}
