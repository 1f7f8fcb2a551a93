//! The rungs that the node itself gives: its link and its PCIe path.

use crate::fact::{Fact, List};
use crate::measure::benchmarks::run::{GIGABIT, Layer};
use crate::subjects::hca::{Card, Fabric};
use crate::subjects::usage::port::Port;

pub struct Hardware<'a> {
    pub ports: &'a List<Port>,
    pub cards: &'a List<Card>,
}

impl Hardware<'_> {
    /// The port of that name, or the only active one that the name allows.
    pub fn port(&self, name: Option<&str>) -> Option<&Port> {
        let is_named = |port: &&Port| name.is_none_or(|name| name == port.link.name || name == port.link.hca.name);
        let active: Vec<&Port> =
            self.ports.items.iter().filter(is_named).filter(|port| port.link.is_active().holds(true)).collect();
        let active = Port::links_among(active);
        // Given only a device, perftest takes its first port.
        active.first().copied().filter(|first| active.len() == 1 || (name.is_some() && first.link.number == 1))
    }

    /// Omni-Path and TrueScale loop back in the driver. Without the node, the device's name tells.
    pub fn loopback_is_cpu_copy(&self, name: Option<&str>) -> bool {
        match self.port(name) {
            Some(port) => port.link.hca.is_omni_path().holds(true),
            None => name.is_some_and(|name| name.starts_with("hfi1_") || name.starts_with("qib")),
        }
    }

    /// The link's and the PCIe path's rate, each with its name.
    pub fn ceilings(&self, name: Option<&str>) -> Vec<(Layer, String, Fact<f64>)> {
        let Some(link) = self.port(name).map(|port| &port.link).filter(|link| !link.hca.is_software.holds(true)) else {
            return Vec::new();
        };
        let speed = link.width.zip(&link.speed, |width, speed| format!(" at {width}X {}", speed.name()));
        let speed = speed.get().filter(|_| link.fabric.holds(Fabric::Infiniband)).cloned().unwrap_or_default();
        let card = self.cards.card_of(&link.hca).filter(|card| card.has_physical_pcie.holds(true));
        let pcie = card.map(|card| {
            (Layer::Pcie, card.function.pcie.link.get().cloned().unwrap_or_default(), card.function.pcie.gbps.clone())
        });
        let all = [(Layer::Link, format!("data rate of {}{speed}", link.name), link.data_gbps.clone())]
            .into_iter()
            .chain(pcie);
        all.map(|(layer, name, gbps)| (layer, name, gbps.map(|gbps| gbps * GIGABIT)))
            .filter(|(_, _, rate)| rate.get().is_some())
            .collect()
    }
}
