//! What this subject reads, and what a capture keeps of it.

#![allow(dead_code, unused_imports)]

use crate::source::Program;
use crate::source::declared::{Command, NamedFile, Signature};

pub const MODINFO: Command = Command::ModuleInfo(String::new());
pub const INITRAMFS_FILES: Command = Command::InitramfsFiles;
pub const UNKNOWN_PARAMETER: Signature = Signature::after_module(": unknown parameter '");
pub const INVALID_VALUE: Signature = Signature::after_module(": `");
