//! Runs the examples of README.md, docs/ and `--help`, and follows their links. docs/testing.md says how to write one.

mod arguments;
mod examples;
mod help;
mod links;
mod page;
mod sandbox;
