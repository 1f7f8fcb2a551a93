//! `--scan`: runs the tools of infiniband-diags, and reads their output as if it had been saved.

mod host;
mod outputs;
mod port;
mod steps;
mod tool;

pub use port::ScanPort;
pub use steps::{ScanOptions, scan};
