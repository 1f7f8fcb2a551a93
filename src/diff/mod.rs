//! `advisor diff`: what changed on one node between two reports.

mod document;
mod findings;
pub mod text;

pub use crate::stored_report::StoredReport as Side;
pub use document::Diff;
