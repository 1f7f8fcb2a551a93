//! Reads the values of opensm.conf's lane and arbitration options as OpenSM does, and says where that is not as meant.

use super::reading::{leading_number, whole_number};
use super::tables::ArbitrationEntry;

pub const TABLE_ENTRIES: usize = 64;
/// What OpenSM writes for an option without a value.
pub const UNSET: &str = "(null)";

/// OpenSM reads a number, skips one byte whatever it is, and finds zeros after the end.
fn numbers(value: &str) -> impl Iterator<Item = u32> {
    let mut rest = value.as_bytes();
    std::iter::repeat_with(move || {
        let (number, after) = leading_number(rest);
        rest = after.get(1..).unwrap_or_default();
        number as u32
    })
}

pub fn lane_map(value: &str) -> [u8; 16] {
    let mut lanes = numbers(value);
    std::array::from_fn(|_| (lanes.next().unwrap_or_default() % 16) as u8)
}

pub fn arbitration_table(value: &str) -> Vec<ArbitrationEntry> {
    let numbers: Vec<u32> = numbers(value).take(2 * TABLE_ENTRIES).collect();
    numbers
        .as_chunks()
        .0
        .iter()
        .map(|&[lane, weight]| ArbitrationEntry { lane: (lane % 15) as u8, weight: weight as u8 })
        .collect()
}

pub fn high_limit(value: &str) -> Option<u8> {
    u8::try_from(leading_number(value.as_bytes()).0 as i32).ok()
}

/// Why OpenSM does not read an option's value as it was meant.
pub fn problem(key: &str, value: &str) -> Option<String> {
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
        let is_entry = |item: &&str| {
            item.split_once(':').is_some_and(|(lane, weight)| is_number(lane, 14) && is_number(weight, 255))
        };
        let mut read = arbitration_table(value);
        read.truncate(read.iter().rposition(|entry| (entry.lane, entry.weight) != (0, 0)).unwrap_or(0) + 1);
        let read = joined(read.iter().map(|entry| format!("{}:{}", entry.lane, entry.weight)).collect());
        (items.len() > TABLE_ENTRIES || !items.iter().all(is_entry)).then(|| {
            format!(
                "it is not a list of up to 64 LANE:WEIGHT with lanes to 14 and weights to 255, and is read as {read}"
            )
        })
    } else {
        None
    }
}
