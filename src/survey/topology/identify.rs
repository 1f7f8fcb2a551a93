//! Works out which node a line means where it shows no GUID, and what kind of node where it shows no kind.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use super::descriptions::{is_generic, suggests_switch};
use super::graph::NodeKind;
use super::row::{End, Identity, PortKey, Row};
use super::scan::{Form, Scan};
use crate::survey::rate::Speed;

/// An XDR adapter's port has up to this many planes, each with a number of its own.
const MAX_PLANES: u8 = 4;

pub fn identify(scans: &mut [Scan]) {
    identify_by_node_guid(scans);
    for scan in scans.iter_mut().filter(|scan| scan.form == Form::Iblinkinfo) {
        describe_rows_without_heading(&mut scan.rows);
        pair_rows(&mut scan.rows);
    }
    if ends(scans).any(|end| end.identity.is_none()) {
        identify_by_address(scans);
    }
    if ends(scans).any(|end| end.kind.is_none()) {
        find_kinds(scans);
    }
}

fn rows(scans: &[Scan]) -> impl Iterator<Item = &Row> {
    scans.iter().flat_map(|scan| &scan.rows)
}

fn ends(scans: &[Scan]) -> impl Iterator<Item = &End> {
    rows(scans).flat_map(Row::ends)
}

fn ends_mut(scans: &mut [Scan]) -> impl Iterator<Item = &mut End> {
    scans.iter_mut().flat_map(|scan| &mut scan.rows).flat_map(Row::ends_mut)
}

/// ibnetdiscover names a far switch by its node's GUID, which on a few models is not its port's.
fn identify_by_node_guid(scans: &mut [Scan]) {
    let switches = ends(scans).filter(|end| end.is_switch());
    let known: HashMap<_, _> = switches.filter_map(|end| end.hardware.guid.zip(end.identity)).collect();
    for end in ends_mut(scans).filter(|end| end.identity.is_none()) {
        end.identity = end.hardware.guid.map(|guid| known.get(&guid).copied().unwrap_or(Identity::Guid(guid)));
    }
}

/// A key that was given two values has `None`.
fn unambiguous<K: Eq + Hash, V: PartialEq>(pairs: impl Iterator<Item = (K, V)>) -> HashMap<K, Option<V>> {
    let mut values: HashMap<K, Option<V>> = HashMap::new();
    for (key, value) in pairs {
        if let Some(known) = values.get_mut(&key) {
            known.take_if(|known| *known != value);
        } else {
            values.insert(key, Some(value));
        }
    }
    values
}

/// grep drops the headings, but the line of the link's other end describes the node too.
fn describe_rows_without_heading(rows: &mut [Row]) {
    let far_ends = rows.iter().filter_map(|row| row.far.as_ref());
    let descriptions = unambiguous(far_ends.filter_map(|far| Some((far.lid?, far.description.clone()))));
    for row in rows.iter_mut().filter(|row| row.lacks_heading) {
        let description = row.near.lid.and_then(|lid| descriptions.get(&lid)?.clone());
        row.near.description = description.unwrap_or_default();
    }
}

/// Finds the line that shows the same link from its other end. That needs no LIDs if the switches have names.
fn pair_rows(rows: &mut [Row]) {
    let address = |end: &End| (end.lid, end.number, end.description.clone());
    let owners = unambiguous(
        rows.iter().filter_map(|row| Some(([address(&row.near), address(row.far.as_ref()?)], row.near.identity))),
    );
    for Row { near, far, .. } in rows {
        let Some(far) = far else { continue };
        let (link, reverse) = ([address(near), address(far)], [address(far), address(near)]);
        if link != reverse && owners.get(&link).is_some_and(Option::is_some) {
            far.identity = owners.get(&reverse).copied().flatten().flatten();
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Address {
    lid: Option<u16>,
    description: Arc<str>,
    /// Another subnet may have the same LID with the same generic description, so that holds only within a scan.
    scan: Option<usize>,
}

impl Address {
    fn of(end: &End, scan: usize) -> Option<Self> {
        let scan = is_generic(&end.description).then_some(scan);
        (end.lid.is_some() || scan.is_none()).then(|| Self { lid: end.lid, description: end.description.clone(), scan })
    }
}

/// For a node whose own lines are missing from the scan.
fn identify_by_address(scans: &mut [Scan]) {
    let placed_ends = scans.iter().enumerate().flat_map(|(at, scan)| {
        scan.rows.iter().flat_map(Row::ends).filter_map(move |end| Address::of(end, at).zip(end.identity))
    });
    let mut owners = unambiguous(placed_ends);
    let mut peers: HashMap<PortKey, End> = HashMap::new();
    rows(scans).for_each(|row| note_peers(&mut peers, row));
    for (at, scan) in scans.iter_mut().enumerate() {
        for row in scan.rows.iter_mut().filter(|row| row.ends().any(|end| end.identity.is_none())) {
            let mut owner = |end: &End| {
                let unnamed = Identity::Unnamed(owners.len());
                *owners.entry(Address::of(end, at)?).or_insert(Some(unnamed))
            };
            row.near.identity = row.near.identity.or_else(|| owner(&row.near));
            if let Some(far) = &mut row.far {
                let seen_there = row.near.key().and_then(|port| peers.get(&port)).filter(|peer| resemble(peer, far));
                far.identity = far.identity.or_else(|| seen_there?.identity).or_else(|| owner(far));
            }
            note_peers(&mut peers, row);
        }
    }
}

fn note_peers(peers: &mut HashMap<PortKey, End>, row: &Row) {
    if let (Some([near_port, far_port]), Some(far)) = (row.link(), &row.far) {
        peers.extend([(near_port, far.clone()), (far_port, row.near.clone())]);
    }
}

fn resemble(one: &End, other: &End) -> bool {
    one.number == other.number && (one.description == other.description || (one.lid.is_some() && one.lid == other.lid))
}

#[derive(Default)]
struct KindClues {
    stated: Option<NodeKind>,
    first_number: Option<u8>,
    has_several_numbers: bool,
    highest_number: u8,
    may_have_planes: bool,
    looks_like_switch: bool,
}

/// `iblinkinfo --line` shows no kinds. A switch has many ports under one GUID, and an adapter only its first or second.
fn find_kinds(scans: &mut [Scan]) {
    let mut all_clues: HashMap<Option<Identity>, KindClues> = HashMap::new();
    for row in rows(scans) {
        for end in row.ends() {
            let clues = all_clues.entry(end.identity).or_default();
            clues.stated = clues.stated.or(end.kind);
            clues.looks_like_switch |= clues.first_number.is_none() && suggests_switch(&end.description);
            // A scan reaches an adapter's port only through its link, unless it began there.
            clues.looks_like_switch |= row.far.is_none() && !end.description.contains(' ');
            clues.has_several_numbers |= *clues.first_number.get_or_insert(end.number) != end.number;
            clues.highest_number = clues.highest_number.max(end.number);
            clues.may_have_planes |= row.rate.is_some_and(|rate| rate.speed == Speed::Xdr);
        }
    }
    // A filter may leave only one low port of a switch. Adapters are seldom cabled to each other, or named by one word.
    for row in rows(scans) {
        let is_adapter = |end: &End| all_clues[&end.identity].kind() == NodeKind::Adapter;
        let mut one_word = row.ends().filter(|end| !end.description.contains(' '));
        if let (Some(end), None) = (one_word.next(), one_word.next())
            && row.far.is_some()
            && row.ends().all(is_adapter)
        {
            all_clues.entry(end.identity).or_default().looks_like_switch = true;
        }
    }
    for end in ends_mut(scans).filter(|end| end.kind.is_none()) {
        end.kind = all_clues.get(&end.identity).map(KindClues::kind);
    }
}

impl KindClues {
    fn kind(&self) -> NodeKind {
        let has_many_ports = if self.may_have_planes {
            self.highest_number > MAX_PLANES
        } else {
            self.highest_number > 2 || self.has_several_numbers
        };
        self.stated.unwrap_or(if has_many_ports || self.looks_like_switch {
            NodeKind::Switch
        } else {
            NodeKind::Adapter
        })
    }
}
