//! The switches' forwarding tables, and the paths that they give.

mod age;
mod parser;
mod table;
mod tables;
mod trace;

pub use parser::RouteParser;
pub use tables::{Address, Doubt, Fault, FaultKind, Hop, Routes, Step};
pub use trace::{Outcome, Trace, narrowest};
