//! The only code that reads a node: live, a directory, an archive or a manifest.

mod answer;
mod archive;
pub mod capture;
pub mod compression;
pub mod constructed;
#[allow(dead_code)]
pub mod declared;
mod directory;
pub mod live;
pub mod log;
pub mod manifest;
mod memory;
mod observation;
pub mod paths;
pub mod probe;
mod program;
pub mod public;
pub mod sample;
pub mod scope;
mod sosreport;
mod tree;

pub use answer::Answer;
pub use archive::is_archive;
pub use observation::{Observation, Observed};
pub use program::Program;

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::fact::Cause;
use capture::{MANIFEST, Replay};
use sosreport::Sosreport;
use tree::{Store, Tree};

/// Answers questions about one node. Paths are absolute, as on that node, and links are followed.
pub trait Source {
    fn read(&self, path: &str) -> Answer<Vec<u8>>;

    /// The names in a folder, in any order.
    fn list(&self, path: &str) -> Answer<Vec<String>>;

    /// A link's target as written; absent if `path` is no link.
    fn link(&self, path: &str) -> Answer<String>;

    /// The targets of all links in a folder.
    fn links(&self, folder: &str) -> Answer<Vec<String>> {
        self.list(folder).and_then(|names| {
            let mut targets = Vec::new();
            for name in names {
                match self.link(&format!("{folder}/{name}")) {
                    Answer::Content(target) => targets.push(target),
                    Answer::Absent => {}
                    Answer::Unknown(gap) => return Answer::Unknown(gap),
                }
            }
            Answer::Content(targets)
        })
    }

    /// Like `read`, for the thousands of files of CPUs and processes. Not for those that reach a device.
    fn read_each(&self, paths: &[String]) -> Vec<Answer<Vec<u8>>> {
        paths.iter().map(|path| self.read(path)).collect()
    }

    /// Likewise for `links`.
    fn links_in_each(&self, folders: &[String]) -> Vec<Answer<Vec<String>>> {
        folders.iter().map(|folder| self.links(folder)).collect()
    }

    /// `path` with every link resolved.
    fn resolve(&self, path: &str) -> Answer<String>;

    fn stat(&self, path: &str) -> Answer<Stat>;

    fn observe(&self, what: &Observation) -> Answer<Observed>;

    /// Whether the kernel log has every line that the node logged with `text`. A capture keeps only those asked for here.
    fn keeps_log_lines(&self, _text: &str) -> bool {
        true
    }

    /// Whether its files hold only what a check uses.
    fn is_excerpt(&self) -> bool {
        false
    }

    fn liveness(&self) -> Liveness;
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Stat {
    pub is_folder: bool,
    /// Only where it is the node's own: copying a tree changes times and modes.
    pub modified_unix_seconds: Option<i64>,
    pub is_writable: Option<bool>,
}

/// Whether reading a file again can give a newer value.
#[derive(Clone, Copy, PartialEq)]
pub enum Liveness {
    Live,
    /// A directory is a capture, or a live node's files mounted elsewhere.
    Unsure,
    Frozen,
}

/// A node of which nothing is known.
pub fn nothing() -> impl Source {
    Tree::captured(memory::Memory::default())
}

/// Opens what `--root` names; without one, this node.
pub fn open(root: Option<&Path>) -> Result<Box<dyn Source + Send>> {
    let Some(root) = root else { return Ok(Box::new(live::Live::new())) };
    let real = root.canonicalize().map_err(|cause| Error::in_file(root, cause))?;
    let source: Box<dyn Source + Send> = if real == Path::new("/") {
        Box::new(live::Live::new())
    } else if real.is_dir() {
        return copied(root, directory::Directory::open(root)?);
    } else if !real.is_file() {
        return Err(Error::in_file(root, "neither a directory nor a regular file"));
    } else if root.extension().is_some_and(|suffix| suffix == constructed::SUFFIX) {
        Box::new(constructed::Constructed::from_file(root)?.into_source())
    } else {
        return copied(root, archive::Archive::open(root)?);
    };
    with_node_data(root, source)
}

/// One of our captures, a sosreport, or a tree that someone copied.
fn copied(root: &Path, store: impl Store + Send + 'static) -> Result<Box<dyn Source + Send>> {
    let tree = Tree::captured(store);
    match tree.read(MANIFEST) {
        Answer::Content(manifest) => {
            Ok(Box::new(Replay::open(&manifest, tree).map_err(|cause| Error::in_file(root, cause))?))
        }
        Answer::Unknown(gap) if !gap.is_omission() => Err(Error::in_file(root, gap)),
        _ if tree.is_sosreport() => Ok(Box::new(Sosreport::new(tree))),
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
