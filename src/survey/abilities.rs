//! What each port supports and is allowed, from smpquery portinfo and ibportstate.

use std::collections::BTreeMap;

use super::line::{Line, Parser};
use super::rate::{LinkRate, Speed};
use super::topology::{PortId, Topology};
use crate::fact::{Evidence, Fact};
use crate::text::word_after;

const TOOL: &str = "smpquery portinfo";
const MAX_RECORDS: usize = 200_000;
/// PortInfo lacks FDR10, which is in a vendor's attribute.
#[rustfmt::skip]
const LANE_RATES: [(&str, Speed); 8] = [
    ("2.5", Speed::Sdr), ("5.0", Speed::Ddr), ("10.0", Speed::Qdr), ("14.0625", Speed::Fdr),
    ("25.78125", Speed::Edr), ("53.125", Speed::Hdr), ("106.25", Speed::Ndr), ("212.5", Speed::Xdr),
];

#[derive(Debug, Default)]
pub struct Abilities(BTreeMap<PortId, PortAbilities>);

#[derive(Debug)]
pub struct PortAbilities {
    /// In bytes.
    pub mtu_cap: Fact<u16>,
    pub supported: Fact<Modes>,
    pub enabled: Fact<Modes>,
}

/// The widths and speeds that a port offers.
#[derive(Clone, Debug, Default)]
pub struct Modes {
    widths: Vec<u8>,
    speeds: Vec<Speed>,
}

impl Abilities {
    pub fn of(&self, port: PortId) -> Option<&PortAbilities> {
        self.0.get(&port)
    }
}

impl Modes {
    pub fn has(&self, rate: LinkRate) -> bool {
        let speed = if rate.speed == Speed::Fdr10 { Speed::Qdr } else { rate.speed };
        self.widths.contains(&rate.width) && self.speeds.contains(&speed)
    }

    /// The best that both offer. More than four lanes take a special cable, so they do not count.
    pub fn best_with(&self, other: &Self) -> Option<LinkRate> {
        let width = self.widths.iter().filter(|width| **width <= 4 && other.widths.contains(width)).max()?;
        let speed = self.speeds.iter().filter(|speed| other.speeds.contains(speed)).max()?;
        Some(LinkRate { width: *width, speed: *speed })
    }

    pub fn best(&self) -> Option<LinkRate> {
        self.best_with(self)
    }
}

/// The fields of one port. Only those that are used are kept, so the M_Key goes nowhere.
#[derive(Default)]
struct Record {
    lid: Option<u16>,
    port: u8,
    mtu_cap: Option<Fact<u16>>,
    supported: Listed,
    enabled: Listed,
}

#[derive(Default)]
struct Listed {
    modes: Modes,
    evidence: Vec<Evidence>,
    /// The extended speeds come last. A record that is cut before them would look like that of a slow port.
    is_whole: bool,
}

impl Listed {
    /// As in `1X or 4X` or `2.5 Gbps or 10.0 Gbps`.
    fn add(&mut self, name: &str, value: &str, line: &Line) {
        for word in value.split_whitespace() {
            self.modes.widths.extend(word.strip_suffix('X').and_then(|width| width.parse::<u8>().ok()));
            self.modes.speeds.extend(LANE_RATES.iter().find(|(rate, _)| *rate == word).map(|(_, speed)| *speed));
        }
        self.modes.widths.sort_unstable();
        self.modes.widths.dedup();
        self.modes.speeds.sort_unstable();
        self.modes.speeds.dedup();
        self.is_whole |= name.starts_with("LinkSpeedExt") && !value.is_empty();
        if self.evidence.len() < 3 {
            self.evidence.push(line.evidence());
        }
    }

    fn into_fact(self) -> Fact<Modes> {
        if self.is_whole { Fact::known(self.modes).citing(self.evidence) } else { lacking("the extended speeds") }
    }
}

fn lacking<T>(field: &str) -> Fact<T> {
    Fact::undecided(format!("the output of {TOOL} lacks {field}"))
}

impl Record {
    /// From what follows `# Port info:`, as in `Lid 4 port 8` or `DR path slid 65535; dlid 65535; 0,1 port 1`.
    fn opened_by(address: &str) -> Option<Self> {
        let lid = word_after(address, "Lid").filter(|_| !address.contains("DR path")).and_then(|lid| lid.parse().ok());
        Some(Self { lid, port: word_after(address, "port")?.parse().ok()?, ..Self::default() })
    }

    fn add(&mut self, name: &str, value: &str, line: &Line) {
        match name {
            "Lid" => self.lid = self.lid.or(value.parse().ok()),
            "MtuCap" => self.mtu_cap = value.parse().ok().filter(|bytes| *bytes >= 256).map(|bytes| line.shows(bytes)),
            _ if !name.starts_with("LinkWidth") && !name.starts_with("LinkSpeed") => {}
            _ if name.contains("Supported") => self.supported.add(name, value, line),
            _ if name.contains("Enabled") => self.enabled.add(name, value, line),
            _ => {}
        }
    }

    /// A LID that several subnets have tells no port.
    fn port(&self, topology: &Topology) -> Option<PortId> {
        let &[owner] = topology.ports_with_lid(self.lid?) else { return None };
        // To an adapter, port 0 is the one that was asked.
        let is_owner = self.port == 0 && !topology.is_switch(owner.node);
        let port = if is_owner { owner } else { PortId { node: owner.node, number: self.port } };
        topology.port(port).map(|_| port)
    }
}

#[derive(Default)]
pub struct AbilityParser {
    records: Vec<Record>,
    is_open: bool,
}

impl Parser for AbilityParser {
    fn read(&mut self, line: &Line) -> Option<&'static str> {
        if let Some(address) = line.text.strip_prefix("# Port info:") {
            self.is_open = false;
            self.records.push(Record::opened_by(address)?);
            self.is_open = true;
            return Some(TOOL);
        }
        // Another heading, such as perfquery's, is followed by lines of the same form.
        self.is_open &= !line.text.starts_with('#');
        let record = self.records.last_mut().filter(|_| self.is_open)?;
        let (name, value) = line.text.split_once(":.").filter(|(name, _)| name.chars().all(char::is_alphanumeric))?;
        record.add(name, value.trim_start_matches('.'), line);
        Some(TOOL)
    }

    fn end_file(&mut self) {
        self.is_open = false;
    }

    fn refusal(&self) -> Option<String> {
        (self.records.len() > MAX_RECORDS).then(|| format!("more than {MAX_RECORDS} ports in the output of {TOOL}"))
    }
}

impl AbilityParser {
    /// Of several records of one port, the last counts.
    pub fn finish(self, topology: &Topology) -> Abilities {
        let mut ports = BTreeMap::new();
        for record in self.records {
            let Some(port) = record.port(topology) else { continue };
            let abilities = PortAbilities {
                mtu_cap: record.mtu_cap.unwrap_or_else(|| lacking("MtuCap")),
                supported: record.supported.into_fact(),
                enabled: record.enabled.into_fact(),
            };
            ports.insert(port, abilities);
        }
        Abilities(ports)
    }
}
