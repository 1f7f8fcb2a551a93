//! Plants faults at random, one to a cable. It avoids only what no reader could tell from the tools' output:
//!
//! - Narrow or slow cables on half of a level's links, which may be the design.
//! - A host at QDR or FDR10 among faster ones, since ibsim then has iblinkinfo say that its card can do no more.
//! - Cables missing from half of the switches that are wired alike, which may be the design too.
//! - A switch that lacks equally many cables to each switch above it, since a leaf for storage may be wired so.
//! - A silent host on a leaf that lacks an uplink, since the silent port may be that uplink.

use std::collections::BTreeMap;

use super::dice::Dice;
use super::tree::{Port, SPEEDS, Tree, id};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Narrow,
    Slow,
    Missing,
    RisingErrors,
    Flapping,
    OldLinkDowns,
    StuckCounter,
    SilentHost,
}

impl Kind {
    pub const ALL: [Self; 8] = [
        Self::Narrow,
        Self::Slow,
        Self::Missing,
        Self::RisingErrors,
        Self::Flapping,
        Self::OldLinkDowns,
        Self::StuckCounter,
        Self::SilentHost,
    ];

    pub fn rule(self) -> &'static str {
        match self {
            Self::Narrow => "fabric-link-narrow",
            Self::Slow => "fabric-link-slow",
            Self::Missing => "fabric-uplink-missing",
            Self::RisingErrors => "fabric-link-errors",
            Self::Flapping => "fabric-link-flapping",
            Self::OldLinkDowns => "fabric-link-down-total",
            Self::StuckCounter => "fabric-counter-saturated",
            Self::SilentHost => "fabric-scan-incomplete",
        }
    }

    /// The others may be long past.
    pub fn deserves_warning(self) -> bool {
        !matches!(self, Self::OldLinkDowns | Self::StuckCounter)
    }
}

pub struct Fault {
    pub kind: Kind,
    pub cable: usize,
    /// The end that counts the errors.
    pub receiver: Port,
    pub sender: Port,
}

/// Commands for ibsim's console.
#[derive(Default)]
pub struct Script {
    pub before_readings: Vec<String>,
    pub between_readings: Vec<String>,
}

impl Script {
    fn count(&mut self, port: Port, counter: &str, [first, second]: [usize; 2]) {
        let set =
            |value| format!("PerformanceSet \"{}\"[{}] PortCounters.{counter}={value}", id(port.node), port.number);
        self.before_readings.push(set(first));
        self.between_readings.push(set(second));
    }
}

pub struct Planted {
    pub tree: Tree,
    pub faults: Vec<Fault>,
    pub script: Script,
}

impl Planted {
    /// A kind is left out where the tree has no place for it.
    pub fn new(tree: Tree, kinds: &[Kind], dice: &mut Dice) -> Self {
        let mut planted = Self { tree, faults: Vec::new(), script: Script::default() };
        for &kind in kinds {
            let places = Vec::from_iter((0..planted.tree.cables.len()).filter(|&cable| planted.can_tell(kind, cable)));
            if !places.is_empty() {
                planted.plant(kind, dice.pick(&places), dice);
            }
        }
        planted.add_harmless_counts(dice);
        planted
    }

    pub fn cables_with(&self, kinds: &[Kind]) -> Vec<usize> {
        self.faults.iter().filter(|fault| kinds.contains(&fault.kind)).map(|fault| fault.cable).collect()
    }

    /// The adapters that answer. The tools run on the first.
    pub fn live_adapters(&self) -> Vec<usize> {
        let (mut adapters, silent) = (self.tree.at_level(0), self.cables_with(&[Kind::SilentHost]));
        adapters.retain(|&node| silent.iter().all(|&cable| self.tree.cables[cable].lower.node != node));
        adapters
    }

    fn can_tell(&self, kind: Kind, cable: usize) -> bool {
        let Self { tree, .. } = self;
        let (own, level) = (&tree.cables[cable], tree.level_of(cable));
        let others = |kinds: &[Kind]| self.cables_with(kinds).into_iter().map(|other| &tree.cables[other]);
        let is_telling = match kind {
            Kind::Narrow | Kind::Slow => {
                let alike = (0..tree.cables.len()).filter(|&other| tree.level_of(other) == level).count();
                let odd = self.cables_with(&[Kind::Narrow, Kind::Slow, Kind::Missing]);
                2 * (odd.iter().filter(|&&other| tree.level_of(other) == level).count() + 1) < alike
            }
            Kind::Missing => {
                level > 0
                    && self.leaves_a_majority(cable)
                    && !self.leaves_evenly_fewer(cable)
                    && others(&[Kind::SilentHost]).all(|silent| silent.upper.node != own.lower.node)
            }
            Kind::SilentHost => {
                level == 0
                    && own.lower.node != tree.at_level(0)[0]
                    && others(&[Kind::Missing]).all(|missing| missing.lower.node != own.upper.node)
            }
            _ => true,
        };
        is_telling && !self.cables_with(&Kind::ALL).contains(&cable)
    }

    /// Whether most switches that are wired like the cable's lower one still have all their uplinks without it.
    fn leaves_a_majority(&self, cable: usize) -> bool {
        let (cables, own) = (&self.tree.cables, &self.tree.cables[cable]);
        let mut alike = Vec::from_iter(
            cables.iter().filter(|other| other.upper.node == own.upper.node).map(|other| other.lower.node),
        );
        alike.dedup();
        let lacks_one = |node: usize| cables.iter().any(|other| other.lower.node == node && other.is_missing);
        let would_lack = alike.iter().filter(|&&node| node == own.lower.node || lacks_one(node)).count();
        2 * would_lack < alike.len()
    }

    fn leaves_evenly_fewer(&self, cable: usize) -> bool {
        let cables = &self.tree.cables;
        let mut left = BTreeMap::<usize, usize>::new();
        for (at, other) in cables.iter().enumerate().filter(|(_, other)| other.lower.node == cables[cable].lower.node) {
            *left.entry(other.upper.node).or_default() += usize::from(at != cable && !other.is_missing);
        }
        left.values().min() == left.values().max()
    }

    fn plant(&mut self, kind: Kind, place: usize, dice: &mut Dice) {
        let is_to_host = self.tree.level_of(place) == 0;
        let (cable, script) = (&mut self.tree.cables[place], &mut self.script);
        let (receiver, sender) = dice.pick(&[(cable.lower, cable.upper), (cable.upper, cable.lower)]);
        match kind {
            Kind::Narrow => cable.lanes = if cable.speed == "HDR" { dice.pick(&[1, 2]) } else { 1 },
            Kind::Slow => {
                let mut slower = Vec::from_iter(SPEEDS.into_iter().take_while(|&speed| speed != cable.speed));
                slower.retain(|speed| !(is_to_host && ["QDR", "FDR10"].contains(speed)));
                cable.speed = dice.pick(&slower);
            }
            Kind::Missing => cable.is_missing = true,
            Kind::RisingErrors => {
                let (counter, start) = (dice.pick(&["SymbolErrorCounter", "PortRcvErrors"]), dice.pick(&[0, 1200]));
                script.count(receiver, counter, [start, start + dice.roll(2000..=50_000)]);
            }
            Kind::Flapping | Kind::OldLinkDowns => {
                let (start, rise) = (dice.roll(7..=40), if kind == Kind::Flapping { dice.roll(2..=9) } else { 0 });
                for end in [receiver, sender] {
                    script.count(end, "LinkDownedCounter", [start, start + rise]);
                }
            }
            Kind::StuckCounter => {
                let counters =
                    [("SymbolErrorCounter", 65535), ("PortRcvErrors", 65535), ("LinkErrorRecoveryCounter", 255)];
                let (counter, most) = dice.pick(&counters);
                script.count(receiver, counter, [most; 2]);
            }
            // It drops every query of attribute 17, NodeInfo.
            Kind::SilentHost => script.before_readings.push(format!("Error \"{}\"[1] 100 17", id(cable.lower.node))),
        }
        self.faults.push(Fault { kind, cable: place, receiver, sender });
    }

    /// What any busy fabric counts.
    fn add_harmless_counts(&mut self, dice: &mut Dice) {
        for (counter, values) in [
            ("PortXmitWait", [900_000, 5_000_000]),
            ("PortXmitWait", [u32::MAX as usize; 2]),
            ("PortRcvSwitchRelayErrors", [30, 45]),
            ("VL15Dropped", [2, 6]),
        ] {
            let cable = &self.tree.cables[dice.roll(0..=self.tree.cables.len() - 1)];
            self.script.count(cable.upper, counter, values);
        }
        let faulty = self.cables_with(&Kind::ALL);
        if let Some(cable) =
            (0..self.tree.cables.len()).find(|&at| self.tree.level_of(at) == 0 && !faulty.contains(&at))
        {
            // A host that reboots forgets its own count.
            self.script.count(self.tree.cables[cable].upper, "LinkDownedCounter", [11, 12]);
        }
    }
}
