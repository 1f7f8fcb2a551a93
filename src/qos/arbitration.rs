//! Finds the lanes and the arbitration table that give service levels their wanted shares.

use super::want::Want;
use crate::subjects::opensm::{BYTES_PER_WEIGHT, DROP, Options, PortHardware, Tables};

/// Weights are multiples of the largest packet, so that the shares hold at any MTU.
const WEIGHT_OF_PACKET: u32 = 4096 / BYTES_PER_WEIGHT;
const PACKETS_IN_ENTRY: u32 = 255 / WEIGHT_OF_PACKET;
/// The tables of most ports hold no more.
const MAX_ENTRIES: usize = 8;
const TOLERANCE: f64 = 0.02;
/// A level in use that is not wanted keeps its proportion to the others, but counts as having at least this share.
const MIN_CLAIM: f64 = 0.05;

struct Lane {
    levels: Vec<u8>,
    /// The fraction of the link that it should get.
    target: f64,
    is_wanted: bool,
}

/// Each wanted level gets a lane, other levels in use that share a lane go on sharing one, and unused levels join level 0.
fn lanes(wanted: &[Want], used: &[u8], now: &Tables, mtu: u32) -> Result<Vec<Lane>, String> {
    let want_of = |level: u8| wanted.iter().find(|want| want.service_level == level);
    let mut lanes: Vec<Lane> = Vec::new();
    for level in (0..16).filter(|&level| used.contains(&level) || want_of(level).is_some()) {
        let is_shared_now = |lane: &&mut Lane| {
            let first = lane.levels[0];
            (!lane.is_wanted || first == 0) && now.lane(first) == now.lane(level)
        };
        match (want_of(level), lanes.iter_mut().find(is_shared_now)) {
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

/// Every way to give each lane at least one packet a round, in a table of at most `entries` entries.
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

/// Lanes take arbitration_table, so that none waits for a whole burst of another.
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

/// The lines to add to `options`. `used` are the levels in use, which always include 0.
pub fn opensm_lines(
    wanted: &[Want],
    used: &[u8],
    options: &Options,
    hardware: PortHardware,
) -> Result<Vec<String>, String> {
    if let Some(twice) = (0..16).find(|&level| wanted.iter().filter(|want| want.service_level == level).count() > 1) {
        return Err(format!("level {twice} is wanted twice"));
    }
    let now = options.fabric_tables(hardware).switch;
    let lanes = lanes(wanted, used, &now, hardware.mtu)?;
    if lanes.len() > hardware.lanes.into() {
        return Err(format!("that takes {} lanes, and the ports have {}", lanes.len(), hardware.lanes));
    }
    let lane_of = |level: u8| match lanes.iter().position(|lane| lane.levels.contains(&level)) {
        Some(lane) => lane.to_string(),
        None if now.lane(level) == DROP => DROP.to_string(),
        None => "0".into(),
    };
    let sl2vl = (0..16).map(lane_of).collect::<Vec<_>>().join(",");
    let packets = best_allotment(&lanes, hardware.table_entries.min(MAX_ENTRIES))?;
    Ok(options.lines_to_program(lanes.len(), &sl2vl, &arbitration(packets)))
}
