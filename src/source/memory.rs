//! A tree held in memory, filled from a manifest, a capture or the commands of a sosreport.

use std::collections::{BTreeMap, HashMap};

use super::answer::Answer;
use super::store::{Entry, Store};
use crate::fact::{Cause, Gap};
use crate::text::{file_name, parent};

#[derive(Clone, Debug)]
pub enum Item {
    File(Vec<u8>),
    /// A file whose content was left in the archive.
    Skipped,
    Folder,
    Link(String),
    Special,
    /// A file or folder that exists, and how reading it failed.
    Failed(Gap),
}

#[derive(Clone, Default)]
pub struct Memory {
    folders: HashMap<String, BTreeMap<String, Item>>,
    modified: HashMap<String, i64>,
}

impl Memory {
    pub fn get(&self, path: &str) -> Option<&Item> {
        self.folders.get(parent(path))?.get(file_name(path))
    }

    /// Creates the folders above `path` too.
    pub fn insert(&mut self, path: &str, item: Item) {
        let (mut path, mut item) = (path, item);
        if matches!(item, Item::Folder) {
            self.folders.entry(path.to_owned()).or_default();
        }
        while !path.is_empty() {
            let folder = parent(path);
            self.folders.entry(folder.to_owned()).or_default().insert(file_name(path).to_owned(), item);
            if self.get(folder).is_some() {
                break;
            }
            (path, item) = (folder, Item::Folder);
        }
    }

    /// Removes `path` with everything in it; says whether it was there.
    pub fn remove(&mut self, path: &str) -> bool {
        let mut pending = vec![path.to_owned()];
        while let Some(folder) = pending.pop() {
            pending
                .extend(self.folders.remove(&folder).into_iter().flatten().map(|(name, _)| format!("{folder}/{name}")));
        }
        self.folders.get_mut(parent(path)).and_then(|folder| folder.remove(file_name(path))).is_some()
    }

    /// Anything but a file at `path` is replaced.
    pub fn append(&mut self, path: &str, more: Vec<u8>) {
        match self.folders.get_mut(parent(path)).and_then(|folder| folder.get_mut(file_name(path))) {
            Some(Item::File(content)) => content.extend(more),
            _ => self.insert(path, Item::File(more)),
        }
    }

    pub fn folder_count(&self) -> usize {
        self.folders.len()
    }

    pub fn set_modified(&mut self, path: &str, unix_seconds: i64) {
        self.modified.insert(path.to_owned(), unix_seconds);
    }

    /// Every path and what is there, sorted.
    #[cfg(any(test, fuzzing))]
    pub fn items(&self) -> BTreeMap<String, &Item> {
        let folders = self.folders.iter();
        folders
            .flat_map(|(folder, items)| items.iter().map(move |(name, item)| (format!("{folder}/{name}"), item)))
            .collect()
    }
}

impl Store for Memory {
    fn entry(&self, path: &str) -> Answer<Entry> {
        Answer::Content(match self.get(path) {
            None => return Answer::Absent,
            Some(Item::Failed(gap)) => return Answer::Unknown(gap.clone()),
            Some(Item::File(_) | Item::Skipped) => Entry::File,
            Some(Item::Folder) => Entry::Folder,
            Some(Item::Link(target)) => Entry::Link(target.clone()),
            Some(Item::Special) => Entry::Special,
        })
    }

    fn content(&self, path: &str) -> Answer<Vec<u8>> {
        match self.get(path) {
            Some(Item::File(content)) => Answer::Content(content.clone()),
            Some(Item::Failed(gap)) => Answer::Unknown(gap.clone()),
            _ => Answer::unknown(Cause::NotCaptured, path),
        }
    }

    fn names(&self, path: &str) -> Answer<Vec<String>> {
        Answer::Content(self.folders.get(path).map(|items| items.keys().cloned().collect()).unwrap_or_default())
    }

    fn modified_unix_seconds(&self, path: &str) -> Option<i64> {
        self.modified.get(path).copied()
    }
}
