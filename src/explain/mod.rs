//! What `advisor explain` and `advisor rules list` print.

pub mod parameter;
mod rule;

pub use parameter::story_text;
#[cfg(test)]
pub use rule::sections;
pub use rule::{rule_json, rule_list, rule_text};
