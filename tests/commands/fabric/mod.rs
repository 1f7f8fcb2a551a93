//! `advisor fabric`.

mod counters;
pub mod drawn;
mod links;
mod managers;
mod optics;
mod report;
mod routes;
pub mod saved;
mod scan;
mod topology;
