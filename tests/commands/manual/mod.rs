//! Runs the examples of README.md and docs/, and follows their links. docs/testing.md says how to write one.

mod examples;
mod links;
#[path = "../../common/manual_page.rs"]
mod page;
mod sandbox;
