//! Follows each service level in use to its lane.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::options::{PortKind, TABLE_KEYS};
use super::reading::User;
use super::setup::Setup;
use super::tables::{DROP, Hardware, Stated, Tables, Turn, UNBOUNDED, packets, weight};
use crate::fact::{Fact, List};

/// A service level in use under OpenSM's files. There are none while QoS is off.
#[derive(Debug, Serialize, JsonSchema)]
pub struct ServiceLevel {
    /// As in `SL1`.
    pub name: String,
    /// From 0 to 15.
    pub number: u8,
    /// Who sends on it.
    pub users: Fact<Vec<String>>,
    /// Storage Scale, iSER or SRP is among them.
    pub carries_storage: Fact<bool>,
    /// The files are in force, and nothing else may choose the level for all of its users.
    pub is_certain: bool,
    /// It maps to lane 15, on adapters or on switches. This and the next three are unknown where they depend on the ports' hardware.
    pub is_dropped: Fact<bool>,
    /// Its lane has no weight in either arbitration table.
    pub has_no_weight: Fact<bool>,
    /// Its lane is only in the low table, and another lane in use is in the high table without a limit.
    pub is_outranked: Fact<bool>,
    /// It is not level 0, and has that level's lane.
    pub shares_default_lane: Fact<bool>,
}

/// Level 0 is always in use: it is what a program gets that asks for none.
pub fn in_use(users: &[User]) -> Vec<u8> {
    (0..16).filter(|&level| level == 0 || users.iter().any(|user| user.level.holds(level))).collect()
}

pub fn names_on(users: &[User], level: u8) -> Fact<Vec<String>> {
    let mut names = if level == 0 { vec!["all that set no level".to_owned()] } else { Vec::new() };
    let (mut cited, mut seen) = (Fact::known(()), HashSet::new());
    for user in users.iter().filter(|user| user.level.holds(level)) {
        if seen.insert(&user.name) {
            names.push(user.name.clone());
            cited = cited.because(&user.level);
        }
    }
    cited.map(|()| names)
}

pub fn collect(setup: &Setup, users: &List<User>, stated: Stated, is_in_force: bool) -> List<ServiceLevel> {
    let used = in_use(&users.items);
    let level = |&number: &u8| {
        let verdict = |keys: &[&str], test: &dyn Fn(&Tables, u8) -> bool| {
            let holds_on = |hardware: Hardware| {
                let tables = PortKind::BOTH.map(|kind| setup.options.tables(kind).on(hardware));
                tables.iter().any(|tables| test(tables, tables.lane(number)))
            };
            let likeliest = holds_on(stated.likeliest());
            setup.decides_lanes.and_then(|()| {
                if stated.plausible().all(|hardware| holds_on(hardware) == likeliest) {
                    return Fact::known(likeliest).citing(setup.options.evidence(keys));
                }
                Fact::undecided(format!(
                    "the lane and weight of SL{number} depend on the ports' hardware: see OperVLs and VLArbLowCap in \
                     `smpquery portinfo`, and give them to `advisor qos` as --lanes and --table-entries"
                ))
            })
        };
        let is_outranked = |tables: &Tables, lane| {
            let is_high = |lane| weight(&tables.vlarb_high, lane) > 0;
            let is_low_only = !is_high(lane) && weight(&tables.vlarb_low, lane) > 0;
            tables.high_limit == UNBOUNDED && is_low_only && tables.lanes_of(used.clone()).into_iter().any(is_high)
        };
        let own = || users.items.iter().filter(|user| user.level.holds(number));
        let unseen =
            |found: Fact<bool>| if found.holds(false) { users.gap.clone().map_or(found, Fact::unknown) } else { found };
        ServiceLevel {
            name: format!("SL{number}"),
            number,
            users: names_on(&users.items, number),
            carries_storage: unseen(Fact::known(own().any(|user| user.is_storage))),
            is_certain: is_in_force && (number == 0 || own().any(|user| user.is_certain)),
            is_dropped: verdict(&["sl2vl"], &|_, lane| lane == DROP),
            has_no_weight: verdict(&TABLE_KEYS[..3], &Tables::has_no_weight),
            is_outranked: match verdict(&TABLE_KEYS, &is_outranked) {
                found if PortKind::BOTH.iter().any(|&kind| setup.options.tables(kind).high_limit == UNBOUNDED) => {
                    unseen(found)
                }
                found => found,
            },
            shares_default_lane: verdict(&["sl2vl"], &|tables, lane| {
                number > 0 && lane != DROP && lane == tables.lane(0)
            }),
        }
    };
    List { items: used.iter().map(level).collect(), gap: users.gap.clone() }
}

/// Pairs of lanes whose weights differ and buy the same number of packets.
pub fn rounded_weights(setup: &Setup, hardware: Hardware) -> Fact<Vec<String>> {
    let pair_in = |table: &[Turn], lanes: &[u8]| {
        let mut pairs = lanes.iter().flat_map(|&a| lanes.iter().map(move |&b| (a, b)));
        let sent = |lane| packets(table, lane, hardware.mtu);
        let (a, b) = pairs.find(|&(a, b)| weight(table, a) != weight(table, b) && sent(a) == sent(b))?;
        Some(format!("lanes {a} and {b} have weights {} and {}", weight(table, a), weight(table, b)))
    };
    let mut found = Vec::new();
    for tables in PortKind::BOTH.map(|kind| setup.options.tables(kind).on(hardware)) {
        for pair in [&tables.vlarb_high, &tables.vlarb_low]
            .into_iter()
            .filter_map(|table| pair_in(table, &tables.lanes_of(0..16)))
        {
            if !found.contains(&pair) {
                found.push(pair);
            }
        }
    }
    setup.decides_lanes.map(|()| found).citing(setup.options.evidence(&["vlarb_high", "vlarb_low"]))
}
