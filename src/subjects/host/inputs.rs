//! What this subject reads, and what a capture keeps of it.

#![allow(dead_code, unused_imports)]

use crate::source::Program;
use crate::source::declared::{Command, NamedFile, Signature};

pub const UNAME: Command = Command::Uname;
pub const CPU_LATENCY_REQUEST: Command = Command::CpuLatencyRequest;
pub const SYSTEM: Command = Command::System;
pub const NEIGHBOR_OVERFLOW: Signature = Signature::literal("neighbor table overflow");
pub const OLD_NEIGHBOR_OVERFLOW: Signature = Signature::literal("Neighbour table overflow");
