//! The subnet managers, their routing engine and IPoIB's groups.

use schemars::JsonSchema;
use serde::Serialize;

use super::context::Context;

#[derive(Debug, Serialize, JsonSchema)]
pub struct ManagementFacts {}

impl ManagementFacts {
    pub fn collect(_context: &Context) -> Self {
        Self {}
    }
}
