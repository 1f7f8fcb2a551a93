//! The names and values in the output of `ethtool -m`.

use super::reading::{Flag, Measure, Quantity};
use super::record::{Field, Record};
use crate::fact::{Fact, Gap};
use crate::subjects::ethernet::module_text::{
    HAS_LIMITS, LIGHT, LIGHT_LIMITS, TEMPERATURE, celsius, dbm, number_before,
};

pub const TOOL: &str = "ethtool -m";
pub const IDENTIFIER: &str = "Identifier";

struct Labels {
    quantity: Quantity,
    /// How a reading's line starts, which depends on the kind of module.
    readings: &'static [&'static str],
    /// How the lines of its thresholds start.
    limits: &'static str,
    parse: fn(&str) -> Option<f64>,
}

#[rustfmt::skip]
const LABELS: [Labels; 5] = [
    Labels { quantity: Quantity::Celsius, readings: &[TEMPERATURE], limits: TEMPERATURE, parse: celsius },
    Labels { quantity: Quantity::Millivolts, readings: &["Module voltage"], limits: "Module voltage", parse: millivolts },
    Labels { quantity: Quantity::BiasMilliamperes, readings: &["Laser bias current", "Laser tx bias current"], limits: "Laser bias current", parse: milliamperes },
    Labels { quantity: Quantity::SentDbm, readings: &["Laser output power", "Transmit avg optical power"], limits: "Laser output power", parse: dbm },
    Labels { quantity: Quantity::ReceivedDbm, readings: &LIGHT, limits: LIGHT_LIMITS, parse: dbm },
];

fn millivolts(value: &str) -> Option<f64> {
    number_before("V", value).map(|volts| (volts * 1000.0).round())
}

fn milliamperes(value: &str) -> Option<f64> {
    number_before("mA", value)
}

/// Its first line. mlxlink's `Identifier` has no number.
pub fn starts(name: &str, value: &str) -> bool {
    name == IDENTIFIER && value.starts_with("0x") && value.contains('(')
}

pub fn is_field(name: &str, value: &str) -> bool {
    let is_measured =
        |labels: &Labels| labels.readings.iter().chain([&labels.limits]).any(|start| name.starts_with(start));
    name == HAS_LIMITS || name == "Tx fault" || (value != "Off" && LABELS.iter().any(is_measured))
}

fn is_reading(field: &Field, labels: &Labels) -> bool {
    labels.readings.iter().any(|start| field.name.starts_with(start))
        && !["alarm", "warning"].iter().any(|word| field.name.contains(word))
}

/// A reading is held against the warning thresholds, or the alarms where those are missing.
pub fn measures(record: &Record) -> Result<Vec<Measure>, Gap> {
    if record.field(HAS_LIMITS).is_some_and(|field| field.value == "No") {
        return Ok(Vec::new());
    }
    let mut measures = Vec::new();
    for labels in &LABELS {
        let readings = record.fields.iter().filter(|field| is_reading(field, labels));
        let values = Vec::from_iter(readings.map(|field| record.parsed(&field.name, TOOL, labels.parse)));
        if let Some(gap) = values.iter().find_map(Fact::gap) {
            return Err(gap.clone());
        }
        let limit = |side: &str| {
            let threshold =
                |kind| record.parsed(&format!("{} {side} {kind} threshold", labels.limits), TOOL, labels.parse);
            threshold("warning").or_on_any_gap(|| threshold("alarm"))
        };
        let (low, high) = (limit("low"), limit("high"));
        match low.get().zip(high.get()) {
            _ if values.iter().all(|value| value.holds(0.0)) && labels.quantity == Quantity::Celsius => {}
            _ if values.is_empty() => {}
            Some((least, most)) if least < most => {
                measures.push(Measure { quantity: labels.quantity, values, low, high, has_only_own_lanes: false });
            }
            // A module without limits has zeros for all of them.
            Some(_) => {}
            // These thresholds come last, so the output is cut.
            None if labels.quantity == Quantity::ReceivedDbm => {
                return Err(Gap::undecided(format!("{} lacks the module's thresholds", record.file.name)));
            }
            None => {}
        }
    }
    Ok(measures)
}

/// The alarms of a lane that is not in use are always set, so those for low readings are left to the readings.
pub fn flags(record: &Record) -> Vec<Flag> {
    let mut flags = Vec::new();
    for field in &record.fields {
        if field.name == "Tx fault" && field.value.contains("Yes") {
            flags.push(Flag { meaning: field.shows("a transmitter fault".into()), is_failure: true });
        } else if field.value == "On" && field.name.contains("high alarm") {
            flags.push(Flag { meaning: field.shows(format!("a {}", field.name.to_lowercase())), is_failure: false });
        }
    }
    flags
}
