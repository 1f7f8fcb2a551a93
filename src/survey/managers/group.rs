//! IPoIB's broadcast groups, and the codes of their rates.

use std::net::Ipv6Addr;

use crate::fact::Fact;
use crate::survey::rate::{LinkRate, Speed};

/// Each code with its Gb/s, in the order by which OpenSM admits a port. That counts what a lane carries after line
/// encoding, so 56 (4X FDR) comes after 60 (12X DDR).
const RATES: [(u8, f64); 23] = [
    (2, 2.5),
    (5, 5.0),
    (3, 10.0),
    (11, 14.0),
    (6, 20.0),
    (4, 30.0),
    (15, 25.0),
    (19, 28.0),
    (7, 40.0),
    (8, 60.0),
    (20, 50.0),
    (12, 56.0),
    (9, 80.0),
    (10, 120.0),
    (16, 100.0),
    (13, 112.0),
    (14, 168.0),
    (17, 200.0),
    (18, 300.0),
    (21, 400.0),
    (22, 600.0),
    (23, 800.0),
    (24, 1200.0),
];
/// The upper two bits of a rate or an MTU say how a query compares it.
const CODE_BITS: u8 = 0x3f;

#[derive(Clone, Debug)]
pub struct Group {
    /// Without the bit for full membership.
    pub pkey: u16,
    pub rate: Fact<GroupRate>,
    /// In bytes.
    pub mtu: Fact<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GroupRate(usize);

impl GroupRate {
    pub(super) fn from_field(field: u8) -> Option<Self> {
        RATES.iter().position(|(code, _)| *code == field & CODE_BITS).map(Self)
    }

    /// The highest that a port with this link may join. FDR10 passes for QDR.
    pub fn of_link(link: LinkRate) -> Self {
        let lane_gbps = match link.speed {
            Speed::Sdr => 2.5,
            Speed::Ddr => 5.0,
            Speed::Qdr | Speed::Fdr10 => 10.0,
            Speed::Fdr => 14.0,
            faster => faster.lane_gbps(),
        };
        let gbps = lane_gbps * f64::from(link.width);
        Self(RATES.iter().position(|(_, rate)| *rate == gbps).unwrap_or(RATES.len() - 1))
    }

    /// As `rate=` takes it in partitions.conf.
    pub fn code(self) -> u8 {
        RATES[self.0].0
    }

    pub fn gbps(self) -> f64 {
        RATES[self.0].1
    }
}

pub fn mtu_bytes(field: u8) -> Option<u16> {
    Some(field & CODE_BITS).filter(|code| (1..=5).contains(code)).map(|code| 128 << code)
}

/// The partition whose broadcast group has this MGID, if it is one.
pub fn broadcast_pkey(mgid: &str) -> Option<u16> {
    match mgid.parse::<Ipv6Addr>().ok()?.segments() {
        [0xff10..=0xff1f, 0x401b, pkey, 0, 0, 0, 0xffff, 0xffff] => Some(pkey & 0x7fff),
        _ => None,
    }
}
