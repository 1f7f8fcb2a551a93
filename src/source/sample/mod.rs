//! Readings of the same files at several times, for rules on rising counters.

mod history;
mod readings;

pub use history::History;
pub(super) use readings::READINGS;
pub use readings::{Sample, Samples, samples};
