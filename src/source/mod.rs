//! The only code that reads a node: live, a directory, an archive or a manifest. It is handed the subjects' inputs.

mod answer;
mod archive;
pub mod capture;
pub mod compression;
pub mod constructed;
pub mod declared;
mod directory;
mod file_index;
pub mod filters;
mod input_set;
pub mod live;
pub mod log;
pub mod manifest;
mod memory;
mod open;
pub mod paths;
pub mod probe;
pub mod progress;
pub mod public;
mod questions;
pub mod rebuilt;
pub mod recording;
pub mod sample;
pub mod saved_log;
mod sosreport;
mod store;
mod tree;

pub use answer::Answer;
pub use archive::{Fenced, MAX_HEADER_BYTES, is_archive};
pub use input_set::{ContextFilter, InputSet, Inputs};
pub use open::{nothing, open};
pub use questions::{Liveness, Observed, Source, Stat};
