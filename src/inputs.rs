//! All that a check may read.

use std::path::Path;

use crate::engine::Rule;
use crate::error::Result;
use crate::reader::Node;
use crate::source::{self, Source};

/// Opens what `--root` names for a check with these rules; without a root, this node.
pub fn open(root: Option<&Path>, _rules: &[Rule]) -> Result<Box<dyn Source + Send>> {
    source::open(root)
}

/// A reader of `source` for a check with these rules.
pub fn node<'a>(source: &'a dyn Source, _rules: &[Rule]) -> Node<'a> {
    Node::new(source)
}

/// Whether a check may read the file at `path` in a copied tree.
pub fn is_read(path: &str) -> bool {
    source::paths::is_readable(path)
}
