//! Bit error rates and the modules' readings, from mlxlink and ethtool.

mod ethtool;
mod json;
mod mlxlink;
mod origin;
mod parser;
mod reading;
mod record;

pub use parser::OpticsParser;
pub use reading::{Flag, Measure, Optics, Quantity, Reading};
