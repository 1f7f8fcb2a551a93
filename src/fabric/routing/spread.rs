//! How the routes spread some destinations over the ports of one switch.

use std::collections::BTreeMap;

use super::shortest::PortSet;
use crate::fabric::wording::MAX_NAMED;
use crate::survey::routes::Address;

/// A link that is this part as crowded as the worst is named with it.
pub const ALIKE: f64 = 0.9;

/// The destinations behind one port that had the same ports to choose from.
#[derive(Default)]
pub struct Load {
    /// A destination counts in part if only part of its traffic comes this way.
    pub amount: f64,
    /// How many there are, counting each in full.
    pub count: usize,
    /// The first of them.
    pub examples: Vec<Address>,
    last: Option<Address>,
}

#[derive(Default)]
pub struct Spread(Vec<(PortSet, BTreeMap<u8, Load>)>);

/// A port whose load could have gone elsewhere.
pub struct Choice<'a> {
    pub port: u8,
    pub load: &'a Load,
    /// The ports that lead as directly to the same destinations, itself included.
    pub port_count: usize,
    /// All that those carry, also for other destinations.
    pub total: f64,
}

impl Spread {
    /// The parts of one destination must be added one after another.
    pub fn add(&mut self, choices: PortSet, port: u8, to: Address, amount: f64) {
        let group = self.0.iter().position(|(own, _)| *own == choices).unwrap_or_else(|| {
            self.0.push((choices, BTreeMap::new()));
            self.0.len() - 1
        });
        let load = self.0[group].1.entry(port).or_default();
        load.amount += amount;
        if load.last.replace(to) != Some(to) {
            load.count += 1;
            load.examples.extend((load.count <= MAX_NAMED).then_some(to));
        }
    }

    /// It leaves out a route that had no choice, and one that takes a longer way, for which the engine may have its reason.
    pub fn choices(&self) -> Vec<Choice<'_>> {
        let mut totals: BTreeMap<u8, f64> = BTreeMap::new();
        for (port, load) in self.0.iter().flat_map(|(_, loads)| loads) {
            *totals.entry(*port).or_default() += load.amount;
        }
        let mut choices = Vec::new();
        for (ports, loads) in self.0.iter().filter(|(ports, _)| ports.count() > 1) {
            let total = totals.iter().filter(|(port, _)| ports.contains(**port)).map(|(_, amount)| amount).sum();
            for (&port, load) in loads.iter().filter(|(port, _)| ports.contains(**port)) {
                choices.push(Choice { port, load, port_count: ports.count(), total });
            }
        }
        choices
    }
}
