//! Parses the output of ibqueryerrors.

use std::collections::BTreeMap;

use super::clock::Origin;
use super::counter::Counter;
use super::reading::{Count, Row};
use super::sweep::{Address, Sweep};
use crate::fact::Fact;
use crate::survey::guid::Guid;
use crate::survey::line::Line;
use crate::survey::rate::LinkRate;
use crate::survey::topology::{Far, LinkInfo, PortState, short_name};
use crate::text::word_after;

/// The tool's own buffer for a row.
const MAX_ROW_BYTES: usize = 2048;

/// What the output says of a port besides its counts, for where no topology has the port.
#[derive(Default)]
pub struct Description {
    pub node: Option<String>,
    pub is_switch: Option<bool>,
    pub lid: Option<u16>,
    pub peer: Option<Address>,
    pub rate: Option<Fact<LinkRate>>,
    pub is_down: bool,
}

/// The latest row, which a mail or a terminal may have wrapped.
struct OpenRow {
    /// `None` for `port ALL`, which only sums the rows under it.
    address: Option<Address>,
    text: String,
    first_line: usize,
    last_line: usize,
}

#[derive(Default)]
pub struct SweepParser {
    pub sweeps: Vec<Sweep>,
    pub descriptions: BTreeMap<Address, Description>,
    pub rows: usize,
    open: Option<Sweep>,
    open_row: Option<OpenRow>,
    /// The name in the latest heading, and whether it is a switch's.
    pub node: Option<(String, bool)>,
}

impl SweepParser {
    /// Whether the line is ibqueryerrors'. `start` is called when a run begins.
    pub fn read(&mut self, line: &Line, start: &mut dyn FnMut() -> Origin) -> bool {
        let text = line.text;
        if let Some(heading) = text.strip_prefix("Errors for ") {
            self.heading(heading, start).is_some()
        } else if text.starts_with("Data Counters for 0x") {
            self.sweep(start).is_traffic_only = true;
            true
        } else if text.starts_with("GUID 0x") {
            self.row(line, start).is_some()
        } else if let Some(link) = text.strip_prefix("Link info:") {
            self.link(link, line).is_some()
        } else if let Some(note) = text.strip_prefix("##") {
            self.summary(note.trim_start(), line, start).is_some()
        } else {
            self.rest_of_row(line).is_some()
        }
    }

    pub fn close(&mut self) {
        self.close_row();
        self.sweeps.extend(self.open.take().filter(|sweep| !sweep.is_traffic_only));
    }

    /// The run to which a line before the summary belongs.
    fn sweep(&mut self, start: &mut dyn FnMut() -> Origin) -> &mut Sweep {
        self.close_row();
        if self.open.as_ref().is_some_and(|sweep| sweep.summary.line.is_some()) {
            self.close();
        }
        self.open.get_or_insert_with(|| Sweep::new(start()))
    }

    fn heading(&mut self, text: &str, start: &mut dyn FnMut() -> Origin) -> Option<()> {
        let (guid, quoted) = text.split_once('"')?;
        let is_switch = Guid::parse(guid.trim()).is_some();
        let description = quoted.strip_suffix('"').filter(|_| is_switch || guid.is_empty())?;
        self.sweep(start);
        self.node = Some((short_name(description.trim()).into_owned(), is_switch));
        Some(())
    }

    fn row(&mut self, line: &Line, start: &mut dyn FnMut() -> Origin) -> Option<()> {
        let (port, counts) = line.text.split_once(':')?;
        let (guid, number) = (Guid::parse(word_after(port, "GUID")?)?, word_after(port, "port")?);
        let address = if number == "ALL" { None } else { Some((guid, number.parse().ok()?)) };
        let sweep = self.sweep(start);
        if let Some(address) = address {
            // Without a summary between them, only this shows where the next run starts.
            if sweep.rows.contains_key(&address) {
                self.close();
                self.sweep(start);
            }
            let description = self.descriptions.entry(address).or_default();
            if let Some((name, is_switch)) = &self.node {
                (description.node, description.is_switch) = (Some(name.clone()), Some(*is_switch));
            }
        }
        self.open_row = Some(OpenRow { address, text: counts.into(), first_line: line.number, last_line: line.number });
        Some(())
    }

    fn rest_of_row(&mut self, line: &Line) -> Option<()> {
        let row = self.open_row.as_mut().filter(|row| row.last_line + 1 == line.number)?;
        let continues = if is_broken(&row.text) { line.text.contains(']') } else { starts_with_count(line.text) };
        (continues && row.text.len() < MAX_ROW_BYTES).then(|| {
            // A mail breaks at a space, and a terminal anywhere. No count needs its spaces.
            row.text += line.text;
            row.last_line = line.number;
        })
    }

    fn close_row(&mut self) {
        let Some(OpenRow { address: Some(address), text, first_line, .. }) = self.open_row.take() else { return };
        let Some(sweep) = &mut self.open else { return };
        sweep.summary.broken_rows += usize::from(is_broken(&text) || !text.contains(']'));
        sweep.rows.insert(address, parse_counts(&text, first_line));
        self.rows += 1;
    }

    fn link(&mut self, text: &str, line: &Line) -> Option<()> {
        let address = self.open_row.as_ref()?.address?;
        self.close_row();
        let Some(link) = LinkInfo::parse(text).filter(|link| link.near.number == address.1) else { return Some(()) };
        let own = self.descriptions.entry(address).or_default();
        own.lid = link.near.lid;
        own.is_down = matches!(link.state, Some(PortState::Polling | PortState::Disabled));
        if let Far::Port(far) = link.far
            && let Some(guid) = far.guid
        {
            own.peer = Some((guid, far.number));
            own.rate = link.rate.map(|rate| line.shows(rate));
            let rate = own.rate.clone();
            let peer = self.descriptions.entry((guid, far.number)).or_default();
            (peer.peer, peer.lid, peer.rate) = (Some(address), far.lid, rate);
            peer.node = far.description.map(|description| short_name(description.trim()).into_owned());
        }
        Some(())
    }

    fn summary(&mut self, note: &str, line: &Line, start: &mut dyn FnMut() -> Origin) -> Option<()> {
        if note.starts_with("Summary:") && note.contains("nodes checked") {
            let nodes = word_after(note, "Summary:")?.parse().ok()?;
            let summary = &mut self.sweep(start).summary;
            (summary.line, summary.nodes) = (Some(line.number), nodes);
            self.node = None;
            return Some(());
        }
        let sweep = self.open.as_mut().filter(|sweep| sweep.summary.line.is_some())?;
        if note.contains("ports checked,") {
            sweep.summary.listed_ports = word_after(note, "checked,")?.parse().ok()?;
        } else if let Some(count) = note.strip_suffix("PMA query failures") {
            sweep.summary.failed_queries = count.trim().parse().ok()?;
        } else if let Some(thresholds) = note.strip_prefix("Thresholds:") {
            let limits = thresholds.split(['[', ']']).filter_map(|limit| limit.split_once('='));
            let raised = limits.filter(|(_, value)| value.trim() != "0");
            sweep.summary.hidden = raised.filter_map(|(name, _)| name.trim().parse().ok()).collect();
        } else if let Some(names) = note.strip_prefix("Suppressed:") {
            sweep.summary.hidden.extend(names.split_whitespace().filter_map(|name| name.parse::<Counter>().ok()));
            sweep.end_summary();
            self.close();
        } else if note != "(null)" {
            return None;
        }
        Some(())
    }
}

fn is_broken(row: &str) -> bool {
    row.rfind('[') > row.rfind(']')
}

fn starts_with_count(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|rest| rest.starts_with(char::is_alphabetic) && !rest.contains('@'))
}

/// `[Name == 5]`, or `[Name == 5 (5.000)]` for a counter of 64 bits.
fn parse_counts(text: &str, line: usize) -> Row {
    let (mut row, mut latest_error) = (Row::default(), None);
    for entry in text.split('[').filter_map(|entry| Some(entry.split_once(']')?.0)) {
        let Some((name, value)) = entry.split_once("==") else { continue };
        let (digits, is_wide) = value.split_once('(').map_or((value, false), |(digits, _)| (digits, true));
        let (Ok(counter), Ok(value)) = (name.trim().parse::<Counter>(), digits.trim().parse()) else { continue };
        if counter.is_error() {
            (row.is_wide, latest_error) = (Some(is_wide), Some(counter));
        }
        row.add(Count { counter: relabelled(counter, latest_error), value, line });
    }
    row
}

/// `--details` prints the details of discards under the labels of those of receive errors, and the reverse. What they
/// follow says which they are, so this stays right if the tool is repaired.
fn relabelled(label: Counter, follows: Option<Counter>) -> Counter {
    let sets = [Counter::DISCARD_DETAILS, Counter::RECEIVE_DETAILS];
    match (sets.iter().find_map(|set| set.iter().position(|detail| *detail == label)), follows) {
        (Some(field), Some(Counter::Discards)) => Counter::DISCARD_DETAILS[field],
        (Some(field), Some(Counter::ReceiveErrors)) => Counter::RECEIVE_DETAILS[field],
        _ => label,
    }
}
