//! Reads opensm.conf as OpenSM 3.3 does. Only the options about QoS are kept, since others hold keys.

use std::collections::BTreeMap;

use super::reading::{File, MAX_ITEMS, Mistake, is_space, whole_number};
use super::table_values::{TABLE_ENTRIES, UNSET, arbitration_table, high_limit, lane_map, problem};
use super::tables::{ArbitrationEntry, FabricTables, PortHardware, Tables};
use crate::fact::Evidence;

const LINE_BYTES: usize = 1022;
const PLAIN_KEYS: [&str; 5] = ["qos", "max_op_vls", "qos_policy_file", "partition_config_file", "routing_engine"];
const PREFIXES: [&str; 5] = ["qos", "qos_ca", "qos_swe", "qos_sw0", "qos_rtr"];
pub const TABLE_KEYS: [&str; 4] = ["sl2vl", "vlarb_high", "vlarb_low", "high_limit"];

/// The ports that carry data between nodes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PortKind {
    Adapter,
    Switch,
}

impl PortKind {
    pub const BOTH: [Self; 2] = [Self::Adapter, Self::Switch];

    fn prefix(self) -> &'static str {
        if self == Self::Adapter { "qos_ca" } else { "qos_swe" }
    }
}

#[derive(Clone, Debug)]
pub struct Line {
    pub value: String,
    pub evidence: Evidence,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The last line for each key.
    lines: BTreeMap<String, Line>,
    pub mistakes: Vec<Mistake>,
}

fn keys() -> impl Iterator<Item = String> {
    let of_prefix = |prefix| TABLE_KEYS.into_iter().chain(["max_vls"]).map(move |key| format!("{prefix}_{key}"));
    PLAIN_KEYS.map(str::to_owned).into_iter().chain(PREFIXES.into_iter().flat_map(of_prefix))
}

fn unquoted(value: &str) -> &str {
    ['"', '\''].iter().find_map(|&quote| value.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(value)
}

impl Options {
    pub fn read(file: &File) -> Self {
        let (mut options, known) = (Self::default(), keys().collect::<Vec<_>>());
        let mut last_number = 0;
        for (number, line) in file.lines(LINE_BYTES) {
            // The settings are still read, and further mistakes would add nothing.
            options.mistakes.truncate(MAX_ITEMS);
            let is_overflow = std::mem::replace(&mut last_number, number) == number;
            let line = line.trim_start_matches([' ', '\t']);
            let (key, value) = line.split_once([' ', '\t']).unwrap_or((line, ""));
            let value = unquoted(value.trim_matches(is_space)).to_owned();
            let evidence = file.cite(number, line);
            if is_overflow && !key.is_empty() && options.lines.values().any(|kept| kept.evidence.line == Some(number)) {
                let problem = format!("the line is cut after {LINE_BYTES} bytes");
                options.mistakes.push(Mistake::new(file.cite(number, ""), problem));
            }
            if key == "max_op_vls" && whole_number(&value).is_none_or(|code| code > 255) {
                options
                    .mistakes
                    .push(Mistake::new(evidence, "the value is no number from 1 to 5, so the line is ignored"));
            } else if known.iter().any(|known| known == key) {
                options.lines.insert(key.to_owned(), Line { value, evidence });
            } else if let Some(meant) = meant_key(key, &known) {
                options.mistakes.push(Mistake::new(
                    evidence,
                    format!("the line is ignored; write `{meant} VALUE`{}", invisible_character_hint(key)),
                ));
            }
        }
        let misread = options.lines.iter().filter_map(|(key, line)| {
            problem(key, &line.value).map(|problem| Mistake::new(line.evidence.clone(), problem))
        });
        options.mistakes.extend(misread.collect::<Vec<_>>());
        options
    }

    pub(super) fn line(&self, key: &str) -> Option<&Line> {
        let is_set = |line: &&Line| {
            if key.ends_with("_limit") { high_limit(&line.value).is_some() } else { line.value != UNSET }
        };
        self.lines.get(key).filter(is_set)
    }

    pub(super) fn is_nulled(&self, key: &str) -> bool {
        self.lines.contains_key(key) && self.line(key).is_none()
    }

    /// The line that gives ports of this kind one of the `TABLE_KEYS`.
    pub(super) fn table_line(&self, kind: PortKind, key: &str) -> Option<&Line> {
        self.line(&format!("{}_{key}", kind.prefix())).or(self.line(&format!("qos_{key}")))
    }

    /// The lines behind these tables on adapters and switches.
    pub(super) fn evidence(&self, keys: &[&str]) -> Vec<Evidence> {
        let lines = keys.iter().flat_map(|key| PortKind::BOTH.map(|kind| self.table_line(kind, key)));
        let limit = self.line("max_op_vls").filter(|_| self.most_lanes() < 8);
        lines.chain([limit]).flatten().map(|line| line.evidence.clone()).collect()
    }

    /// The lanes that `max_op_vls` allows; 0 for `max_op_vls 0`, which no port accepts.
    pub(super) fn most_lanes(&self) -> u8 {
        match self.line("max_op_vls").and_then(|line| whole_number(&line.value)) {
            Some(0) => 0,
            Some(code @ 1..=4) => 1 << (code - 1),
            _ => 15,
        }
    }

    pub fn fabric_tables(&self, hardware: PortHardware) -> FabricTables {
        let [adapter, switch] = PortKind::BOTH.map(|kind| self.tables(kind).on(hardware));
        FabricTables { adapter, switch }
    }

    /// Whether a line gives weight to an arbitration entry that the ports have no room for.
    pub fn has_table_longer_than(&self, entries: usize) -> bool {
        let lines = ["vlarb_high", "vlarb_low"].map(|key| PortKind::BOTH.map(|kind| self.table_line(kind, key)));
        let is_longer = |line: &Line| arbitration_table(&line.value).iter().skip(entries).any(|entry| entry.weight > 0);
        lines.into_iter().flatten().flatten().any(is_longer)
    }

    /// Whether `qos_max_vls`, which OpenSM never applies, asks for fewer lanes than the ports run with.
    pub fn asks_in_vain_for_fewer_lanes(&self, hardware: PortHardware) -> bool {
        let lines = PortKind::BOTH.into_iter().filter_map(|kind| self.table_line(kind, "max_vls"));
        let running = hardware.lanes.min(self.most_lanes());
        lines.filter_map(|line| line.value.parse::<u8>().ok()).any(|asked| (1..running).contains(&asked))
    }

    /// The lines that, added to these options, make all ports run `lanes` lanes with these tables and no high priority.
    pub fn lines_to_program(&self, lanes: usize, sl2vl: &str, vlarb_low: &str) -> Vec<String> {
        let mut lines = vec!["qos TRUE".to_owned()];
        if usize::from(self.most_lanes()) < lanes {
            lines.push(format!("max_op_vls {}", lanes.next_power_of_two().ilog2() + 1));
        }
        for (key, value) in [("sl2vl", sl2vl), ("high_limit", "0"), ("vlarb_high", "0:0"), ("vlarb_low", vlarb_low)] {
            lines.push(format!("qos_{key} {value}"));
            // A line for one kind of port would outrank the general one.
            for specific in PortKind::BOTH.map(|kind| format!("{}_{key}", kind.prefix())) {
                if self.line(&specific).is_some() {
                    lines.push(format!("{specific} {value}"));
                }
            }
        }
        lines
    }

    /// As asked for, before a port's limits apply.
    pub(super) fn tables(&self, kind: PortKind) -> Tables {
        let value = |key| self.table_line(kind, key).map(|line| line.value.as_str());
        // By default lane 0 alone is in the high table, and every other lane in the low one.
        let usual = |is_high: bool| {
            let entry = |lane| ArbitrationEntry { lane, weight: if (lane == 0) == is_high { 4 } else { 0 } };
            (0..15)
                .map(entry)
                .chain(std::iter::repeat(ArbitrationEntry { lane: 0, weight: 0 }))
                .take(TABLE_ENTRIES)
                .collect()
        };
        Tables {
            lanes: self.most_lanes().max(1),
            sl2vl: lane_map(value("sl2vl").unwrap_or("0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,7")),
            vlarb_high: value("vlarb_high").map_or_else(|| usual(true), arbitration_table),
            vlarb_low: value("vlarb_low").map_or_else(|| usual(false), arbitration_table),
            high_limit: value("high_limit").and_then(high_limit).unwrap_or(0),
        }
    }
}

/// Vendors add options, so only a near miss counts as a misspelling.
fn meant_key<'a>(written: &str, known: &'a [String]) -> Option<&'a String> {
    let start = written.trim_start_matches(|c: char| !c.is_ascii());
    let stem =
        start.split(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c)).next()?.to_lowercase().replace('-', "_");
    let is_near = |key: &&String| key.len() > 3 && strsim::damerau_levenshtein(key, &stem) == 1;
    let may_be_ours = stem.starts_with("qos") || stem.starts_with("max_op");
    known.iter().find(|key| **key == stem).or_else(|| known.iter().filter(|_| may_be_ours).find(is_near))
}

fn invisible_character_hint(key: &str) -> &'static str {
    if key.is_ascii() { "" } else { ", without the byte order mark or other invisible character" }
}

/// The text of `qos` was meant to switch it on, and does not.
pub fn is_failed_true(value: &str) -> bool {
    let value = value.to_lowercase();
    value.contains("true") || ["yes", "on", "1", "enable", "enabled"].contains(&value.as_str())
}
