//! Whether the routes arrive and are even, and the path between two hosts.

use schemars::JsonSchema;
use serde::Serialize;

use super::context::Context;

#[derive(Debug, Serialize, JsonSchema)]
pub struct RoutingFacts {}

impl RoutingFacts {
    pub fn collect(_context: &Context) -> Self {
        Self {}
    }
}
