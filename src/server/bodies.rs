//! The JSON documents that only the daemon gives.

use schemars::JsonSchema;
use serde::Serialize;

/// The answer to a request that failed.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Error")]
pub struct ErrorBody {
    /// Why, in words.
    pub error: String,
}

/// The daemon works. This says nothing of the node's health.
#[derive(Serialize, JsonSchema)]
pub struct Health {
    #[schemars(extend("const" = "ok"))]
    pub status: &'static str,
    /// Why the last reload was refused, or null.
    pub reload_error: Option<String>,
}
