//! A tree of files as a [`Source`]: resolves links inside it, and tells absent from never captured.

mod coverage;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;

use super::answer::Answer;
use super::declared::{InSosreport, Observation, Query};
use super::questions::{Liveness, Observed, Source, Stat};
use super::store::{Entry, Store, top_folder};
use crate::fact::Cause;
use crate::text::{file_name, parent};
use coverage::{Coverage, NearestFolder};

/// The kernel's own limit.
const MAX_LINKS: usize = 40;

pub struct Tree<S> {
    store: S,
    top: String,
    coverage: Coverage,
    /// Where in the store the folders of earlier questions are. Most paths are beside or below one of them.
    folders: RefCell<HashMap<String, String>>,
    /// Whether a folder in the store holds anything.
    is_filled: RefCell<HashMap<String, bool>>,
}

impl<S: Store> Tree<S> {
    /// A tree in which whatever is missing is absent from the node.
    pub fn complete(store: S) -> Self {
        Self::new(store, String::new(), Coverage::Complete)
    }

    /// A tree that someone copied from a node, perhaps in part.
    pub fn copied(store: S, not_in_sosreports: Vec<&'static str>) -> Self {
        let top = top_folder(&store);
        let is_sosreport = store.entry(&format!("{top}/sos_commands")) == Answer::Content(Entry::Folder);
        Self::new(store, top, if is_sosreport { Coverage::Sosreport(not_in_sosreports) } else { Coverage::Copied })
    }

    fn new(store: S, top: String, coverage: Coverage) -> Self {
        Self { store, top, coverage, folders: RefCell::default(), is_filled: RefCell::default() }
    }

    pub fn is_sosreport(&self) -> bool {
        matches!(self.coverage, Coverage::Sosreport(_))
    }

    /// The path in the store that `path` leads to, and what is there.
    fn walk(&self, path: &str, follow_last: bool) -> Answer<(String, Entry)> {
        let (start, mut at) = self.nearest_known_folder(path);
        let mut pending: Vec<Cow<str>> = components(&path[start.len()..]).map(Cow::Borrowed).collect();
        let (mut entry, mut links, mut is_link_target) = (Entry::Folder, 0, false);
        while let Some(name) = pending.pop() {
            if entry != Entry::Folder {
                return self.missing(path, None, false);
            }
            if name == ".." {
                // As at a real root, `..` leads nowhere.
                at.truncate(parent(&at).len().max(self.top.len()));
                continue;
            }
            let folder = at.len();
            at.extend(["/", &name]);
            let answer = self.store.entry(&at);
            if pending.is_empty() && !is_link_target && name == file_name(path) && start != parent(path) {
                self.folders.borrow_mut().insert(parent(path).to_owned(), at[..folder].to_owned());
            }
            match answer {
                Answer::Content(Entry::Link(target)) if follow_last || !pending.is_empty() => {
                    links += 1;
                    if links > MAX_LINKS {
                        return Answer::unknown(Cause::Refused, format!("{path} (links form a loop)"));
                    }
                    at.truncate(if target.starts_with('/') { self.top.len() } else { folder });
                    is_link_target |= pending.is_empty();
                    pending.extend(components(&target).map(|name| Cow::Owned(name.to_owned())));
                }
                Answer::Content(found) => entry = found,
                // A link whose target was left out of the capture says nothing about the node.
                Answer::Absent if is_link_target => return self.missing(path, None, false),
                Answer::Absent => return self.missing(path, Some(&at[..folder]), pending.is_empty()),
                Answer::Unknown(gap) => return self.on_node(path, &at, Answer::Unknown(gap)),
            }
        }
        Answer::Content((at, entry))
    }

    /// A start of `path`, and where it lies in the store.
    fn nearest_known_folder<'p>(&self, path: &'p str) -> (&'p str, String) {
        let folders = self.folders.borrow();
        // In `link/.` the link is the last name, which may not be followed.
        let levels = if matches!(file_name(path), "" | ".") { 0 } else { 3 };
        let mut starts = std::iter::successors(Some(parent(path)), |folder| Some(parent(folder))).take(levels);
        let (start, stored) = starts.find_map(|start| Some((start, folders.get(start)?))).unwrap_or(("", &self.top));
        (start, stored.clone())
    }

    /// `folder` is the deepest one on the way that exists, and `is_parent` says that it would hold `path` itself.
    fn missing<T>(&self, path: &str, folder: Option<&str>, is_parent: bool) -> Answer<T> {
        let is_absent = self.coverage.shows_absent(path, || {
            let folder = folder.filter(|folder| *folder != self.top)?;
            Some(NearestFolder { is_parent, has_entries: self.is_filled(folder) })
        });
        if is_absent { Answer::Absent } else { Answer::unknown(Cause::NotCaptured, path) }
    }

    fn is_filled(&self, folder: &str) -> bool {
        let list = || self.store.names(folder).content().is_some_and(|names| !names.is_empty());
        *self.is_filled.borrow_mut().entry(folder.to_owned()).or_insert_with(list)
    }

    /// Makes a failure name the path that was asked for, not the one in the store.
    fn on_node<T>(&self, path: &str, stored: &str, answer: Answer<T>) -> Answer<T> {
        match answer {
            Answer::Unknown(gap) => Answer::unknown(gap.cause, gap.detail.replacen(stored, path, 1)),
            other => other,
        }
    }
}

/// In reverse, to be popped.
fn components(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit('/').filter(|name| !matches!(*name, "" | "."))
}

impl<S: Store> Source for Tree<S> {
    fn read(&self, path: &str) -> Answer<Vec<u8>> {
        self.walk(path, true).and_then(|(stored, entry)| match entry {
            Entry::File => self.on_node(path, &stored, self.store.content(&stored)),
            _ => Answer::unknown(Cause::Refused, format!("{path} (not a regular file)")),
        })
    }

    fn list(&self, path: &str) -> Answer<Vec<String>> {
        self.walk(path, true).and_then(|(stored, entry)| match entry {
            Entry::Folder => self.on_node(path, &stored, self.store.names(&stored)),
            _ => Answer::Absent,
        })
    }

    fn link(&self, path: &str) -> Answer<String> {
        self.walk(path, false).and_then(|(_, entry)| match entry {
            Entry::Link(target) => Answer::Content(target),
            _ => Answer::Absent,
        })
    }

    fn resolve(&self, path: &str) -> Answer<String> {
        self.walk(path, true).map(|(stored, _)| stored[self.top.len()..].to_owned())
    }

    fn stat(&self, path: &str) -> Answer<Stat> {
        self.walk(path, true).map(|(stored, entry)| Stat {
            is_folder: entry == Entry::Folder,
            modified_unix_seconds: self.store.modified_unix_seconds(&stored),
            is_writable: None,
        })
    }

    fn observe(&self, what: &Observation<'static>) -> Answer<Observed> {
        let is_log = what.query() == Some(Query::KernelLog) && self.coverage != Coverage::Complete;
        for path in what.stored_paths() {
            let mut observed = match self.read(&path) {
                Answer::Content(output) => Observed::new(what, &output),
                Answer::Unknown(gap) if gap.cause != Cause::NotCaptured => return Answer::Unknown(gap),
                _ => continue,
            };
            if let InSosreport::PartOf(name, find_part) = what.command.sosreport
                && path.ends_with(name)
            {
                let Some(part) = find_part(&observed.text, what.arguments()) else { continue };
                observed.text = part;
            }
            if is_log && is_no_log(&observed.text) {
                return Answer::unknown(Cause::Refused, "dmesg (it printed no log)");
            }
            return Answer::Content(observed);
        }
        Answer::unknown(Cause::NotCaptured, what.origin())
    }

    fn liveness(&self) -> Liveness {
        self.store.liveness()
    }
}

/// Without root `dmesg` prints nothing, or a complaint that has its name, as the shell's and `timeout`'s have.
fn is_no_log(text: &str) -> bool {
    text.lines().all(|line| line.trim().is_empty() || line.contains("dmesg"))
}
