//! The script of `advisor fix`: findings' actions become guarded changes, and all else becomes steps for a person.

mod change;
mod mtu;
mod plan;
mod present;
mod script;
#[cfg(test)]
mod tests;
mod work;

pub use present::read_present_values;
pub use script::render;
