//! Keeps a rule from taking a thing for absent when a list merely leaves it out.
//!
//! `module` holds only RDMA and storage modules, so it lacks nvidia_peermem whether or not that is loaded. The rule's
//! syntax shows which names it looks for (search.rs). For each that the list does not cover, the rule is evaluated once
//! more with a stand-in of that name in the list. If that changes the outcome, the outcome is unknown (questions.rs).

mod list;
mod origin;
mod questions;
mod search;
mod sought;

pub use list::{FilteredList, OtherKey};
pub use questions::{Questions, looks_for_names};
pub use sought::Sought;
