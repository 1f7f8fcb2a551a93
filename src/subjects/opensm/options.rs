//! Reads opensm.conf as OpenSM 3.3 does. Only the options about QoS are kept, since others hold keys.

use std::collections::BTreeMap;

use super::reading::{File, MAX_ITEMS, Mistake, is_space, leading_number, whole_number};
use super::tables::{Tables, Turn};
use crate::fact::Evidence;

const LINE_BYTES: usize = 1022;
const TABLE_ENTRIES: usize = 64;
const UNSET: &str = "(null)";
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

    pub fn prefix(self) -> &'static str {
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

/// OpenSM reads a number, skips one byte whatever it is, and finds zeros after the end.
fn numbers(value: &str) -> impl Iterator<Item = u32> {
    let mut rest = value.as_bytes();
    std::iter::repeat_with(move || {
        let (number, after) = leading_number(rest);
        rest = after.get(1..).unwrap_or_default();
        number as u32
    })
}

fn lane_map(value: &str) -> [u8; 16] {
    let mut lanes = numbers(value);
    std::array::from_fn(|_| (lanes.next().unwrap_or_default() % 16) as u8)
}

fn turns(value: &str) -> Vec<Turn> {
    let numbers: Vec<u32> = numbers(value).take(2 * TABLE_ENTRIES).collect();
    numbers.as_chunks().0.iter().map(|&[lane, weight]| Turn { lane: (lane % 15) as u8, weight: weight as u8 }).collect()
}

fn high_limit(value: &str) -> Option<u8> {
    u8::try_from(leading_number(value.as_bytes()).0 as i32).ok()
}

impl Options {
    pub fn read(file: &File) -> Self {
        let (mut options, known) = (Self::default(), keys().collect::<Vec<_>>());
        let mut last_number = 0;
        for (number, line) in file.lines(LINE_BYTES) {
            // The settings are still read, and so many mistakes say enough.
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
                options
                    .mistakes
                    .push(Mistake::new(evidence, format!("the line is ignored; write `{meant} VALUE`{}", unseen(key))));
            }
        }
        let misread = options.lines.iter().filter_map(|(key, line)| {
            problem(key, &line.value).map(|problem| Mistake::new(line.evidence.clone(), problem))
        });
        options.mistakes.extend(misread.collect::<Vec<_>>());
        options
    }

    pub fn line(&self, key: &str) -> Option<&Line> {
        let is_set = |line: &&Line| {
            if key.ends_with("_limit") { high_limit(&line.value).is_some() } else { line.value != UNSET }
        };
        self.lines.get(key).filter(is_set)
    }

    pub fn is_nulled(&self, key: &str) -> bool {
        self.lines.contains_key(key) && self.line(key).is_none()
    }

    /// The line that gives ports of this kind one of the `TABLE_KEYS`.
    pub fn table_line(&self, kind: PortKind, key: &str) -> Option<&Line> {
        self.line(&format!("{}_{key}", kind.prefix())).or(self.line(&format!("qos_{key}")))
    }

    /// The lines behind these tables on adapters and switches.
    pub fn evidence(&self, keys: &[&str]) -> Vec<Evidence> {
        let lines = keys.iter().flat_map(|key| PortKind::BOTH.map(|kind| self.table_line(kind, key)));
        let limit = self.line("max_op_vls").filter(|_| self.most_lanes() < 8);
        lines.chain([limit]).flatten().map(|line| line.evidence.clone()).collect()
    }

    /// 0 for `max_op_vls 0`, which no port accepts.
    pub fn most_lanes(&self) -> u8 {
        match self.line("max_op_vls").and_then(|line| whole_number(&line.value)) {
            Some(0) => 0,
            Some(code @ 1..=4) => 1 << (code - 1),
            _ => 15,
        }
    }

    /// As asked for, before a port's limits apply.
    pub fn tables(&self, kind: PortKind) -> Tables {
        let value = |key| self.table_line(kind, key).map(|line| line.value.as_str());
        // By default lane 0 alone is in the high table, and every other lane in the low one.
        let usual = |is_high: bool| {
            let turn = |lane| Turn { lane, weight: if (lane == 0) == is_high { 4 } else { 0 } };
            (0..15).map(turn).chain(std::iter::repeat(Turn { lane: 0, weight: 0 })).take(TABLE_ENTRIES).collect()
        };
        Tables {
            lanes: self.most_lanes().max(1),
            sl2vl: lane_map(value("sl2vl").unwrap_or("0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,7")),
            vlarb_high: value("vlarb_high").map_or_else(|| usual(true), turns),
            vlarb_low: value("vlarb_low").map_or_else(|| usual(false), turns),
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

fn unseen(key: &str) -> &'static str {
    if key.is_ascii() { "" } else { ", without the byte order mark or other invisible character" }
}

/// The text of `qos` was meant to switch it on, and does not.
pub fn is_failed_true(value: &str) -> bool {
    let value = value.to_lowercase();
    value.contains("true") || ["yes", "on", "1", "enable", "enabled"].contains(&value.as_str())
}

fn problem(key: &str, value: &str) -> Option<String> {
    let is_within = |text: &str, most: u64| whole_number(text).is_some_and(|number| number <= most);
    let is_octal = |text: &str| text.trim().parse::<u64>().is_ok_and(|decimal| Some(decimal) != whole_number(text));
    let is_number = |text: &str, most: u64| is_within(text, most) && !is_octal(text);
    let items: Vec<&str> = value.strip_suffix(',').unwrap_or(value).split(',').collect();
    let joined = |items: Vec<String>| items.join(",");
    if value == UNSET && !key.ends_with("_limit") {
        None
    } else if key == "max_op_vls" {
        (whole_number(value) == Some(0))
            .then(|| "no link can run with 0 lanes; 1 to 5 stand for 1, 2, 4, 8 and 15".into())
    } else if key.ends_with("_high_limit") {
        let read = high_limit(value).map_or("unset".into(), |limit| limit.to_string());
        (value != "-1" && !is_number(value, 255))
            .then(|| format!("the limit is no plain number from 0 to 255, and is read as {read}"))
    } else if key.ends_with("_sl2vl") {
        let read = joined(lane_map(value).iter().map(u8::to_string).collect());
        (items.len() > 16 || !items.iter().all(|item| is_number(item, 15)))
            .then(|| format!("it is not a list of up to 16 lanes from 0 to 15, and is read as {read}"))
    } else if key.contains("_vlarb_") {
        let is_turn = |item: &&str| {
            item.split_once(':').is_some_and(|(lane, weight)| is_number(lane, 14) && is_number(weight, 255))
        };
        let mut read = turns(value);
        read.truncate(read.iter().rposition(|turn| (turn.lane, turn.weight) != (0, 0)).unwrap_or(0) + 1);
        let read = joined(read.iter().map(|turn| format!("{}:{}", turn.lane, turn.weight)).collect());
        (items.len() > TABLE_ENTRIES || !items.iter().all(is_turn)).then(|| {
            format!(
                "it is not a list of up to 64 LANE:WEIGHT with lanes to 14 and weights to 255, and is read as {read}"
            )
        })
    } else {
        None
    }
}
