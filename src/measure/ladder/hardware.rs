//! The rungs that the node itself gives: its link and its PCIe path. A given fabric adds the path through it.

use super::fabric_path::FabricPath;
use super::steps::LayerRate;
use crate::fact::{Fact, List};
use crate::measure::benchmarks::run::{GIGABIT, Layer};
use crate::measure::benchmarks::suspects::Surroundings;
use crate::measure::given_fabric::GivenFabric;
use crate::subjects::gpu::GpuFacts;
use crate::subjects::hca::{Card, Fabric};
use crate::subjects::host::cpu::Cpu;
use crate::subjects::placement::Placement;
use crate::subjects::usage::port::Port;

pub struct Hardware<'a> {
    pub ports: &'a List<Port>,
    pub cards: &'a List<Card>,
    pub placements: &'a [Placement],
    pub cpus: &'a [Cpu],
    pub gpus: &'a GpuFacts,
    pub host_name: &'a Fact<String>,
    pub fabric: Option<&'a GivenFabric>,
}

/// The most that a port's link, its PCIe path and the path through the fabric can carry, where that is known.
#[derive(Default)]
pub struct Ceilings {
    pub link: Option<Ceiling>,
    pub pcie: Option<Ceiling>,
    pub fabric: Option<Ceiling>,
}

pub struct Ceiling {
    pub name: String,
    pub rate: LayerRate,
}

impl Hardware<'_> {
    /// The active port that `name` means. That is `DEVICE/PORT`, a device, or for a node with one active port nothing.
    pub fn port(&self, name: Option<&str>) -> Option<&Port> {
        let is_named = |port: &&Port| name.is_none_or(|name| name == port.link.name || name == port.link.hca.name);
        let active: Vec<&Port> =
            self.ports.items.iter().filter(is_named).filter(|port| port.link.is_active().holds(true)).collect();
        let active = Port::links_among(active);
        // Given only a device, perftest takes its first port.
        active.first().copied().filter(|first| active.len() == 1 || (name.is_some() && first.link.number == 1))
    }

    pub fn surroundings(&self, name: Option<&str>) -> Surroundings<'_> {
        let port = self.port(name);
        let card = port.and_then(|port| self.cards.card_of(&port.link.hca));
        let placement = card.and_then(|card| self.placements.iter().find(|placement| placement.name == card.name));
        Surroundings { port, card, placement, cpus: self.cpus, gpus: self.gpus }
    }

    /// Omni-Path and TrueScale loop back in the driver. Without the node, the device's name tells.
    pub fn loopback_is_cpu_copy(&self, name: Option<&str>) -> bool {
        match self.port(name) {
            Some(port) => port.link.hca.is_omni_path().holds(true),
            None => name.is_some_and(|name| name.starts_with("hfi1_") || name.starts_with("qib")),
        }
    }

    /// A port on Ethernet has no path through an InfiniBand fabric.
    pub fn fabric_path(&self, name: Option<&str>) -> FabricPath {
        let port = self.port(name);
        let is_elsewhere = port.is_some_and(|port| port.link.fabric.is(Fabric::Infiniband).holds(false));
        match self.fabric.filter(|_| !is_elsewhere) {
            Some(fabric) => FabricPath::widest(&fabric.survey, &fabric.paths_of(port, self.host_name)),
            None => FabricPath::not_given(),
        }
    }

    pub fn ceilings(&self, name: Option<&str>) -> Ceilings {
        let Some(link) = self.port(name).map(|port| &port.link).filter(|link| !link.hca.is_software.holds(true)) else {
            return Ceilings::default();
        };
        let speed = link.width.zip(&link.speed, |width, speed| format!(" at {width}X {}", speed.name()));
        let speed = speed.get().filter(|_| link.fabric.holds(Fabric::Infiniband)).cloned().unwrap_or_default();
        let card = self.cards.card_of(&link.hca).filter(|card| card.has_physical_pcie.holds(true));
        let pcie = card.map(|card| &card.function.pcie);
        Ceilings {
            link: Ceiling::of(Layer::Link, format!("data rate of {}{speed}", link.name), &link.data_gbps),
            pcie: pcie
                .and_then(|pcie| Ceiling::of(Layer::Pcie, pcie.link.get().cloned().unwrap_or_default(), &pcie.gbps)),
            fabric: None,
        }
    }
}

impl Ceiling {
    fn of(layer: Layer, name: String, gbps: &Fact<f64>) -> Option<Self> {
        gbps.get()?;
        Some(Self { name, rate: LayerRate { layer, bytes_per_second: gbps.map(|gbps| gbps * GIGABIT) } })
    }
}

impl Ceilings {
    pub fn with_path(self, path: &FabricPath) -> Self {
        let which = if path.is_traced.holds(true) { "narrowest link" } else { "the slower host's own link" };
        let name = path.narrowest.zip(&path.rate, |link, rate| format!("{which}: {link} at {rate}"));
        Self { fabric: name.into_value().ok().and_then(|name| Ceiling::of(Layer::Fabric, name, &path.gbps)), ..self }
    }

    /// From the top down, each slower than the one before. PCIe alone does not count, since it may be far above the link.
    pub fn descending(&self) -> Vec<&LayerRate> {
        let pcie = self.pcie.as_ref().filter(|_| self.link.is_some());
        let mut layers: Vec<&LayerRate> = Vec::new();
        for Ceiling { rate, .. } in [self.link.as_ref(), pcie, self.fabric.as_ref()].into_iter().flatten() {
            if layers.last().is_none_or(|above| rate.bytes_per_second.get() < above.bytes_per_second.get()) {
                layers.push(rate);
            }
        }
        layers
    }

    /// The most that verbs between two nodes can reach.
    pub fn lowest(&self) -> Option<&LayerRate> {
        self.descending().pop()
    }
}
