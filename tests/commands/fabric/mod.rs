//! `advisor fabric`.

mod counters;
pub mod drawn;
mod links;
mod managers;
mod on_a_node;
mod optics;
mod report;
mod routes;
pub mod saved;
mod scan;
mod site;
mod topology;
