//! The table of service levels: each one's users, lane and share of the link.

use serde::Serialize;

use crate::subjects::opensm::{FabricTables, Tables, User, levels_in_use, users_of_level};

#[derive(Debug, Serialize)]
pub struct Row {
    pub service_level: u8,
    pub users: Vec<String>,
    pub adapter: Option<LaneShare>,
    pub switch: Option<LaneShare>,
}

/// Shares are fractions of the link, for the lane as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LaneShare {
    pub lane: u8,
    /// While this level and those in use are busy.
    pub share: f64,
    /// While every level is.
    pub least_share: f64,
}

/// A row for each of the 16 levels. Without `tables` the rows show only users.
pub fn rows(tables: Option<&FabricTables>, users: &[User], mtu: u32) -> Vec<Row> {
    let in_use = levels_in_use(users);
    let row = |level| Row {
        service_level: level,
        users: users_of_level(users, level).into_value().unwrap_or_default(),
        adapter: tables.map(|tables| LaneShare::of(level, &tables.adapter, &in_use, mtu)),
        switch: tables.map(|tables| LaneShare::of(level, &tables.switch, &in_use, mtu)),
    };
    (0..16).map(row).collect()
}

impl LaneShare {
    fn of(level: u8, tables: &Tables, in_use: &[u8], mtu: u32) -> Self {
        let lane = tables.lane(level);
        let share = |busy: Vec<u8>| (tables.share(lane, &busy, mtu) * 1e4).round() / 1e4;
        Self { lane, share: share(tables.lanes_of(in_use.iter().copied())), least_share: share(tables.lanes_of(0..16)) }
    }
}
