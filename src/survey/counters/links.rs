//! Brings together all readings of both ends of each link.

use std::collections::BTreeMap;

use super::counter::Counter;
use super::history::{History, needs_second_reading};
use super::order::{Comparison, in_order};
use super::perfquery::{ALL_PORTS, Query, Table};
use super::ports::{CountedPort, PortKey, Ports};
use super::reading::Reading;
use super::series::Series;
use super::sweep::Address;
use crate::fact::{Fact, Gap};
use crate::survey::rate::LinkRate;

/// A link of which an end has counted errors.
#[derive(Debug)]
pub struct CountedLink {
    /// In the order of `Link::ends`. There is one if the other is not known.
    pub ends: Vec<CountedPort>,
    pub rate: Fact<LinkRate>,
    pub is_down: bool,
}

/// Where a port's readings are.
#[derive(Default)]
struct Sources<'a> {
    series: Option<(&'a Series<'a>, Address)>,
    queries: BTreeMap<Table, Vec<&'a Query>>,
    /// Several ports have its LID, so its queries may be of different ones.
    is_ambiguous: bool,
    has_errors: bool,
}

pub fn counted_links(all_series: &[Series], queries: &[Query], ports: &Ports) -> Vec<CountedLink> {
    let mut sources = BTreeMap::<PortKey, Sources>::new();
    for series in all_series {
        // Port 0 is the switch itself, and has no cable.
        for (&address, places) in series.listed.iter().filter(|(address, _)| address.1 != 0) {
            let port = sources.entry(ports.with_address(address)).or_default();
            port.series = Some((series, address));
            port.has_errors |= places.iter().any(|place| series.sweeps[*place].rows[&address].has_errors());
        }
    }
    for query in queries.iter().filter(|query| query.target.port != ALL_PORTS) {
        let (lid, number) = (query.target.lid, query.target.port);
        let key = ports.with_lid(lid, number);
        let port = sources.entry(key.unwrap_or(PortKey::Lid(lid, number))).or_default();
        port.queries.entry(query.target.table).or_default().push(query);
        port.is_ambiguous |= key.is_none();
        port.has_errors |= query.row.has_errors();
    }

    let with_errors = sources.iter().filter(|(_, port)| port.has_errors);
    let links = BTreeMap::from_iter(with_errors.map(|(key, _)| (ports.ends(*key), *key)));
    let (unread, mut counted) = (Sources::default(), Vec::new());
    for (keys, port) in links {
        let series = keys.iter().find_map(|key| sources.get(key)?.series).map(|(series, _)| series);
        let mut ends = Vec::new();
        for key in keys {
            let own = sources.get(&key).unwrap_or(&unread);
            // A run that lists one end of a link has also reached the other.
            let swept = own.series.or_else(|| series.zip(ports.address(key)));
            ends.push(ports.counted(key, histories(own, swept)));
        }
        if ends.iter().flat_map(|end| &end.histories).any(History::has_errors) {
            counted.push(CountedLink { ends, rate: ports.rate(port), is_down: ports.is_down(port) });
        }
    }
    counted
}

fn histories(port: &Sources, swept: Option<(&Series, Address)>) -> Vec<History> {
    let by_sweeps = swept.map(|(series, address)| series.readings(address)).unwrap_or_default();
    let mut histories = Vec::from_iter(swept.and_then(|(series, _)| History::of(&by_sweeps, &series.why_alone)));
    for (table, queries) in &port.queries {
        let readings = Vec::from_iter(queries.iter().map(|query| query.reading()));
        if port.is_ambiguous {
            let why = Gap::undecided("perfquery names a LID that several ports have; use ibqueryerrors");
            histories.extend(readings.iter().filter_map(|reading| History::of(&[*reading], &why)));
            continue;
        }
        histories.extend(history_in_order(&readings));
        // One asks perfquery whether a port that ibqueryerrors has listed is still counting. But two tools that agree
        // may just have run in the same second.
        if let ([swept], [queried], Table::Basic | Table::Extended) = (&by_sweeps[..], &readings[..], table)
            && swept.is_wide() == queried.is_wide()
        {
            let has_risen = |both: &History| Counter::errors().any(|counter| both.rise(counter) > Some(0));
            let both = history_in_order(&[*swept, *queried]);
            histories.extend(both.filter(|both| both.interval.is_some() || has_risen(both)));
        }
    }
    histories
}

fn history_in_order(readings: &[Reading]) -> Option<History> {
    let compare = |first: Reading, second: Reading| {
        let mut comparison = Comparison::default();
        comparison.add_port(&first, &second);
        comparison
    };
    let ordered = in_order(readings.iter().copied(), |reading| reading.origin, compare);
    History::of(&ordered.readings, &ordered.doubt.unwrap_or_else(needs_second_reading))
}
