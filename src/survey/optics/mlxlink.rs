//! The names and values in mlxlink's output.

use super::reading::{Flag, Measure, Quantity, Reading};
use super::record::Record;
use crate::fact::{Fact, Gap};
use crate::survey::rate::Speed;
use crate::survey::topology::PortId;

pub const TOOL: &str = "mlxlink";
const COMMAND: &str = "mlxlink -m -c";
/// The first starts a port's output.
pub const SECTIONS: [&str; 5] =
    ["Operational Info", "Supported Info", "Troubleshooting Info", "Module Info", "Physical Counters and BER Info"];

const MEASURES: [(&str, Quantity); 5] = [
    ("Temperature [C]", Quantity::Celsius),
    ("Voltage [mV]", Quantity::Millivolts),
    ("Bias Current [mA]", Quantity::BiasMilliamperes),
    ("Tx Power Current [dBm]", Quantity::SentDbm),
    ("Rx Power Current [dBm]", Quantity::ReceivedDbm),
];
/// The name, its meaning, and whether that is a failure of the module.
const FLAGS: [(&str, &str, bool); 8] = [
    ("Module FW Fault", "a fault in its firmware", true),
    ("DataPath FW Fault", "a fault in its data path", true),
    ("Tx Fault [per lane]", "a transmitter fault", true),
    ("Rx LOS [per lane]", "loss of signal from the other end", false),
    ("Rx CDR LOL [per lane]", "no lock on the other end's signal", false),
    ("Tx LOS [per lane]", "loss of signal from its own port", false),
    ("Tx CDR LOL [per lane]", "no lock on its own port's signal", false),
    ("Tx Adaptive EQ Fault [per lane]", "failed equalization of its own port's signal", false),
];
const MODULE_STATE: &str = "Module State";
const MINUTES: &str = "Time Since Last Clear [Min]";
const RAW_BER: &str = "Raw Physical BER";
const EFFECTIVE_BER: &str = "Effective Physical BER";
const SYMBOL_BER: &str = "Symbol BER";
const STATUS_CODE: &str = "Status Opcode";
const ENABLED_SPEEDS: &str = "Enabled Link Speed";
const CABLE_SPEEDS: &str = "Supported Cable Speed";

/// No other tool prints it, so it counts even without the headings, as after grep.
pub fn is_own_field(name: &str) -> bool {
    [MINUTES, RAW_BER, EFFECTIVE_BER, SYMBOL_BER, STATUS_CODE].contains(&name)
        || MEASURES.iter().any(|measure| measure.0 == name)
        || FLAGS.iter().any(|flag| flag.0 == name)
}

pub fn is_field(name: &str) -> bool {
    is_own_field(name)
        || ["State", "Speed", "Width", "FEC", "Recommendation", MODULE_STATE, ENABLED_SPEEDS, CABLE_SPEEDS]
            .contains(&name)
}

pub fn reading(record: &Record, name: String, port: Option<PortId>) -> Reading {
    let text = |name| record.parsed(name, COMMAND, |value| (!["", "N/A"].contains(&value)).then(|| value.to_owned()));
    let amount = |name| record.parsed(name, COMMAND, |value| number(value).filter(|amount| *amount >= 0.0));
    let [enabled, of_cable] = [ENABLED_SPEEDS, CABLE_SPEEDS].map(|name| text(name).map(|list| speeds(list)));
    let (raw_ber, effective_ber) = (amount(RAW_BER), amount(EFFECTIVE_BER));
    // Where grep has dropped the line on FEC, the two rates still show it.
    let has_fewer_errors_left = || raw_ber.zip(&effective_ber, |raw, effective| effective < raw).uncited();
    Reading {
        name,
        host: record.origin.host.clone().filter(|_| record.origin.lid().is_none()),
        port,
        state: text("State"),
        status_code: record.parsed(STATUS_CODE, COMMAND, |code| code.parse().ok()),
        recommendation: text("Recommendation"),
        speed: text("Speed").map(|speed| speed.strip_prefix("IB-")?.parse().ok()),
        width: record.parsed("Width", COMMAND, |width| width.strip_suffix(['x', 'X'])?.parse().ok()),
        best_speed: enabled
            .zip(&of_cable, |enabled, of_cable| enabled.iter().copied().filter(|speed| of_cable.contains(speed)).max()),
        corrects_errors: text("FEC").map(|fec| fec != "No FEC").or_on_any_gap(has_fewer_errors_left),
        minutes_since_clear: amount(MINUTES),
        raw_ber,
        effective_ber,
        symbol_ber: amount(SYMBOL_BER),
        measures: measures(record),
        flags: flags(record),
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// As in `0x00000075 (HDR,EDR,FDR,QDR,SDR)`.
fn speeds(list: &str) -> Vec<Speed> {
    list.split(['(', ',', ')']).filter_map(|name| name.trim().parse().ok()).collect()
}

/// As in `1.2,1.4 [-9.9..7]`.
fn measures(record: &Record) -> Result<Vec<Measure>, Gap> {
    let (mut measures, mut has_any) = (Vec::new(), false);
    for (name, quantity) in MEASURES {
        let Some(field) = record.field(name) else { continue };
        has_any = true;
        let Some((values, limits)) = field.value.split_once('[') else { continue };
        let range = |_: &str| {
            let (low, high) = limits.strip_suffix(']')?.split_once("..")?;
            Some((Option::<Vec<f64>>::from_iter(values.split(',').map(number))?, number(low)?, number(high)?))
        };
        if field.value.contains("N/A") {
            continue;
        }
        let (values, low, high) = record.parsed(name, COMMAND, range).into_value()?;
        if low < high {
            let values = values.into_iter().map(|value| field.shows(value)).collect();
            measures.push(Measure {
                quantity,
                values,
                low: Fact::known(low),
                high: Fact::known(high),
                has_only_own_lanes: true,
            });
        }
    }
    if has_any { Ok(measures) } else { Err(record.lack(COMMAND)) }
}

/// Older cards show a module without any flags.
fn flags(record: &Record) -> Result<Vec<Flag>, Gap> {
    let mut flags = Vec::new();
    if let Some(field) = record.field(MODULE_STATE).filter(|field| field.value.starts_with("Fault")) {
        flags.push(Flag { meaning: field.shows("that it is in its fault state".into()), is_failure: true });
    }
    let set = |name: &str| record.field(name).filter(|field| field.value.split(',').any(|lane| lane.trim() == "1"));
    for (name, meaning, is_failure) in FLAGS {
        // Without a signal there is nothing to lock on.
        let follows_from_loss = name.contains("CDR LOL") && set(&name.replace("CDR LOL", "LOS")).is_some();
        if let Some(field) = set(name).filter(|_| !follows_from_loss) {
            flags.push(Flag { meaning: field.shows(meaning.into()), is_failure });
        }
    }
    let mut names = FLAGS.iter().map(|flag| flag.0).chain(MEASURES.map(|measure| measure.0));
    if names.any(|name| record.field(name).is_some()) { Ok(flags) } else { Err(record.lack(COMMAND)) }
}
