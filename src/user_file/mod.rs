//! Reads the files that people write for us (config, rules, rule tests, results), however their editor saved them,
//! and writes those that we make for them.

mod keys;
pub mod syntax_hints;
mod write;

pub use keys::{entries, filled, given, one_of, unique_keys};
pub use syntax_hints::unreadable_encoding;
pub use write::{refuse_overwriting, replace};

use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::os::fd::AsFd;
use std::os::unix::fs::{FileTypeExt, MetadataExt, OpenOptionsExt};
use std::path::Path;

use encoding_rs::{UTF_8, WINDOWS_1252};
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::stat::makedev;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::text::yaml;

/// The writer of a FIFO may start a moment after us.
const WRITER_WAIT_MS: u16 = 3000;
const MARK_AS_LATIN_1: &str = "\u{ef}\u{bb}\u{bf}";
const NULL_DEVICE: u64 = makedev(1, 3);

/// The file's text with Unix line ends and no byte order mark.
pub fn read(path: &Path) -> Result<String> {
    read_up_to(path, 1)
}

pub fn read_up_to(path: &Path, max_mib: u64) -> Result<String> {
    let mut bytes = Vec::new();
    open(path)
        .and_then(|file| file.take((max_mib << 20) + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::in_file(path, cause))?;
    if bytes.len() as u64 > max_mib << 20 {
        return Err(Error::in_file(path, format!("larger than {max_mib} MiB")));
    }
    Ok(decode(&bytes))
}

/// Opens a file, or a pipe that has a writer. A device could block for ever, or act on being opened.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    // It may be a terminal, or a socket, which cannot be opened by name.
    if path == Path::new("/dev/stdin") {
        return Ok(Box::new(io::stdin()));
    }
    let metadata = fs::metadata(path)?;
    match metadata.file_type() {
        kind if kind.is_fifo() => open_pipe(path),
        kind if kind.is_file() || kind.is_dir() || (kind.is_char_device() && metadata.rdev() == NULL_DEVICE) => {
            Ok(Box::new(File::open(path)?))
        }
        _ => Err(io::Error::other("a device or socket, not a file")),
    }
}

fn open_pipe(path: &Path) -> io::Result<Box<dyn Read>> {
    let mut pipe = File::options().read(true).custom_flags(OFlag::O_NONBLOCK.bits()).open(path)?;
    let has_spoken = poll(&mut [PollFd::new(pipe.as_fd(), PollFlags::POLLIN)], WRITER_WAIT_MS)? > 0;
    fcntl(&pipe, FcntlArg::F_SETFL(OFlag::empty()))?;
    // This waits for a slow writer, and ends at once without one.
    let mut start = Vec::new();
    if (&mut pipe).take(1).read_to_end(&mut start)? == 0 && !has_spoken {
        return Err(io::Error::other("a pipe that nothing writes to"));
    }
    Ok(Box::new(Cursor::new(start).chain(pipe)))
}

/// A byte order mark overrules either encoding. `cat` leaves more of them where it joined files.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }.decode(bytes);
    let unmarked = text.replace('\u{feff}', "").replace(MARK_AS_LATIN_1, "");
    // The first is CRLF in UTF-16 without a mark.
    unmarked.replace("\r\0\n", "\0\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// Parses YAML; an error names `path` and the line.
pub fn parse_yaml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    yaml::parse(text).map_err(|error| {
        let place = error.location();
        let line = place.as_ref().map(|place| place.line());
        if let Some((line, cause)) = syntax_hints::in_yaml(text, line) {
            return Error::at_line(path, line, cause);
        }
        let position = place.map(|place| format!(" at line {} column {}", place.line(), place.column()));
        let cause = error.to_string().replacen(&position.unwrap_or_default(), "", 1);
        Error::at_line(path, line, cause.replace("recursion limit exceeded", "nested more than 128 deep"))
    })
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn windows_and_latin1_files_read_like_clean_ones() {
        let clean = "why: café\nid: a\n";
        let utf16: Vec<u8> = "\u{feff}why: café\r\nid: a\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(decode(&utf16), clean);
        assert_eq!(decode("\u{feff}why: café\r\nid: a\r\n".as_bytes()), clean);
        assert_eq!(decode(b"why: caf\xe9\nid: a\n"), clean);
        assert_eq!(decode(b"\x93a\x94 \x96 b"), "“a” – b");
    }

    #[test]
    fn joined_files_lose_their_marks_and_keep_their_lines() {
        assert_eq!(decode("a\n\u{feff}b".as_bytes()), "a\nb");
        assert_eq!(decode(b"caf\xe9\n\xef\xbb\xbfb"), "café\nb");
        assert_eq!(decode(b"a\0\r\0\n\0b\0").lines().count(), 2);
    }
}
