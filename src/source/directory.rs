//! A tree in a directory.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use nix::fcntl::{AtFlags, OFlag, openat, readlinkat};
use nix::sys::stat::{Mode, SFlag, fstatat};

use super::answer::Answer;
use super::paths;
use super::questions::Liveness;
use super::store::{Entry, Store};
use crate::error::{Error, Result};

pub struct Directory {
    root: PathBuf,
    /// Paths are relative to this, so that the kernel need not walk to the root each time.
    opened: File,
    /// Every read passes through the same few folders and links, or ends at the same missing ones.
    waypoints: RefCell<HashMap<String, Answer<Entry>>>,
}

fn relative(path: &str) -> &str {
    Some(path.trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or(".")
}

impl Directory {
    pub fn open(root: &Path) -> Result<Self> {
        let opened = fs::read_dir(root).and_then(|_| File::open(root)).map_err(|cause| Error::in_file(root, cause))?;
        Ok(Self { root: root.to_owned(), opened, waypoints: RefCell::default() })
    }

    fn look_at(&self, path: &str) -> io::Result<Entry> {
        let mode = fstatat(&self.opened, relative(path), AtFlags::AT_SYMLINK_NOFOLLOW)?.st_mode;
        Ok(match SFlag::from_bits_truncate(mode) & SFlag::S_IFMT {
            SFlag::S_IFREG => Entry::File,
            SFlag::S_IFDIR => Entry::Folder,
            SFlag::S_IFLNK => Entry::Link(readlinkat(&self.opened, relative(path))?.to_string_lossy().into()),
            _ => Entry::Special,
        })
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let entries = fs::read_dir(self.root.join(relative(folder)))?;
        entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    }
}

impl Store for Directory {
    fn entry(&self, path: &str) -> Answer<Entry> {
        if let Some(known) = self.waypoints.borrow().get(path) {
            return known.clone();
        }
        let entry = Answer::from_io(path, self.look_at(path));
        if entry != Answer::Content(Entry::File) {
            self.waypoints.borrow_mut().insert(path.to_owned(), entry.clone());
        }
        entry
    }

    fn content(&self, path: &str) -> Answer<Vec<u8>> {
        // In case the file became a link or a FIFO since it was looked at.
        let flags = OFlag::O_NOFOLLOW | OFlag::O_NONBLOCK | OFlag::O_CLOEXEC;
        let file = openat(&self.opened, relative(path), flags, Mode::empty()).map_err(io::Error::from);
        Answer::from_io(path, file.and_then(|file| paths::read_wanted(path, File::from(file))))
    }

    fn names(&self, path: &str) -> Answer<Vec<String>> {
        Answer::from_io(path, self.list(path))
    }

    fn liveness(&self) -> Liveness {
        Liveness::Unsure
    }
}
