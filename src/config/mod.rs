//! /etc/advisor/advisor.yaml, and the rules and settings that it selects. None of it is needed.

mod file;
mod rules;
mod settings;

pub use file::{Config, ServeSettings};
