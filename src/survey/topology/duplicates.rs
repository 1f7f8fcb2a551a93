//! GUIDs that two nodes have, as far as the scans and their errors show.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::build::Built;
use super::defects::DuplicateGuid;
use super::merge::Merged;
use super::row::KeptLine;
use super::view::Peer;
use crate::fact::Fact;
use crate::survey::guid::Guid;

pub fn duplicates(merged: &Merged, built: &Built, reported: &[(Guid, KeptLine)]) -> Vec<DuplicateGuid> {
    let mut found: BTreeMap<Guid, DuplicateGuid> = BTreeMap::new();
    for shared in &merged.view.shared_peers {
        let duplicate = found.entry(shared.guid).or_insert_with(|| DuplicateGuid {
            guid: shared.guid,
            places: BTreeSet::new(),
            is_certain: true,
            record: Fact::known(()).citing(shared.rows.map(|row| row.line.evidence())),
        });
        duplicate.places.extend(shared.ports.map(|port| built.port(port)));
    }
    for duplicate in from_errors(merged, built, reported) {
        let known = found.get(&duplicate.guid);
        if known.is_none_or(|known| duplicate.is_certain && !known.is_certain) {
            found.insert(duplicate.guid, duplicate);
        }
    }
    found.into_values().collect()
}

/// `Duplicate Port` means that a tool came to one port twice. On a sound fabric it does so too, if `-D` starts it at an
/// adapter. ibnetdiscover has no such option, and iblinkinfo prints the node at which it started last.
fn from_errors(merged: &Merged, built: &Built, reported: &[(Guid, KeptLine)]) -> Vec<DuplicateGuid> {
    let (mut starts, mut files_with_scan, mut shows_every_link) = (HashSet::new(), HashSet::new(), false);
    for (scan, origin) in &merged.scans {
        if scan.form.is_iblinkinfo() {
            starts.extend(scan.rows.last().and_then(|row| row.near.identity?.guid()));
            shows_every_link |= origin.is_some();
        }
        files_with_scan.extend(origin.map(|_| &scan.first_line.file.name));
    }
    let mut ports = merged.view.nodes.values().flat_map(|node| node.ports.values());
    let has_hidden_peer = ports.any(|port| port.peer == Peer::Silent);
    let mut duplicates = Vec::new();
    for (guid, line) in reported.iter().filter(|(guid, _)| !starts.contains(guid)) {
        let place = built.topology.port_with_guid(*guid).and_then(|port| built.topology.peer(port));
        // The other node's link would have shown as "Port not available".
        if shows_every_link && place.is_some() && !has_hidden_peer {
            continue;
        }
        duplicates.push(DuplicateGuid {
            guid: *guid,
            places: place.into_iter().collect(),
            is_certain: has_hidden_peer || files_with_scan.contains(&line.file.name),
            record: line.shows(()),
        });
    }
    duplicates
}
