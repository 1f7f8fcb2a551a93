//! Nodes built from manifests: the sample node, and the bases of rule tests.

use std::path::Path;

use super::manifest::{self, Change, Failure, Mistake, Step};
use super::memory::{Item, Memory};
use super::questions::Source;
use super::tree::Tree;
use crate::error::{Error, Result};
use crate::fact::{Cause, Gap};
use crate::text::{parent, suggestion};
use crate::user_file;

pub const SUFFIX: &str = "node";
const MAX_FOLDERS: usize = 200_000;
const MAX_PATH_BYTES: usize = 1024;
const TOO_LONG: &str = "a path is longer than 1,024 bytes";

/// The manifests of testdata/nodes, by name.
pub const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/nodes.rs"));

#[derive(Clone, Default)]
pub struct Constructed(Memory);

impl Constructed {
    pub fn from_file(file: &Path) -> Result<Self> {
        let (mut node, text) = (Self::default(), user_file::read(file)?);
        node.apply(&text, file.parent()).map_err(|(line, cause)| Error::at_line(file, Some(line), cause))?;
        Ok(node)
    }

    /// Applies a manifest on top of this node. `use` looks in `folder`, then among the built-in nodes.
    pub fn apply(&mut self, text: &str, folder: Option<&Path>) -> std::result::Result<(), Mistake> {
        for step in manifest::parse(text, &|name| find(name, folder))? {
            let line = step.line;
            self.take(step).map_err(|cause| (line, cause))?;
        }
        Ok(())
    }

    pub fn into_source(self) -> impl Source + Send {
        Tree::complete(self.0)
    }

    fn take(&mut self, step: Step) -> std::result::Result<(), String> {
        if self.0.folder_count() > MAX_FOLDERS {
            return Err("more than 200,000 folders".into());
        }
        let path = self.through_links(&step.path)?;
        let missing = || format!("{} does not exist", step.path);
        let item = match step.change {
            Change::Write(content) => Item::File(content),
            Change::Append(more) => {
                self.0.append(&path, more);
                return Ok(());
            }
            Change::Link(target) if target.len() > MAX_PATH_BYTES => return Err(TOO_LONG.into()),
            Change::Link(target) => Item::Link(target),
            Change::Folder => Item::Folder,
            Change::Fail(Failure::Denied) => Item::Failed(Gap::new(Cause::Denied, &*path)),
            Change::Fail(Failure::Invalid) => {
                Item::Failed(Gap::new(Cause::Refused, format!("{path} (Invalid argument)")))
            }
            Change::Fail(Failure::Timeout) => Item::Failed(Gap::new(Cause::TimedOut, &*path)),
            Change::Fail(Failure::Uncaptured) => Item::Failed(Gap::new(Cause::NotCaptured, &*path)),
            // A misspelt path would otherwise make a test that cannot fail.
            Change::Remove => return self.0.remove(&path).then_some(()).ok_or_else(missing),
            Change::Modified(unix_seconds) => {
                self.0.get(&path).ok_or_else(missing)?;
                self.0.set_modified(&path, unix_seconds);
                return Ok(());
            }
        };
        self.0.insert(&path, item);
        Ok(())
    }

    /// Resolves the links above `path`, so that a manifest can write through /sys/class as a shell would.
    fn through_links(&self, path: &str) -> std::result::Result<String, String> {
        let mut pending: Vec<&str> = path.rsplit('/').collect();
        let mut at = String::new();
        for _ in 0..1024 {
            match pending.pop() {
                _ if at.len().max(path.len()) > MAX_PATH_BYTES => return Err(TOO_LONG.into()),
                None => return Ok(at),
                Some("" | ".") => {}
                Some("..") => at.truncate(parent(&at).len()),
                Some(name) => match self.0.get(&format!("{at}/{name}")) {
                    Some(Item::Link(target)) if !pending.is_empty() => {
                        if target.starts_with('/') {
                            at.clear();
                        }
                        pending.extend(target.rsplit('/'));
                    }
                    _ => at.extend(["/", name]),
                },
            }
        }
        Err(format!("the links in {path} form a loop"))
    }
}

fn find(name: &str, folder: Option<&Path>) -> std::result::Result<String, String> {
    if let Some(file) = folder.map(|folder| folder.join(format!("{name}.{SUFFIX}"))).filter(|file| file.is_file()) {
        return user_file::read(&file).map_err(|error| error.to_string());
    }
    match BUILT_IN.iter().find(|(built_in, _)| *built_in == name) {
        Some((_, text)) => Ok((*text).to_owned()),
        None => Err(format!("there is no node `{name}`{}", suggestion(name, BUILT_IN.iter().map(|(name, _)| *name)))),
    }
}

#[cfg(any(test, fuzzing))]
#[allow(dead_code, clippy::unwrap_used, reason = "the fuzz targets use a part of what the tests do")]
impl Constructed {
    pub fn from_text(text: &str) -> Self {
        let mut node = Self::default();
        node.apply(text, None).unwrap();
        node
    }

    pub(super) fn into_store(self) -> Memory {
        self.0
    }

    /// The path of each file and folder, and whether it is a folder.
    pub fn paths(&self) -> Vec<(String, bool)> {
        let items = self.0.items().into_iter().filter(|(_, item)| matches!(item, Item::File(_) | Item::Folder));
        items.map(|(path, item)| (path, matches!(item, Item::Folder))).collect()
    }

    pub fn files(&self) -> impl Iterator<Item = (String, &[u8])> {
        self.0.items().into_iter().filter_map(|(path, item)| match item {
            Item::File(content) => Some((path, &content[..])),
            _ => None,
        })
    }

    /// Writes it out as a real tree. A read that fails becomes an empty file, as `cp` leaves it.
    pub fn unpack(&self, root: &Path) {
        for (path, item) in self.0.items() {
            let path = root.join(&path[1..]);
            match item {
                Item::Folder => std::fs::create_dir_all(path),
                Item::File(content) => std::fs::write(path, content),
                Item::Link(target) => std::os::unix::fs::symlink(target, path),
                _ => std::fs::write(path, ""),
            }
            .unwrap_or_else(|cause| assert_eq!(cause.kind(), std::io::ErrorKind::NotADirectory));
        }
    }

    /// As a plain tar archive, without the reads that fail and the paths that tar cannot hold.
    pub fn pack(&self) -> Vec<u8> {
        let mut archive = tar::Builder::new(Vec::new());
        for (path, item) in self.0.items() {
            let (kind, content) = match item {
                Item::File(content) => (tar::EntryType::Regular, &content[..]),
                Item::Folder => (tar::EntryType::Directory, &[][..]),
                Item::Link(_) => (tar::EntryType::Symlink, &[][..]),
                _ => continue,
            };
            let mut header = tar::Header::new_gnu();
            header.set_entry_type(kind);
            header.set_size(content.len() as u64);
            let _ = match item {
                Item::Link(target) => archive.append_link(&mut header, &path[1..], target),
                _ => archive.append_data(&mut header, &path[1..], content),
            };
        }
        archive.into_inner().unwrap()
    }

    pub fn overwrite(&mut self, path: &str, content: &[u8]) {
        self.0.insert(path, Item::File(content.into()));
    }

    pub fn deny(&mut self, path: &str) {
        self.0.insert(path, Item::Failed(Gap::new(Cause::Denied, path)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Answer;

    #[test]
    fn a_manifest_writes_through_links_and_expands_braces() {
        let node = Constructed::from_text(
            "/a/b -> ../c\n[/a/b]\nf{1..2} = x\nf2 += \"y\\r\"\nblock =\n| one\n|\nbytes = hex: ff 00",
        );
        let node = node.into_source();
        assert_eq!(node.read("/c/f1"), Answer::Content(b"x\n".into()));
        assert_eq!(node.read("/c/f2"), Answer::Content(b"x\ny\r".into()));
        assert_eq!(node.read("/c/block"), Answer::Content(b"one\n\n".into()));
        assert_eq!(node.read("/c/bytes"), Answer::Content(vec![0xff, 0]));
    }

    #[test]
    fn a_mistake_names_its_line() {
        let mistake = |text| Constructed::default().apply(text, None).unwrap_err();
        assert_eq!(mistake("/a = 1\n/b ! absent"), (2, "/b does not exist".into()));
        assert_eq!(mistake("\n\nuse conectx3"), (3, "there is no node `conectx3`; did you mean `connectx3`?".into()));
    }
}
