//! `advisor fabric`.

mod baseline;
mod counters;
pub mod drawn;
mod links;
mod managers;
mod net;
mod on_a_node;
mod optics;
mod report;
mod routes;
pub mod saved;
mod scan;
mod shape;
mod site;
mod topology;
