//! The cables and rails that are missing, and each switch's share of uplinks.

use schemars::JsonSchema;
use serde::Serialize;

use super::context::Context;

#[derive(Debug, Serialize, JsonSchema)]
pub struct CablingFacts {}

impl CablingFacts {
    pub fn collect(_context: &Context) -> Self {
        Self {}
    }
}
