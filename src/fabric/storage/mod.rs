//! How the storage servers' traffic crosses the fabric.

use schemars::JsonSchema;
use serde::Serialize;

use super::context::Context;

#[derive(Debug, Serialize, JsonSchema)]
pub struct StorageFacts {}

impl StorageFacts {
    pub fn collect(_context: &Context) -> Self {
        Self {}
    }
}
