//! Rules on what nodes must agree on (docs/fleet-rules.md).

mod agreement;
pub(super) mod derived;
mod fact;
mod rule;

pub use agreement::{Agreement, Disagreement};
#[cfg(any(test, fuzzing))]
pub use rule::load_from;
pub use rule::{Rule, load};
