//! The two modes of IPoIB.

use schemars::JsonSchema;
use serde::Serialize;
use strum::EnumString;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Mode {
    Datagram,
    Connected,
}

impl Mode {
    pub fn parse(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}
