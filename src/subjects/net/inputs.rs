//! What this subject reads, and what a capture keeps of it.

#![allow(dead_code, unused_imports)]

use crate::source::Program;
use crate::source::declared::{Command, NamedFile, Signature};

pub const ADDRESSES: Command = Command::Addresses;
pub const ROUTE_RULES: Command = Command::RouteRules;
