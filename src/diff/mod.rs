//! `advisor diff`: what changed on one node between two reports.

mod document;
mod findings;
pub mod text;

pub use document::Diff;
