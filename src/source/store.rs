//! What holds a tree of files: a directory, an archive or memory.

use super::answer::Answer;
use super::questions::Liveness;

/// What is at one path, without following links.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    File,
    Folder,
    Link(String),
    /// A device, FIFO or socket. Never opened.
    Special,
}

/// Holds a tree. Its paths contain no links, and the root is the empty string.
pub trait Store {
    fn entry(&self, path: &str) -> Answer<Entry>;
    fn content(&self, path: &str) -> Answer<Vec<u8>>;
    fn names(&self, path: &str) -> Answer<Vec<String>>;

    fn modified_unix_seconds(&self, _path: &str) -> Option<i64> {
        None
    }

    fn liveness(&self) -> Liveness {
        Liveness::Frozen
    }
}

/// Names that mark the root of a node, as opposed to a folder wrapped around one.
const ROOT_FOLDERS: &[&str] = &["sys", "proc", "etc", "sos_commands"];

/// The node's root within `store`: single top folders are stepped into.
pub fn top_folder(store: &impl Store) -> String {
    let mut top = String::new();
    for _ in 0..8 {
        let mut names = store.names(&top).content().unwrap_or_default();
        // Such as the `._name` files that macOS adds to archives.
        names.retain(|name| !name.starts_with('.'));
        match &names[..] {
            [only] if !ROOT_FOLDERS.contains(&only.as_str()) => {
                let inner = format!("{top}/{only}");
                if store.entry(&inner) != Answer::Content(Entry::Folder) {
                    break;
                }
                top = inner;
            }
            _ => break,
        }
    }
    top
}
