//! Cuts a stream of bytes into lines of bounded length.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::event::Sink;
use super::lines::Lines;
use super::report::MAX_REPORT_MIB;
use super::selection::Selection;
use crate::error::without_errno;
use crate::source::compression;
use crate::text::{decode, decode_utf16_stream};
use crate::user_file::{NOT_TEXT, with_unix_lines};

/// A line is cut here, which leaves it long enough for `Lines` to refuse.
const KEPT_LINE_BYTES: u64 = ((MAX_REPORT_MIB as u64) << 20) + 4096;
/// The rest of such a line is skipped up to here, since it may never end.
const MAX_LINE_MIB: u64 = 256;
const ZIP: &[u8] = b"PK\x03\x04";
const PACKED: &str = "compressed; unpack it first, and turn a capture into a report with `advisor check`";

pub fn stream(input: impl Read, path: &Path, selection: &Selection, sink: Sink) {
    let mut lines = Lines::new(path, selection, sink);
    let outcome = feed(BufReader::new(input), &mut lines);
    lines.finish(outcome.err().map(without_errno));
}

fn feed(mut bytes: impl BufRead, lines: &mut Lines) -> io::Result<()> {
    let start = bytes.fill_buf()?;
    if compression::is_packed(start) || start.starts_with(ZIP) {
        return Err(io::Error::other(PACKED));
    }
    let mut text = BufReader::new(decode_utf16_stream(bytes));
    if text.fill_buf()?.iter().take(8).any(|byte| *byte == 0) {
        return Err(io::Error::other(NOT_TEXT));
    }
    while let Some(line) = next_line(&mut text)? {
        // Each line by itself, since `cat` and clush join output of several encodings.
        with_unix_lines(&decode(&line)).lines().try_for_each(|line| lines.take(line))?;
    }
    Ok(())
}

fn next_line(text: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    let length = text.take(KEPT_LINE_BYTES).read_until(b'\n', &mut line)? as u64;
    if length == KEPT_LINE_BYTES && !line.ends_with(b"\n") {
        let mut rest = text.take((MAX_LINE_MIB << 20) - KEPT_LINE_BYTES);
        rest.skip_until(b'\n')?;
        if rest.limit() == 0 {
            return Err(io::Error::other(format!("a line of over {MAX_LINE_MIB} MiB; the rest was not read")));
        }
    }
    Ok((length > 0).then_some(line))
}
