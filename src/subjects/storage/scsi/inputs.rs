//! What this subject reads, and what a capture keeps of it.

#![allow(dead_code, unused_imports)]

use crate::source::Program;
use crate::source::declared::{Command, NamedFile, Signature};

pub const SRP_ABORT: Signature = Signature::literal("SRP abort called");
pub const SRP_DEVICE_RESET: Signature = Signature::literal("SRP reset_device called");
pub const SRP_HOST_RESET: Signature = Signature::literal("SRP reset_host called");
pub const SRP_LIST_OVERFLOW: Signature = Signature::literal("Could not fit S/G list into SRP_CMD");
pub const SRP_DAEMON_RULES: NamedFile = NamedFile;
