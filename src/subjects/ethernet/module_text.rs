//! The labels and units in the output of `ethtool -m`.

pub const TEMPERATURE: &str = "Module temperature";
pub const LIGHT_LIMITS: &str = "Laser rx power";
/// How ethtool starts the line of a lane's received light, by the kind of module and of its measurement.
pub const LIGHT: [&str; 2] = ["Receiver signal", "Rcvr signal"];
pub const HAS_LIMITS: &str = "Alarm/warning flags implemented";
/// The least that a module can report, 0.0001 mW.
const DARK_DBM: f64 = -40.0;
/// A lane this far below the low alarm could carry no data. So on a link that is up, it is not in use.
const UNUSED_LANE_DB: f64 = 10.0;

/// The most light that a lane shows while it is not in use.
pub fn unused_lane_dbm(low_alarm_dbm: Option<f64>) -> f64 {
    low_alarm_dbm.map_or(DARK_DBM, |alarm| DARK_DBM.max(alarm - UNUSED_LANE_DB))
}

pub fn number_before(unit: &str, value: &str) -> Option<f64> {
    value.split_once(unit)?.0.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn celsius(value: &str) -> Option<f64> {
    number_before("degrees C", value)
}

/// From the milliwatts, since ethtool's own dBm may be `-inf`.
pub fn dbm(value: &str) -> Option<f64> {
    let dbm = 10.0 * number_before("mW", value).filter(|milliwatts| *milliwatts >= 0.0)?.log10();
    Some((dbm.max(DARK_DBM) * 100.0).round() / 100.0)
}
