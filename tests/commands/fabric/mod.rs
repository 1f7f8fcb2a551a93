//! `advisor fabric`.

mod counters;
mod managers;
pub mod saved;
mod scan;
