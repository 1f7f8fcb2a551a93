//! A tree in a tar archive, streamed without writing anything to disk.

mod index;
mod stream;

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::answer::Answer;
use super::compression;
use super::input_set::InputSet;
use super::memory::Item;
use super::store::{Entry, Store};
use crate::error::{Error, Result, without_errno};
use crate::fact::Cause;
use crate::text::parent;
use index::{Index, Kept};
pub use stream::{Fenced, MAX_HEADER_BYTES};
use stream::{Member, stream};

/// Passes after the first, each for a folder that a link led to and no declaration foresaw.
const MAX_REREADS: usize = 8;
/// Small files beside the one that is missing may be asked for next. Large ones are logs.
const MAX_NEIGHBOUR_BYTES: u64 = 64 << 10;

pub struct Archive {
    file: PathBuf,
    index: RefCell<Index>,
    rereads: Cell<usize>,
}

/// Whether a regular file starts like an archive.
pub fn is_archive(file: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(file).and_then(|file| file.take(512).read_to_end(&mut start));
    let mut plain = tar::Archive::new(&start[..]);
    compression::is_packed(&start) || plain.entries().is_ok_and(|all| matches!(all.raw(true).next(), Some(Ok(_))))
}

impl Archive {
    pub fn open(file: &Path, inputs: &InputSet) -> Result<Self> {
        let mut index = Index::default();
        let outcome = stream(file, |path, _| inputs.may_read_stored(path), |path, member| index.insert(path, member));
        let cause = match outcome {
            Ok(()) => return Ok(Self { file: file.to_owned(), index: index.into(), rereads: Cell::new(0) }),
            Err(cause) if cause.raw_os_error().is_some() || cause.kind() == io::ErrorKind::FileTooLarge => {
                cause.to_string()
            }
            Err(cause) if cause.kind() == io::ErrorKind::OutOfMemory => {
                "its compression window is too large; pack it again with the usual options".into()
            }
            // The tar crate's message would quote the file's bytes.
            Err(_) if index.is_empty() && is_archive(file) => {
                "the archive is truncated or damaged, or what it packs is not tar".into()
            }
            Err(_) if index.is_empty() => {
                "not a directory or a readable tar archive (plain, gzip, bzip2, xz or zstd)".into()
            }
            Err(cause) => format!("the archive is truncated or damaged: {cause}"),
        };
        Err(Error::in_file(file, cause))
    }

    /// Where the file's content is, and what is kept of it.
    fn original(&self, path: &str) -> (String, Option<Kept>) {
        let index = self.index.borrow();
        match index.get(path) {
            Some(Kept::HardLink(target)) => {
                let target = String::from_utf8_lossy(index.bytes(target));
                (target.to_string(), index.get(&target))
            }
            kept => (path.to_owned(), kept),
        }
    }

    fn reread(&self, missing: &str) -> io::Result<()> {
        if self.rereads.replace(self.rereads.get() + 1) >= MAX_REREADS {
            return Err(io::Error::other("too many links lead to unusual places in the archive"));
        }
        let mut index = self.index.borrow_mut();
        let wanted =
            |path: &str, bytes| path == missing || (parent(path) == parent(missing) && bytes <= MAX_NEIGHBOUR_BYTES);
        stream(&self.file, wanted, |path, member| match member {
            Member::Item(Item::File(_) | Item::Failed(_)) => index.insert(path, member),
            _ => Ok(()),
        })
    }
}

impl Store for Archive {
    fn entry(&self, path: &str) -> Answer<Entry> {
        let index = self.index.borrow();
        Answer::Content(match self.original(path).1 {
            None if index.get(path).is_none() => return Answer::Absent,
            Some(Kept::Failed(gap)) => return Answer::Unknown(index.gap(gap)),
            // A hard link whose target was left out is a file all the same.
            None | Some(Kept::File(_) | Kept::Skipped | Kept::HardLink(_)) => Entry::File,
            Some(Kept::Folder(_)) => Entry::Folder,
            Some(Kept::Link(target)) => Entry::Link(String::from_utf8_lossy(index.bytes(target)).into()),
            Some(Kept::Special) => Entry::Special,
        })
    }

    fn content(&self, path: &str) -> Answer<Vec<u8>> {
        let (original, kept) = self.original(path);
        if matches!(kept, Some(Kept::Skipped))
            && let Err(cause) = self.reread(&original)
        {
            return Answer::unknown(Cause::Refused, format!("{path} ({})", without_errno(cause)));
        }
        let index = self.index.borrow();
        match index.get(&original) {
            Some(Kept::File(content)) => Answer::Content(index.bytes(content).to_vec()),
            Some(Kept::Failed(gap)) => Answer::Unknown(index.gap(gap)),
            _ => Answer::unknown(Cause::NotCaptured, path),
        }
    }

    fn names(&self, path: &str) -> Answer<Vec<String>> {
        Answer::Content(self.index.borrow().names(path))
    }
}
