//! The terms in which a subject declares what it reads, and what a capture keeps of it.

mod command;
mod files;
mod keep;
mod signature;
mod watchlist;

pub use command::{Command, InSosreport, Observation, OnLiveNode, Program, Query, Rerun, fill};
pub use files::{Files, Folders, NamedFile, Names};
pub use keep::{Filter, Keep, Redact};
pub use signature::Signature;
pub use watchlist::{Daemon, Watched, Watchlist};
