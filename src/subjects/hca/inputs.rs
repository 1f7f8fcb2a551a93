//! What this subject reads, and what a capture keeps of it.

#![allow(dead_code, unused_imports)]

use crate::source::Program;
use crate::source::declared::{Command, NamedFile, Signature};

pub const LSPCI: Command = Command::Lspci;
pub const VERBS_DEVICES: Command = Command::Output(Program::VerbsDevices);
pub const AMD_IOMMU_STRICT: Signature = Signature::literal("AMD-Vi: IO/TLB flush on unmap enabled");
pub const AMD_IOMMU_LAZY: Signature = Signature::literal("AMD-Vi: Lazy IO/TLB flushing enabled");
pub const IOMMU_POLICY: Signature = Signature::literal("DMA domain TLB invalidation policy");
