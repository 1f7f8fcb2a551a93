//! `advisor fabric`.

mod counters;
mod links;
mod managers;
mod optics;
pub mod saved;
mod scan;
