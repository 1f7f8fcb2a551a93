//! Finds OpenSM's lines for wanted shares.

use serde::Serialize;

use crate::subjects::opensm::options::{Options, PortKind};
use crate::subjects::opensm::tables::{BYTES_PER_WEIGHT, DROP, Hardware, Tables};

/// Weights are multiples of the largest packet, so that the shares hold at any MTU.
const WEIGHT_OF_PACKET: u32 = 4096 / BYTES_PER_WEIGHT;
const PACKETS_IN_ENTRY: u32 = 255 / WEIGHT_OF_PACKET;
/// The tables of most ports hold no more.
const MAX_ENTRIES: usize = 8;
const TOLERANCE: f64 = 0.02;
/// What a level in use counts for if it now gets less.
const MIN_CLAIM: f64 = 0.05;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Want {
    pub service_level: u8,
    pub share: f64,
}

#[derive(Debug, Serialize)]
pub struct Plan {
    pub wanted: Vec<Want>,
    /// To replace the lines with the same keys, or to go at the end of opensm.conf.
    pub opensm_lines: Vec<String>,
    /// For Storage Scale; `None` if no wanted level is for it.
    pub verbs_ports: Option<String>,
    /// What the lines give.
    pub levels: Vec<super::overview::Row>,
}

struct Lane {
    levels: Vec<u8>,
    target: f64,
    is_wanted: bool,
}

/// Each wanted level gets a lane, other levels in use keep their company, and all the rest join level 0.
fn lanes(wanted: &[Want], used: &[u8], now: &Tables, mtu: u32) -> Result<Vec<Lane>, String> {
    let want_of = |level: u8| wanted.iter().find(|want| want.service_level == level);
    let mut lanes: Vec<Lane> = Vec::new();
    for level in (0..16).filter(|&level| used.contains(&level) || want_of(level).is_some()) {
        let is_company = |lane: &&mut Lane| {
            let first = lane.levels[0];
            (!lane.is_wanted || first == 0) && now.lane(first) == now.lane(level)
        };
        match (want_of(level), lanes.iter_mut().find(is_company)) {
            (Some(want), _) => lanes.push(Lane { levels: vec![level], target: want.share, is_wanted: true }),
            (None, Some(lane)) => lane.levels.push(level),
            (None, None) => {
                let claim = now.share(now.lane(level), &now.lanes_of(used.iter().copied()), mtu).max(MIN_CLAIM);
                lanes.push(Lane { levels: vec![level], target: claim, is_wanted: false });
            }
        }
    }
    let left = 1.0 - wanted.iter().map(|want| want.share).sum::<f64>();
    let claims: f64 = lanes.iter().filter(|lane| !lane.is_wanted).map(|lane| lane.target).sum();
    if left < -1e-9 || claims > 0.0 && left < 1e-9 {
        return Err("the wanted shares leave nothing for the other levels in use, such as level 0".into());
    }
    if claims == 0.0 && left > TOLERANCE {
        return Err("no other level is in use to take the rest of the link; name one with another --want".into());
    }
    lanes.iter_mut().filter(|lane| !lane.is_wanted).for_each(|lane| lane.target *= left / claims);
    Ok(lanes)
}

/// Every way to give each of so many lanes at least one packet in so many entries.
fn allotments(lanes: usize, entries: usize) -> Vec<Vec<u32>> {
    if lanes == 0 {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    for taken in 1..=(entries + 1).saturating_sub(lanes) {
        let most = taken as u32 * PACKETS_IN_ENTRY;
        for rest in allotments(lanes - 1, entries - taken) {
            all.extend((most + 1 - PACKETS_IN_ENTRY..=most).map(|packets| [&[packets], &rest[..]].concat()));
        }
    }
    all
}

/// The packets that each lane sends in one round.
fn best_allotment(lanes: &[Lane], entries: usize) -> Result<Vec<u32>, String> {
    let share = |packets: &[u32], at: usize| f64::from(packets[at]) / f64::from(packets.iter().sum::<u32>());
    let error = |packets: &[u32], is_wanted: bool| {
        let chosen = lanes.iter().enumerate().filter(|(_, lane)| lane.is_wanted == is_wanted);
        chosen.map(|(at, lane)| (share(packets, at) - lane.target).abs()).fold(0.0, f64::max)
    };
    let excess = |packets: &[u32]| ((error(packets, true) - TOLERANCE).max(0.0) * 1e6).round() as u64;
    let cost = |packets: &Vec<u32>| {
        let overall = 4.0 * error(packets, true) + error(packets, false);
        (excess(packets), (overall * 1e6).round() as u64, packets.iter().sum::<u32>())
    };
    let best = allotments(lanes.len(), entries).into_iter().min_by_key(cost);
    let best = best.ok_or(format!("{} lanes do not fit a table of {entries} entries", lanes.len()))?;
    if excess(&best) == 0 {
        return Ok(best);
    }
    let wanted = lanes.iter().enumerate().filter(|(_, lane)| lane.is_wanted);
    let nearest: Vec<String> =
        wanted.map(|(at, lane)| format!("{}={:.0}%", lane.levels[0], 100.0 * share(&best, at))).collect();
    Err(format!(
        "a table of {entries} entries cannot come within 2 points of that; the nearest is {}",
        nearest.join(",")
    ))
}

/// Lanes take turns, so that none waits for a whole burst of another.
fn arbitration(mut packets: Vec<u32>) -> String {
    let mut entries = Vec::new();
    while packets.iter().any(|&left| left > 0) {
        for (lane, left) in packets.iter_mut().enumerate().filter(|(_, left)| **left > 0) {
            let sent = PACKETS_IN_ENTRY.min(*left);
            *left -= sent;
            entries.push(format!("{lane}:{}", sent * WEIGHT_OF_PACKET));
        }
    }
    entries.join(",")
}

/// `used` holds level 0.
pub fn opensm_lines(
    wanted: &[Want],
    used: &[u8],
    options: &Options,
    hardware: Hardware,
) -> Result<Vec<String>, String> {
    if let Some(twice) = (0..16).find(|&level| wanted.iter().filter(|want| want.service_level == level).count() > 1) {
        return Err(format!("level {twice} is wanted twice"));
    }
    let now = options.tables(PortKind::Switch).on(hardware);
    let lanes = lanes(wanted, used, &now, hardware.mtu)?;
    if lanes.len() > hardware.lanes.into() {
        return Err(format!("that takes {} lanes, and the ports have {}", lanes.len(), hardware.lanes));
    }
    let lane_of = |level: u8| match lanes.iter().position(|lane| lane.levels.contains(&level)) {
        Some(lane) => lane.to_string(),
        None if now.lane(level) == DROP => DROP.to_string(),
        None => "0".into(),
    };
    let values = [
        ("sl2vl", (0..16).map(lane_of).collect::<Vec<_>>().join(",")),
        ("high_limit", "0".into()),
        ("vlarb_high", "0:0".into()),
        ("vlarb_low", arbitration(best_allotment(&lanes, hardware.table_entries.min(MAX_ENTRIES))?)),
    ];
    let mut lines = vec!["qos TRUE".to_owned()];
    if usize::from(options.most_lanes()) < lanes.len() {
        lines.push(format!("max_op_vls {}", lanes.len().next_power_of_two().ilog2() + 1));
    }
    for (key, value) in values {
        // A line for one kind of port would outrank the general one.
        let specific = PortKind::BOTH.map(|kind| format!("{}_{key}", kind.prefix()));
        let specific = specific.into_iter().filter(|key| options.line(key).is_some());
        lines.extend([format!("qos_{key}")].into_iter().chain(specific).map(|key| format!("{key} {value}")));
    }
    Ok(lines)
}
