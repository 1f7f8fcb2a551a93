//! Cuts a stream of bytes into lines of text.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::lines::Lines;
use super::{MAX_REPORT_MIB, Selection, Sink};
use crate::error::without_errno;
use crate::source::compression;
use crate::user_file;

/// A line that is too long is skipped up to here. It may never end.
const MAX_LINE_MIB: u64 = 256;
const ZIP: &[u8] = b"PK\x03\x04";

pub fn stream(input: impl Read, path: &Path, selection: &Selection, sink: Sink) {
    let mut lines = Lines::new(path, selection, sink);
    let outcome = as_text(input).and_then(|input| feed(input, &mut lines));
    lines.finish(outcome.err().map(without_errno));
}

/// UTF-16 with a byte order mark becomes UTF-8, and any other text passes as it is.
fn as_text(input: impl Read) -> io::Result<impl BufRead> {
    let mut input = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let mut start = Vec::new();
    input.by_ref().take(8).read_to_end(&mut start)?;
    if compression::is_packed(&start) || start.starts_with(ZIP) {
        return Err(io::Error::other(
            "compressed; unpack it first, and turn a capture into a report with `advisor check`",
        ));
    }
    if let Some(cause) = user_file::unreadable_encoding(&String::from_utf8_lossy(&start)) {
        return Err(io::Error::other(cause));
    }
    Ok(BufReader::with_capacity(1 << 16, Cursor::new(start).chain(input)))
}

fn feed(mut input: impl BufRead, lines: &mut Lines) -> io::Result<()> {
    let mut line = Vec::new();
    loop {
        line.clear();
        // What is cut off here leaves a line that `Lines` finds too long.
        let limit = (MAX_REPORT_MIB << 20) + 4096;
        match input.by_ref().take(limit as u64).read_until(b'\n', &mut line)? {
            0 => return Ok(()),
            length if length == limit && !line.ends_with(b"\n") => {
                let mut rest = input.by_ref().take((MAX_LINE_MIB << 20) - limit as u64);
                rest.skip_until(b'\n')?;
                if rest.limit() == 0 {
                    return Err(io::Error::other(format!("a line of over {MAX_LINE_MIB} MiB; the rest was not read")));
                }
            }
            _ => {}
        }
        // `cat` may have joined files of several encodings.
        match std::str::from_utf8(&line) {
            Ok(text) if text.ends_with('\n') => lines.take(text)?,
            // So may all lines end in a carriage return alone.
            _ => user_file::decode(&line).lines().try_for_each(|line| lines.take(line))?,
        }
    }
}
