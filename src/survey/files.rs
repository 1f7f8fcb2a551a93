//! Turns the paths that a user names into lines: files, folders and tar archives, packed or not.

use std::borrow::Cow;
use std::cell::Cell;
use std::fs;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::line::SavedFile;
use crate::source::compression::unpacked;
use crate::source::{Fenced, MAX_HEADER_BYTES};
use crate::text::{decode_ascii, decode_utf16_stream, thousands};
use crate::user_file;

/// Unpacked. The routes of 20,000 hosts come to about 2 GiB.
const MAX_GIB: u64 = 4;
/// mlxlink's JSON may be one line.
const MAX_LINE_BYTES: u64 = 1 << 20;
/// The routes of 20,000 hosts have about 30 million. Short lines pack so well that the limit on bytes is not enough.
const MAX_LINES: usize = 100_000_000;
/// In one folder or archive.
const MAX_FILES: usize = 100_000;
const TAR_MARK: std::ops::Range<usize> = 257..262;
const BUFFER_BYTES: usize = 64 << 10;

/// Takes a file's bytes, or the reason that they cannot be had.
pub type TakeFile<'a> = dyn FnMut(SavedFile, io::Result<&mut dyn Read>) + 'a;

/// `-` is standard input. Of a folder, it takes the files directly in it. A folder in that one may be of another time,
/// so it is only named, like a file that no parser knows.
pub fn for_each_file(path: &Path, take: &mut TakeFile) {
    if !path.is_dir() {
        return open_file(path, take);
    }
    match files_in(path, MAX_FILES) {
        Ok(files) => files.iter().for_each(|file| open_file(file, take)),
        Err(cause) => take(SavedFile { name: path.display().to_string(), modified: None }, Err(cause)),
    }
}

fn files_in(folder: &Path, max_files: usize) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.take(max_files + 1);
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    if files.len() > max_files {
        return Err(too_many(max_files, "files"));
    }
    // A pipe or a socket would block, while a broken link is a file that cannot be read.
    files.retain(|file| (file.is_file() || file.is_dir() || !file.exists()) && !is_hidden(file));
    files.sort();
    if files.iter().all(|file| file.is_dir()) { Err(io::Error::other("a folder without files")) } else { Ok(files) }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
}

fn open_file(path: &Path, take: &mut TakeFile) {
    let (name, path) = match path.to_str() {
        Some("-") => ("stdin".into(), Path::new("/dev/stdin")),
        _ => (path.display().to_string(), path),
    };
    if path.is_dir() {
        return take(SavedFile { name: format!("{name}/"), modified: None }, Ok(&mut io::empty()));
    }
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file);
    let modified = metadata.as_ref().and_then(|metadata| metadata.modified().ok()?.try_into().ok());
    let file = SavedFile { name, modified };
    if metadata.is_some_and(|metadata| metadata.len() > MAX_GIB << 30) {
        return take(file, Err(too_large()));
    }
    match open_unpacked(path) {
        Ok((true, archive)) => {
            if let Err(cause) = take_members(&file.name, archive, take) {
                take(file, Err(cause));
            }
        }
        Ok((false, mut bytes)) => take(file, Ok(&mut bytes)),
        Err(cause) => take(file, Err(cause)),
    }
}

/// Also says whether it is a tar archive.
fn open_unpacked(path: &Path) -> io::Result<(bool, impl Read + use<>)> {
    let mut bytes = unpacked(BufReader::new(user_file::open(path)?))?;
    let mut start = Vec::new();
    (&mut bytes).take(TAR_MARK.end as u64).read_to_end(&mut start)?;
    Ok((start.get(TAR_MARK) == Some(b"ustar"), Cursor::new(start).chain(bytes)))
}

fn take_members(archive_name: &str, archive: impl Read, take: &mut TakeFile) -> io::Result<()> {
    let fence = Cell::new(MAX_HEADER_BYTES);
    let mut archive = Fenced::archive(archive, &fence);
    for (count, entry) in archive.entries()?.enumerate() {
        let entry = entry?;
        let end = entry.raw_file_position().saturating_add(entry.size());
        if count == MAX_FILES {
            return Err(too_many(MAX_FILES, "files"));
        } else if end > MAX_GIB << 30 {
            return Err(too_large());
        }
        fence.set(end + MAX_HEADER_BYTES);
        let path = entry.path()?.into_owned();
        if !entry.header().entry_type().is_file() || is_hidden(&path) {
            continue;
        }
        let modified = entry.header().mtime().ok().and_then(|time| Timestamp::from_second(time.try_into().ok()?).ok());
        let file = SavedFile { name: format!("{archive_name}:{}", path.display()), modified };
        take(file, Ok(&mut unpacked(BufReader::new(entry))?));
    }
    archive.into_inner().check_end()
}

fn too_many(limit: usize, things: &str) -> io::Error {
    io::Error::other(format!("more than {} {things}", thousands(limit as f64)))
}

fn too_large() -> io::Error {
    io::Error::other(format!("larger than {MAX_GIB} GiB"))
}

/// The error for what no tool prints, such as a binary file.
pub const NOT_TEXT: io::ErrorKind = io::ErrorKind::Unsupported;

/// Gives `take` each line that is not empty, with its number.
pub fn for_each_line(bytes: &mut dyn Read, take: impl FnMut(usize, &str) -> io::Result<()>) -> io::Result<()> {
    read_lines(bytes, MAX_LINES, take)
}

fn read_lines(
    bytes: &mut dyn Read,
    max_lines: usize,
    mut take: impl FnMut(usize, &str) -> io::Result<()>,
) -> io::Result<()> {
    let mut input = BufReader::with_capacity(BUFFER_BYTES, decode_utf16_stream(bytes));
    let (mut buffer, mut number, mut line_count, mut total) = (Vec::new(), 0, 0, 0);
    loop {
        buffer.clear();
        let length = (&mut input).take(MAX_LINE_BYTES).read_until(b'\n', &mut buffer)? as u64;
        total += length;
        match length {
            0 => return Ok(()),
            MAX_LINE_BYTES => return Err(io::Error::new(NOT_TEXT, "a line is longer than 1 MiB")),
            _ if line_count >= max_lines => return Err(too_many(max_lines, "lines")),
            _ if total > MAX_GIB << 30 => return Err(too_large()),
            _ => {}
        }
        for (at, line) in decode_ascii(&buffer).trim_end_matches(['\r', '\n']).split('\r').enumerate() {
            line_count += 1;
            // A terminal's log has carriage returns within lines, which no editor counts.
            number += usize::from(at == 0 || !buffer.ends_with(b"\n"));
            let line = as_printed(line);
            let text = line.trim_start_matches(|c: char| c == '>' || c.is_whitespace()).trim_end();
            if !text.is_empty() {
                take(number, text)?;
            }
        }
    }
}

/// Without what terminals, mailers, word processors and `cat` add.
fn as_printed(line: &str) -> Cow<'_, str> {
    if line.is_ascii() && memchr::memchr2(0x1b, 0, line.as_bytes()).is_none() {
        return line.into();
    }
    let plain = anstream::adapter::strip_str(line).flat_map(str::chars).filter(|c| *c != '\u{feff}');
    let as_typed = |c| match c {
        '\u{a0}' => ' ',
        '\u{2013}' | '\u{2014}' => '-',
        '\u{201c}' | '\u{201d}' => '"',
        '\u{2018}' | '\u{2019}' => '\'',
        c => c,
    };
    String::from_iter(plain.map(as_typed)).into()
}

#[cfg(test)]
mod tests {
    use super::{files_in, read_lines};

    fn numbers(text: &str, max_lines: usize) -> Result<Vec<usize>, String> {
        let mut numbers = Vec::new();
        let take = |number, _: &str| {
            numbers.push(number);
            Ok(())
        };
        read_lines(&mut text.as_bytes(), max_lines, take).map_err(|error| error.to_string())?;
        Ok(numbers)
    }

    #[test]
    fn lines_have_the_numbers_that_an_editor_shows() {
        assert_eq!(numbers("# ibnetdiscover\r\n\x1b[?2004l\rone\r\n\r\ntwo\r\n", 10), Ok(vec![1, 2, 4]));
        assert_eq!(numbers("one\rtwo\r\rthree\r", 10), Ok(vec![1, 2, 4]));
    }

    #[test]
    fn too_many_lines_are_refused_even_if_they_are_empty() {
        assert_eq!(numbers(&"\n".repeat(10), 10), Ok(Vec::new()));
        assert_eq!(numbers(&"\n".repeat(11), 10), Err("more than 10 lines".into()));
        assert_eq!(numbers(&"a\rb\n".repeat(6), 10), Err("more than 10 lines".into()));
    }

    #[test]
    fn a_folder_with_too_many_files_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        (0..11).for_each(|name| std::fs::write(folder.path().join(name.to_string()), "").unwrap());
        assert_eq!(files_in(folder.path(), 11).unwrap().len(), 11);
        assert_eq!(files_in(folder.path(), 10).unwrap_err().to_string(), "more than 10 files");
    }
}
