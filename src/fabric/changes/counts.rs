//! The errors that ports have counted since the baseline. They are listed and not judged: as an earlier reading, a
//! week-old baseline would average away errors that began today, and every reboot since would excuse its link.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::matching::Matching;
use super::notes::{Change, ChangeKind};
use crate::fabric::baseline::by_guid;
use crate::survey::counters::{CountedLink, CountedPort, Counter, Counters, Snapshot};
use crate::survey::topology::PortId;
use crate::text::listed;

/// Remote errors belong to an earlier hop, and constraint errors to partitions.
const COMPARED: [Counter; 7] = [
    Counter::SymbolErrors,
    Counter::ReceiveErrors,
    Counter::IntegrityErrors,
    Counter::Recoveries,
    Counter::Overruns,
    Counter::LinkDowns,
    Counter::Discards,
];

/// Whether a port that is not listed has no errors.
pub fn is_whole(counters: &Counters) -> bool {
    counters.coverage.gap_in_totals(&COMPARED).is_none()
}

/// The port with most comes first.
pub fn new_errors(matching: &Matching, earlier: &Counters, present: &Counters) -> Vec<Change> {
    let (before, is_zero_if_unlisted) = (by_present_port(matching, earlier), is_whole(earlier));
    let mut changes = Vec::new();
    for link in &present.links {
        for port in &link.ends {
            let Some((id, now)) = port.id.zip(reading(port)) else { continue };
            let growth = match before.get(&id) {
                Some(was) if was.is_wide == now.is_wide => Growth::of(Some(was), now),
                None if is_zero_if_unlisted && matching.is_in_earlier_scan(id) => Growth::of(None, now),
                _ => continue,
            };
            if !growth.rises.is_empty() && !growth.is_like_reboot(link, port) {
                changes.push((growth.rises.iter().map(|&(_, rise)| rise).max(), growth.change(link, port)));
            }
        }
    }
    changes.sort_by_key(|(most, _)| Reverse(*most));
    changes.into_iter().map(|(_, change)| change).collect()
}

/// Leaves out perfquery's tables of details, and ports without errors.
fn reading(port: &CountedPort) -> Option<&Snapshot> {
    let mut latest = port.histories.iter().map(|history| &history.latest);
    latest.find(|snapshot| COMPARED.iter().any(|&counter| snapshot.value(counter) > Some(0)))
}

/// Leaves out a card or switch that was replaced, since its successor counts from zero.
fn by_present_port<'a>(matching: &Matching, earlier: &'a Counters) -> HashMap<PortId, &'a Snapshot> {
    let mut readings = HashMap::new();
    for port in earlier.links.iter().flat_map(|link| &link.ends) {
        let kept = port.id.filter(|id| by_guid(&matching.earlier[id.node], matching.present).is_some());
        readings.extend(kept.and_then(|id| matching.port(id)).zip(reading(port)));
    }
    readings
}

struct Growth {
    rises: Vec<(Counter, u64)>,
    /// A counter fell, so all that the port shows is new.
    was_cleared: bool,
}

impl Growth {
    fn of(was: Option<&Snapshot>, now: &Snapshot) -> Self {
        let mut counts = Vec::new();
        for counter in COMPARED {
            if let (Some(was), Some(now)) = (was.map_or(Some(0), |was| was.value(counter)), now.value(counter)) {
                counts.push((counter, was, now));
            }
        }
        let was_cleared = counts.iter().any(|(_, was, now)| now < was);
        let rises = counts.into_iter().map(|(counter, was, now)| (counter, if was_cleared { now } else { now - was }));
        Self { rises: rises.filter(|&(_, rise)| rise > 0).collect(), was_cleared }
    }

    /// A host's reboot leaves a link-down and some discards at its switch.
    fn is_like_reboot(&self, link: &CountedLink, port: &CountedPort) -> bool {
        let faces_host = port.is_switch == Some(true) && !link.ends.iter().all(|end| end.is_switch == Some(true));
        let counters = Vec::from_iter(self.rises.iter().map(|&(counter, _)| counter));
        faces_host && matches!(counters[..], [Counter::LinkDowns] | [Counter::LinkDowns, Counter::Discards])
    }

    fn change(&self, link: &CountedLink, port: &CountedPort) -> Change {
        let peer = link.ends.iter().find(|end| end.id != port.id);
        let peer = peer.map(|peer| format!(", linked to {},", peer.label)).unwrap_or_default();
        let rises = Vec::from_iter(self.rises.iter().map(|(counter, rise)| format!("{} +{rise}", counter.name())));
        let cleared = if self.was_cleared { ", after its counters were cleared" } else { "" };
        let text = format!("{}{peer} has new errors: {}{cleared}.", port.label, listed(&rises));
        Change { name: link.ends[0].name.clone(), kind: ChangeKind::NewErrors, text }
    }
}
