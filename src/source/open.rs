//! Chooses the source for what `--root` names.

use std::path::Path;

use super::answer::Answer;
use super::archive::Archive;
use super::capture::{MANIFEST, Replay};
use super::constructed::{self, Constructed};
use super::directory::Directory;
use super::input_set::InputSet;
use super::live::Live;
use super::memory::Memory;
use super::questions::Source;
use super::sosreport::Sosreport;
use super::store::Store;
use super::tree::Tree;
use crate::error::{Error, Result};
use crate::fact::Cause;

/// A node of which nothing is known.
pub fn nothing() -> impl Source {
    Tree::copied(Memory::default(), Vec::new())
}

/// Opens what `--root` names; without one, this node.
pub fn open(root: Option<&Path>, inputs: &InputSet) -> Result<Box<dyn Source + Send>> {
    let Some(root) = root else { return Ok(Box::new(Live::new())) };
    let real = root.canonicalize().map_err(|cause| Error::in_file(root, cause))?;
    let source: Box<dyn Source + Send> = if real == Path::new("/") {
        Box::new(Live::new())
    } else if real.is_dir() {
        return copied(root, Directory::open(root)?, inputs);
    } else if !real.is_file() {
        return Err(Error::in_file(root, "neither a directory nor a regular file"));
    } else if root.extension().is_some_and(|suffix| suffix == constructed::SUFFIX) {
        Box::new(Constructed::from_file(root)?.into_source())
    } else {
        return copied(root, Archive::open(root, inputs)?, inputs);
    };
    with_node_data(root, source)
}

/// One of our captures, a sosreport, or a tree that someone copied.
fn copied(root: &Path, store: impl Store + Send + 'static, inputs: &InputSet) -> Result<Box<dyn Source + Send>> {
    let tree = Tree::copied(store, inputs.not_in_sosreports());
    match tree.read(MANIFEST) {
        Answer::Content(manifest) => {
            Ok(Box::new(Replay::open(&manifest, tree).map_err(|cause| Error::in_file(root, cause))?))
        }
        Answer::Unknown(gap) if !gap.is_omission() => Err(Error::in_file(root, gap)),
        _ if tree.is_sosreport() => Ok(Box::new(Sosreport::new(tree, inputs))),
        _ => with_node_data(root, Box::new(tree)),
    }
}

fn with_node_data(root: &Path, source: Box<dyn Source + Send>) -> Result<Box<dyn Source + Send>> {
    let holds_data = |folder: &&str| match source.list(folder) {
        Answer::Content(names) => !names.is_empty(),
        Answer::Absent => false,
        Answer::Unknown(gap) => gap.cause != Cause::NotCaptured,
    };
    if !["/sys", "/proc", "/etc/modprobe.d", "/sos_commands"].iter().any(holds_data) {
        return Err(Error::in_file(
            root,
            "holds no node data: expected sys/, proc/, etc/modprobe.d/ or sos_commands/ in it",
        ));
    }
    Ok(source)
}
