//! Reads `lspci -nnvv`, for captures without a PCI tree.

use super::pcie::{LinkEnd, PcieLink, is_address, is_gpu};
use crate::fact::{Cause, Evidence, Fact, Gap};
use crate::reader::garbled;
use crate::source::Observed;

pub struct LspciDevice<'a> {
    pub address: String,
    pub vendor: u32,
    pub device: u32,
    pub class: u32,
    heading: &'a str,
    details: Vec<&'a str>,
}

pub fn parse(seen: &Observed) -> Fact<Vec<LspciDevice<'_>>> {
    let mut devices: Vec<LspciDevice> = Vec::new();
    for line in seen.text.lines() {
        let first = line.split(' ').next().unwrap_or_default();
        let address = if first.matches(':').count() == 1 { format!("0000:{first}") } else { first.to_owned() };
        if !is_address(&address) {
            devices.last_mut().into_iter().for_each(|device| device.details.push(line.trim()));
            continue;
        }
        // Without `-n` there are only names, and a card that we cannot identify might be an RDMA card.
        let Some((class, vendor, device)) = ids(&line[first.len()..]) else {
            return garbled("lspci -n", line);
        };
        devices.push(LspciDevice { address, vendor, device, class, heading: line, details: Vec::new() });
    }
    if devices.is_empty() { garbled(&seen.origin, &seen.text) } else { Fact::known(devices) }
}

/// An older lspci leaves out a device whose header it cannot read. Its other warnings lose only details.
pub fn lost_device(seen: &Observed) -> Option<Gap> {
    let warning = seen.text.lines().find(|line| line.contains("Unable to read the standard configuration space"))?;
    Some(Gap::new(Cause::Refused, warning))
}

pub fn has_gpu_below(all: &[LspciDevice], switch: &str) -> bool {
    let mut gpus = all.iter().filter(|device| is_gpu(device.vendor, device.class));
    gpus.any(|gpu| gpu.ends(all).iter().any(|end| end.address == switch))
}

/// From `Class [0207]: Name [15b3:1017]`, or with a single `-n` from `0207: 15b3:1017`.
fn ids(heading: &str) -> Option<(u32, u32, u32)> {
    let id = |text: &str| u32::from_str_radix(text, 16).ok().filter(|_| text.len() == 4);
    let (class, rest) = heading.split_once(": ")?;
    let class = id(class.trim_end_matches(']').rsplit(['[', ' ']).next()?)?;
    let (vendor, device) = rest
        .split([' ', '[', ']'])
        .find_map(|word| word.split_once(':').and_then(|(vendor, device)| id(vendor).zip(id(device))))?;
    Some((class, vendor, device))
}

impl LspciDevice<'_> {
    pub fn evidence(&self) -> Evidence {
        Evidence::new("lspci", None, self.heading)
    }

    pub fn mentions(&self, text: &str) -> bool {
        self.details.iter().any(|line| line.contains(text))
    }

    /// The word after `label` on the first line that has `marker`.
    fn word_after<T>(&self, marker: &str, label: &str, parse: impl FnOnce(&str) -> Option<T>) -> Fact<T> {
        let origin = format!("lspci -vv -s {}", self.address);
        let Some(line) = self.details.iter().find(|line| line.contains(marker)) else {
            return Fact::unknown(Gap::new(Cause::NotCaptured, format!("{marker} in {origin}")));
        };
        match line.split_once(label).and_then(|(_, rest)| rest.trim_start().split([' ', ',']).next()).and_then(parse) {
            Some(value) => Fact::known(value).citing([Evidence::new(&origin, None, line.replace('\t', " "))]),
            None => garbled(&origin, line),
        }
    }

    pub fn driver(&self) -> Fact<Option<String>> {
        self.word_after("Kernel driver in use:", "use:", |name| Some(Some(name.to_owned()))).assume_if_absent(None)
    }

    pub fn numa_node(&self) -> Fact<i32> {
        self.word_after("NUMA node:", "node:", |number| number.parse().ok())
    }

    pub fn read_request_bytes(&self) -> Fact<u32> {
        self.word_after("MaxReadReq", "MaxReadReq", |bytes| bytes.parse().ok())
    }

    fn end(&self) -> LinkEnd {
        let link = |marker| {
            let lanes = self.word_after(marker, "Width x", PcieLink::lanes);
            self.word_after(marker, "Speed", PcieLink::generation)
                .zip(&lanes, |&generation, &lanes| PcieLink::new(generation, lanes))
        };
        LinkEnd { address: self.address.clone(), current: link("LnkSta:"), capability: link("LnkCap:") }
    }

    /// This device, then each bridge above it.
    pub fn ends(&self, all: &[LspciDevice]) -> Vec<LinkEnd> {
        let bus = |device: &LspciDevice| device.address.rsplit_once(':').map(|(bus, _)| bus.to_owned());
        let bus_below = |bridge: &LspciDevice| {
            let domain = bridge.address.split(':').next()?;
            bridge.word_after("secondary=", "secondary=", |bus| Some(format!("{domain}:{bus}"))).get().cloned()
        };
        let path = std::iter::successors(Some(self), |device| {
            all.iter().find(|bridge| bridge.class == 0x0604 && bus_below(bridge) == bus(device))
        });
        path.take(16).map(LspciDevice::end).collect()
    }
}
