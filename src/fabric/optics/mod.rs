//! Bit error rates, and the modules' readings beside their limits.

use schemars::JsonSchema;
use serde::Serialize;

use super::context::Context;

#[derive(Debug, Serialize, JsonSchema)]
pub struct OpticsFacts {}

impl OpticsFacts {
    pub fn collect(_context: &Context) -> Self {
        Self {}
    }
}
