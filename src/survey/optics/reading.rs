//! What mlxlink and ethtool say of one port.

use crate::fact::{Fact, Gap};
use crate::survey::rate::Speed;
use crate::survey::topology::PortId;

#[derive(Debug, Default)]
pub struct Optics {
    pub readings: Vec<Reading>,
}

#[derive(Debug)]
pub struct Reading {
    /// The host and device as far as the file names them, or else the place in the file.
    pub name: String,
    pub host: Option<String>,
    pub port: Option<PortId>,
    /// mlxlink's word, such as `Active`, `Polling` or `Disable`.
    pub state: Fact<String>,
    /// The firmware's `Status Opcode`.
    pub status_code: Fact<u32>,
    /// Its words for that code.
    pub recommendation: Fact<String>,
    /// `None` for Ethernet.
    pub speed: Fact<Option<Speed>>,
    pub width: Fact<u8>,
    /// The fastest InfiniBand speed that is enabled and that the cable supports.
    pub best_speed: Fact<Option<Speed>>,
    pub corrects_errors: Fact<bool>,
    pub minutes_since_clear: Fact<f64>,
    pub raw_ber: Fact<f64>,
    pub effective_ber: Fact<f64>,
    pub symbol_ber: Fact<f64>,
    /// Only those for which the module states limits. Copper has none.
    pub measures: Result<Vec<Measure>, Gap>,
    /// Only those that are set.
    pub flags: Result<Vec<Flag>, Gap>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Celsius,
    Millivolts,
    BiasMilliamperes,
    SentDbm,
    ReceivedDbm,
}

#[derive(Debug)]
pub struct Measure {
    pub quantity: Quantity,
    /// One for each lane, or one for the module.
    pub values: Vec<Fact<f64>>,
    pub low: Fact<f64>,
    pub high: Fact<f64>,
    /// mlxlink shows only the port's lanes, while ethtool shows all of the module's.
    pub has_only_own_lanes: bool,
}

#[derive(Debug)]
pub struct Flag {
    pub meaning: Fact<String>,
    /// The module says that it has failed. Other flags tell of a signal or a reading, now or since they were last read.
    pub is_failure: bool,
}
