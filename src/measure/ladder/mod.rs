//! The ladder: the bandwidth of each layer from the link down to the disks, and the step that loses most.

mod best_runs;
mod fabric_path;
mod facts;
mod hardware;
mod rungs;
mod steps;
mod verdicts;

pub use facts::{Ladder, StepVerdict, ladders};
pub use hardware::Hardware;
pub use rungs::Rung;
pub use verdicts::record_verdicts;
