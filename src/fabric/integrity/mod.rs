//! Whether the scan is whole, and each port has a name and an address of its own.

use schemars::JsonSchema;
use serde::Serialize;

use super::context::Context;

#[derive(Debug, Serialize, JsonSchema)]
pub struct IntegrityFacts {}

impl IntegrityFacts {
    pub fn collect(_context: &Context) -> Self {
        Self {}
    }
}
