//! One pass over a tar archive, within limits on what it may unpack to.

use std::borrow::Cow;
use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use tar::EntryType;

use crate::source::answer::Answer;
use crate::source::memory::Item;
use crate::source::progress::MeteredReader;
use crate::source::{compression, paths};

const MAX_ENTRIES: usize = 2_000_000;
const MAX_BYTES: u64 = 64 << 30;
/// Logs pack to a fiftieth or so, and zeros to less than a thousandth.
const MAX_RATIO: u64 = 500;
const BYTES_AT_ANY_RATIO: u64 = 4 << 30;
/// Long names, pax records and maps of holes, which the tar crate reads into memory whatever their size.
pub const MAX_HEADER_BYTES: u64 = 4 << 20;
const MAX_PATH_BYTES: usize = 4096;

pub enum Member {
    Item(Item),
    /// With the path of its target.
    HardLink(String),
}

pub fn too_large(what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, format!("the archive holds more than {what}"))
}

/// Counts what is read, and stops where the next entry's headers must have ended.
pub struct Fenced<'a, R> {
    input: R,
    position: u64,
    fence: &'a Cell<u64>,
}

impl<'a, R: Read> Fenced<'a, R> {
    pub fn archive(input: R, fence: &'a Cell<u64>) -> tar::Archive<Self> {
        tar::Archive::new(Self { input, position: 0, fence })
    }

    /// A plain archive cut between two entries lacks only its closing blocks. Reading on also verifies checksums.
    pub fn check_end(self) -> io::Result<()> {
        match io::copy(&mut self.input.take(1 << 20), &mut io::sink())? {
            0 => Err(io::Error::other("it ends early")),
            _ => Ok(()),
        }
    }
}

impl<R: Read> Read for Fenced<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position > self.fence.get() {
            return Err(too_large("4 MiB of headers for one entry"));
        }
        self.input.read(buffer).inspect(|&length| self.position += length as u64)
    }
}

/// Gives `found` each entry and its path. Only files that are `wanted`, by path and size, come with content.
pub fn stream(
    file: &Path,
    wanted: impl Fn(&str, u64) -> bool,
    mut found: impl FnMut(&str, Member) -> io::Result<()>,
) -> io::Result<()> {
    let label = format!("reading {}", file.file_name().unwrap_or_default().display());
    let file = File::open(file)?;
    let packed_bytes = file.metadata()?.len();
    if packed_bytes > MAX_BYTES {
        return Err(too_large("64 GiB"));
    }
    let max_bytes = (packed_bytes * MAX_RATIO).clamp(BYTES_AT_ANY_RATIO, MAX_BYTES);
    let fence = &Cell::new(MAX_HEADER_BYTES);
    let input = compression::unpacked(BufReader::new(MeteredReader::new(&label, packed_bytes, file)))?;
    let mut archive = Fenced::archive(input, fence);
    let mut hole_bytes: u64 = 0;
    for (count, entry) in archive.entries()?.enumerate() {
        let mut entry = entry?;
        if count >= MAX_ENTRIES {
            return Err(too_large("2,000,000 entries"));
        }
        let path = inside_archive(&entry.path_bytes());
        let is_wanted = path.as_ref().is_some_and(|path| is_file(entry.header()) && wanted(path, entry.size()));
        let is_sparse = entry.header().entry_type().is_gnu_sparse();
        let stored_bytes = if is_sparse { entry.header().entry_size()? } else { entry.size() };
        // Holes cost time only in a file that is read.
        hole_bytes += if is_sparse && is_wanted { entry.size().min(paths::MAX_BYTES) } else { 0 };
        let end = entry.raw_file_position().saturating_add(stored_bytes);
        if end.saturating_add(hole_bytes) > max_bytes {
            return Err(too_large(&format!("{} GiB unpacked, the limit for a file of its size", max_bytes >> 30)));
        }
        fence.set(end + MAX_HEADER_BYTES);
        if let Some(path) = path.filter(|_| entry.header().entry_type() != EntryType::XGlobalHeader) {
            let member = if is_wanted { Member::Item(content(&path, &mut entry)) } else { without_content(&entry) };
            found(&path, member)?;
        }
    }
    archive.into_inner().check_end()
}

fn is_file(header: &tar::Header) -> bool {
    matches!(header.entry_type(), EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse)
}

fn without_content(entry: &tar::Entry<impl Read>) -> Member {
    let target = entry.link_name_bytes().unwrap_or(Cow::Borrowed(b""));
    Member::Item(match entry.header().entry_type() {
        EntryType::Directory => Item::Folder,
        EntryType::Symlink if target.len() <= MAX_PATH_BYTES => Item::Link(String::from_utf8_lossy(&target).into()),
        EntryType::Link => return inside_archive(&target).map_or(Member::Item(Item::Skipped), Member::HardLink),
        _ if is_file(entry.header()) => Item::Skipped,
        _ => Item::Special,
    })
}

fn content(path: &str, entry: &mut tar::Entry<impl Read>) -> Item {
    // The tar crate's time is quadratic in the number of holes, and no file that a check reads has several.
    let header = entry.header();
    let has_many_holes = header.entry_type().is_gnu_sparse() && header.as_gnu().is_some_and(|gnu| gnu.is_extended());
    let content = if has_many_holes { Err(io::Error::other("a sparse file")) } else { paths::read_wanted(path, entry) };
    match Answer::from_io(path, content) {
        Answer::Content(content) => Item::File(without_padding(path, content)),
        Answer::Unknown(gap) => Item::Failed(gap),
        Answer::Absent => Item::Skipped,
    }
}

/// Files in /sys claim 4096 bytes, so `tar` run on a live node fills them up with zeros.
fn without_padding(path: &str, mut content: Vec<u8>) -> Vec<u8> {
    if path.contains("/sys/") && !path.ends_with("/config") {
        content.truncate(content.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
    }
    content
}

/// `None` for the root itself and for a path that climbs out.
fn inside_archive(path: &[u8]) -> Option<String> {
    let path = String::from_utf8_lossy(Some(path).filter(|path| path.len() <= MAX_PATH_BYTES)?);
    let names: Vec<&str> = path.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
    (!names.is_empty() && !names.contains(&"..")).then(|| format!("/{}", names.join("/")))
}
