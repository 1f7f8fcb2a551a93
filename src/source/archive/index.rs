//! What is kept of an archive. A sosreport has some hundred thousand entries, so each takes only a few words:
//! a name is stored once however many folders have it, and no whole path is stored at all.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::sync::Arc;

use super::stream::{Member, too_large};
use crate::fact::Gap;
use crate::source::memory::Item;

const MAX_FOLDERS: u32 = 2_000_000;
const MAX_KEPT_BYTES: usize = 512 << 20;
const ROOT: FolderId = 0;

type FolderId = u32;
type NameId = u32;

/// A part of `Index::bytes`.
#[derive(Clone, Copy)]
pub struct Span {
    start: u32,
    length: u32,
}

#[derive(Clone, Copy)]
pub enum Kept {
    File(Span),
    Skipped,
    Folder(FolderId),
    Link(Span),
    HardLink(Span),
    Special,
    /// A position in `Index::gaps`.
    Failed(u32),
}

#[derive(Default)]
pub struct Index {
    entries: BTreeMap<(FolderId, NameId), Kept>,
    names: Vec<Arc<str>>,
    name_ids: HashMap<Arc<str>, NameId>,
    /// Contents and links' targets.
    bytes: Vec<u8>,
    gaps: Vec<Gap>,
    last_folder: FolderId,
    kept_bytes: usize,
}

impl Index {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn get(&self, path: &str) -> Option<Kept> {
        path.split('/').skip(1).try_fold(Kept::Folder(ROOT), |at, name| match at {
            Kept::Folder(folder) => self.entries.get(&(folder, *self.name_ids.get(name)?)).copied(),
            _ => None,
        })
    }

    pub fn names(&self, path: &str) -> Vec<String> {
        let Some(Kept::Folder(folder)) = self.get(path) else { return Vec::new() };
        let entries = self.entries.range((folder, 0)..=(folder, NameId::MAX));
        let mut names = Vec::from_iter(entries.map(|(&(_, name), _)| self.names[name as usize].to_string()));
        names.sort();
        names
    }

    pub fn bytes(&self, span: Span) -> &[u8] {
        &self.bytes[span.start as usize..][..span.length as usize]
    }

    pub fn gap(&self, position: u32) -> Gap {
        self.gaps[position as usize].clone()
    }

    /// Creates the folders above `path` too. What lies below a link or a file is dropped.
    pub fn insert(&mut self, path: &str, member: Member) -> io::Result<()> {
        let (mut folder, mut names) = (ROOT, path.trim_start_matches('/').split('/'));
        let Some(last) = names.next_back() else { return Ok(()) };
        for name in names {
            let key = (folder, self.name_id(name)?);
            folder = match self.entries.get(&key) {
                Some(&Kept::Folder(inner)) => inner,
                Some(_) => return Ok(()),
                None => self.add_folder(key)?,
            };
        }
        let key = (folder, self.name_id(last)?);
        let kept = match member {
            Member::Item(Item::Folder) if matches!(self.entries.get(&key), Some(Kept::Folder(_))) => return Ok(()),
            Member::Item(Item::Folder) => return self.add_folder(key).map(drop),
            Member::Item(Item::File(content)) => Kept::File(self.keep(&content)?),
            Member::Item(Item::Link(target)) => Kept::Link(self.keep(target.as_bytes())?),
            Member::Item(Item::Skipped) => Kept::Skipped,
            Member::Item(Item::Special) => Kept::Special,
            Member::Item(Item::Failed(gap)) => {
                self.count(gap.detail.len())?;
                self.gaps.push(gap);
                Kept::Failed(self.gaps.len() as u32 - 1)
            }
            // tar writes such a link for a file that it is given twice.
            Member::HardLink(target) if target == path => return Ok(()),
            Member::HardLink(target) => Kept::HardLink(self.keep(target.as_bytes())?),
        };
        self.entries.insert(key, kept);
        Ok(())
    }

    fn add_folder(&mut self, key: (FolderId, NameId)) -> io::Result<FolderId> {
        // One entry's path can imply two thousand.
        if self.last_folder >= MAX_FOLDERS {
            return Err(too_large("2,000,000 entries"));
        }
        self.last_folder += 1;
        self.entries.insert(key, Kept::Folder(self.last_folder));
        Ok(self.last_folder)
    }

    fn name_id(&mut self, name: &str) -> io::Result<NameId> {
        if let Some(&id) = self.name_ids.get(name) {
            return Ok(id);
        }
        self.count(name.len())?;
        let (id, name) = (self.names.len() as NameId, Arc::<str>::from(name));
        self.names.push(name.clone());
        self.name_ids.insert(name, id);
        Ok(id)
    }

    fn keep(&mut self, bytes: &[u8]) -> io::Result<Span> {
        self.count(bytes.len())?;
        let span = Span { start: self.bytes.len() as u32, length: bytes.len() as u32 };
        // Doubling would ask for up to twice the limit.
        if self.bytes.capacity() - self.bytes.len() < bytes.len() {
            self.bytes.reserve_exact(bytes.len().max(self.bytes.len() / 8));
        }
        self.bytes.extend_from_slice(bytes);
        Ok(span)
    }

    /// The limit also keeps every position within 32 bits.
    fn count(&mut self, bytes: usize) -> io::Result<()> {
        self.kept_bytes += bytes;
        if self.kept_bytes > MAX_KEPT_BYTES { Err(too_large("512 MiB of node data")) } else { Ok(()) }
    }
}
