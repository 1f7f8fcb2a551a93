//! Records what a check reads, and plays it back (docs/capture.md).

mod finished;
mod kept_log;
mod record;
mod redact;
mod replay;
mod selection;

pub use finished::Capture;
pub use record::Recorder;
pub use replay::{MANIFEST, Replay, private_in};
