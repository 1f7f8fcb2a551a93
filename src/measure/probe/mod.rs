//! Verbs probes. Traffic is sent only when a probe was asked for.

mod collector;
mod load;
mod outcome;
mod target;
mod transcript;

pub use collector::{Collector, ProbeOptions};
pub use outcome::Probe;
