//! A share of the link that the user asks for.

use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Want {
    pub service_level: u8,
    /// A fraction of the link.
    pub share: f64,
}
