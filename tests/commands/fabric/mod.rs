//! `advisor fabric`.

mod counters;
mod links;
mod managers;
mod optics;
mod routes;
pub mod saved;
mod scan;
