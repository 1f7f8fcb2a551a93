//! What differs from the baseline.

use schemars::JsonSchema;
use serde::Serialize;

use super::context::Context;

#[derive(Debug, Serialize, JsonSchema)]
pub struct ChangeFacts {}

impl ChangeFacts {
    pub fn collect(_context: &Context) -> Self {
        Self {}
    }
}
