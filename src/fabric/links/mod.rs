//! Each link's width and speed, beside those of its like.

use schemars::JsonSchema;
use serde::Serialize;

use super::context::Context;

#[derive(Debug, Serialize, JsonSchema)]
pub struct LinkFacts {}

impl LinkFacts {
    pub fn collect(_context: &Context) -> Self {
        Self {}
    }
}
