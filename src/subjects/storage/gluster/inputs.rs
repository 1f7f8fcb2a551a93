//! What this subject reads, and what a capture keeps of it.

#![allow(dead_code, unused_imports)]

use crate::source::Program;
use crate::source::declared::{Command, NamedFile, Signature};

pub const VERSION: Command = Command::Output(Program::GlusterVersion);
pub const VOLUME_INFO: Command = Command::GlusterVolumes;
