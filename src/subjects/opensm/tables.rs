//! The tables that a port ends up with, and the share of the link that they give each lane.

use serde::Serialize;

/// The lane on which data is discarded.
pub const DROP: u8 = 15;
/// The high limit at which the low table has to wait for an idle link.
pub const UNBOUNDED: u8 = 255;
pub const BYTES_PER_WEIGHT: u32 = 64;
const BYTES_PER_HIGH_LIMIT: u32 = 4096;

/// What the ports can do, which limits the tables that they get.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct PortHardware {
    pub lanes: u8,
    pub table_entries: usize,
    pub mtu: u32,
}

/// What the user has said about the ports. OpenSM's files and sysfs say nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct StatedHardware {
    pub lanes: Option<u8>,
    pub table_entries: Option<usize>,
    pub mtu: Option<u32>,
}

impl StatedHardware {
    pub fn likeliest(self) -> PortHardware {
        PortHardware {
            lanes: self.lanes.unwrap_or(8),
            table_entries: self.table_entries.unwrap_or(8),
            mtu: self.mtu.unwrap_or(4096),
        }
    }

    /// A finding has to hold on each of these.
    pub fn plausible(self) -> impl Iterator<Item = PortHardware> {
        [(8, 8), (4, 8), (8, 64), (4, 64)].into_iter().map(move |(lanes, entries)| PortHardware {
            lanes: self.lanes.unwrap_or(lanes),
            table_entries: self.table_entries.unwrap_or(entries),
            ..self.likeliest()
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ArbitrationEntry {
    pub lane: u8,
    pub weight: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tables {
    /// How many data lanes the link runs with.
    pub lanes: u8,
    pub sl2vl: [u8; 16],
    pub vlarb_high: Vec<ArbitrationEntry>,
    pub vlarb_low: Vec<ArbitrationEntry>,
    pub high_limit: u8,
}

/// The tables of both kinds of port that carry data between nodes.
#[derive(Clone, Debug)]
pub struct FabricTables {
    pub adapter: Tables,
    pub switch: Tables,
}

pub fn weight(table: &[ArbitrationEntry], lane: u8) -> u32 {
    table.iter().filter(|entry| entry.lane == lane).map(|entry| u32::from(entry.weight)).sum()
}

/// The packets that a lane sends in one round of the table. An entry with any weight left sends a whole packet.
pub fn packets(table: &[ArbitrationEntry], lane: u8, mtu: u32) -> u32 {
    let turns = table.iter().filter(|entry| entry.lane == lane);
    turns.map(|entry| (u32::from(entry.weight) * BYTES_PER_WEIGHT).div_ceil(mtu)).sum()
}

impl Tables {
    /// OpenSM masks lanes to those that the link has, and cuts the tables to the port's size.
    pub fn on(&self, hardware: PortHardware) -> Self {
        let lanes = self.lanes.min(hardware.lanes);
        let mask = lanes.next_power_of_two() - 1;
        let fitted = |table: &[ArbitrationEntry]| {
            table
                .iter()
                .take(hardware.table_entries)
                .map(|entry| ArbitrationEntry { lane: entry.lane & mask, ..*entry })
                .collect()
        };
        Self {
            lanes,
            sl2vl: self.sl2vl.map(|lane| if lane == DROP { DROP } else { lane & mask }),
            vlarb_high: fitted(&self.vlarb_high),
            vlarb_low: fitted(&self.vlarb_low),
            high_limit: self.high_limit,
        }
    }

    pub fn lane(&self, level: u8) -> u8 {
        self.sl2vl[usize::from(level % 16)]
    }

    /// The lanes that these levels send on, each once.
    pub fn lanes_of(&self, levels: impl IntoIterator<Item = u8>) -> Vec<u8> {
        let lanes: Vec<u8> = levels.into_iter().map(|level| self.lane(level)).collect();
        (0..DROP).filter(|lane| lanes.contains(lane)).collect()
    }

    /// With one lane there is nothing to arbitrate.
    pub fn has_no_weight(&self, lane: u8) -> bool {
        self.lanes > 1 && lane != DROP && weight(&self.vlarb_high, lane) + weight(&self.vlarb_low, lane) == 0
    }

    /// The fraction of the link that `lane` gets while it and the `busy` lanes always have full packets to send.
    pub fn share(&self, lane: u8, busy: &[u8], mtu: u32) -> f64 {
        if lane == DROP || self.lanes == 1 {
            return if lane == DROP { 0.0 } else { 1.0 };
        }
        let contenders = (0..DROP).filter(|other| *other == lane || busy.contains(other));
        let total =
            |table: &[ArbitrationEntry]| contenders.clone().map(|other| packets(table, other, mtu)).sum::<u32>();
        let (high, low) = (total(&self.vlarb_high), total(&self.vlarb_low));
        let burst = f64::from((u32::from(self.high_limit) * BYTES_PER_HIGH_LIMIT).div_ceil(mtu).max(1));
        let high_part = match (high, low) {
            (0, _) => 0.0,
            (_, 0) => 1.0,
            _ if self.high_limit == UNBOUNDED => 1.0,
            _ => burst / (burst + 1.0),
        };
        let part =
            |table: &[ArbitrationEntry], total: u32| f64::from(packets(table, lane, mtu)) / f64::from(total.max(1));
        high_part * part(&self.vlarb_high, high) + (1.0 - high_part) * part(&self.vlarb_low, low)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::subjects::opensm::options::{Options, PortKind};
    use crate::subjects::opensm::reading::File;

    fn share_of_lane_0(conf: &str, mtu: u32) -> f64 {
        let options = Options::read(&File { path: "test".into(), text: conf.into() });
        options.tables(PortKind::Adapter).on(StatedHardware::default().likeliest()).share(0, &[1], mtu)
    }

    #[test]
    fn the_default_tables_give_two_levels_a_half_each() {
        assert_eq!(share_of_lane_0("", 4096), 0.5);
    }

    #[test]
    fn weights_count_in_whole_packets() {
        assert_eq!(share_of_lane_0("qos_vlarb_high 0:0\nqos_vlarb_low 0:192,1:64", 4096), 0.75);
        assert_eq!(share_of_lane_0("qos_vlarb_high 0:0\nqos_vlarb_low 0:4,1:64", 4096), 0.5);
        assert_eq!(share_of_lane_0("qos_vlarb_high 0:0\nqos_vlarb_low 0:4,1:64", 2048), 1.0 / 3.0);
    }

    #[test]
    fn the_high_limit_divides_the_link_between_the_tables() {
        assert_eq!(share_of_lane_0("qos_high_limit 6", 4096), 6.0 / 7.0);
        assert_eq!(share_of_lane_0("qos_high_limit 255", 4096), 1.0);
    }
}
