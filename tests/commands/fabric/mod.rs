//! `advisor fabric`.

mod baseline;
mod counters;
pub mod drawn;
mod limits;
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
mod simulated;
mod site;
mod topology;
mod variants;
