//! What this subject reads, and what a capture keeps of it.

#![allow(dead_code, unused_imports)]

use crate::source::Program;
use crate::source::declared::{Command, NamedFile, Signature};

pub const SAVED_CONFIG: Command = Command::ScaleConfig;
pub const RUNNING_CONFIG: Command = Command::Output(Program::ScaleRunningConfig);
pub const VERBS_STATUS: Command = Command::Output(Program::ScaleVerbsStatus);
