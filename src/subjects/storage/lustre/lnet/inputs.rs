//! What this subject reads, and what a capture keeps of it.

#![allow(dead_code, unused_imports)]

use crate::source::Program;
use crate::source::declared::{Command, NamedFile, Signature};

pub const NET_SHOW: Command = Command::Output(Program::LnetNetworks);
pub const DEPTH_CUT: Signature = Signature::literal("queue depth reduced from ");
pub const QUEUE_PAIR_REFUSED: Signature = Signature::literal("Can't create QP: -12");
pub const COMPLETION_QUEUE_REFUSED: Signature = Signature::literal("Failed to create CQ with ");
pub const USES_FAST_REGISTRATION: Signature = Signature::literal("Using FastReg for registration");
pub const USES_FMR: Signature = Signature::literal("Using FMR for registration");
pub const DRIVER_NOT_LOADED: Signature = Signature::literal("Can't load LND o2ib");
pub const POOL_REFUSED: Signature = Signature::literal("Can't set fmr pool size");
pub const INTERFACE_NOT_FOUND: Signature = Signature::literal("failed to find interface ");
