//! What the error counters say of each link.

use schemars::JsonSchema;
use serde::Serialize;

use super::context::Context;

#[derive(Debug, Serialize, JsonSchema)]
pub struct ErrorFacts {}

impl ErrorFacts {
    pub fn collect(_context: &Context) -> Self {
        Self {}
    }
}
