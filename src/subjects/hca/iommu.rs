//! How the IOMMU translates a PCI function's DMA.

use std::cell::OnceCell;

use schemars::JsonSchema;
use serde::Serialize;

use super::inputs;
use crate::fact::Fact;
use crate::reader::{Node, garbled};
use crate::subjects::host::Host;

const GROUPS: &str = "/sys/kernel/iommu_groups";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Iommu {
    Off,
    Passthrough,
    Lazy,
    Strict,
    Other,
}

pub struct IommuReader<'a> {
    node: &'a Node<'a>,
    host: &'a Host,
    dma_mode: OnceCell<Fact<Iommu>>,
}

impl<'a> IommuReader<'a> {
    pub fn new(node: &'a Node<'a>, host: &'a Host) -> Self {
        Self { node, host, dma_mode: OnceCell::new() }
    }

    pub fn mode(&self, function_folder: &str) -> Fact<Iommu> {
        let group = format!("{function_folder}/iommu_group");
        self.node.exists(&group).and_then(|&has_group| {
            if !has_group {
                return Fact::known(Iommu::Off);
            }
            self.node.required_line(&format!("{group}/type")).and_then(|kind| match kind.as_str() {
                "identity" => Fact::known(Iommu::Passthrough),
                "DMA-FQ" => Fact::known(Iommu::Lazy),
                "DMA" => self.dma_mode.get_or_init(|| self.dma_mode()).clone(),
                "blocked" | "unmanaged" | "unknown" => Fact::known(Iommu::Other),
                _ => garbled(&format!("{group}/type"), kind),
            })
        })
    }

    /// What a group of type `DMA` does.
    fn dma_mode(&self) -> Fact<Iommu> {
        self.tells_lazy_from_strict().and_then(|&tells_apart| {
            if tells_apart || self.node.has_logged(&inputs::AMD_IOMMU_STRICT).holds(true) {
                Fact::known(Iommu::Strict)
            } else if self.node.has_logged(&inputs::AMD_IOMMU_LAZY).holds(true) {
                Fact::known(Iommu::Lazy)
            } else {
                Fact::undecided("before Linux 5.15 sysfs shows lazy and strict IOMMU modes alike")
            }
        })
    }

    /// Whether the kernel shows lazy mode as `DMA-FQ`, so that `DMA` means strict. That came with Linux 5.15, as did the
    /// log line about the invalidation policy. EL9 has both in its 5.14.
    fn tells_lazy_from_strict(&self) -> Fact<bool> {
        let is_el9 = self.host.kernel.map(|release| release.contains(".el9"));
        let by_release = (!self.host.kernel_is_before("5.15")).or(is_el9).assume_if_absent(true).uncited();
        if by_release.holds(true) {
            return by_release;
        }
        let is_lazy =
            |group: &String| self.node.required_line(&format!("{GROUPS}/{group}/type")).holds("DMA-FQ".into());
        let is_shown = self.node.names(GROUPS).get().is_some_and(|groups| groups.iter().any(is_lazy))
            || self.node.has_logged(&inputs::IOMMU_POLICY).holds(true);
        Fact::known(is_shown).or(by_release)
    }
}
