//! A rule that could not tell.

use schemars::JsonSchema;
use serde::Serialize;

use crate::fact::Gap;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Unknown {
    pub rule: String,
    pub subject: String,
    pub reason: String,
    #[serde(skip)]
    pub gap: Gap,
}
