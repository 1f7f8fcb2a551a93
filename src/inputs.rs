//! All that a check may read.

use std::path::Path;

use crate::engine::Rule;
use crate::error::Result;
use crate::source::{self, Source};

/// Opens what `--root` names for a check with these rules; without a root, this node.
pub fn open(root: Option<&Path>, _rules: &[Rule]) -> Result<Box<dyn Source + Send>> {
    source::open(root)
}
