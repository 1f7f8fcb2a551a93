//! `advisor fabric`.

mod counters;
pub mod saved;
