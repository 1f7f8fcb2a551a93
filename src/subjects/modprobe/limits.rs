//! Limits on the size of modprobe's configuration, far above a real node's. A file that exceeds one counts as unread.

use super::syntax::{Directive, Line, parse_file};
use crate::fact::{Cause, Gap};

const MAX_FILE_BYTES: usize = 1 << 20;
const MAX_BYTES: usize = 4 << 20;
/// Hardened images forbid thousands of modules, a line each.
const MAX_LINES: usize = 20_000;
const MAX_OPTIONS: usize = 8192;

/// The size of the files that were parsed so far.
#[derive(Clone, Debug, Default)]
pub struct ConfigSize {
    bytes: usize,
    lines: usize,
    options: usize,
}

pub fn exceeded(path: &str, what: &str) -> Gap {
    Gap::new(Cause::Garbled, format!("{path} {what}"))
}

impl ConfigSize {
    /// Parses one more file, unless it takes the configuration past a limit.
    pub fn parse_within_limits(&mut self, path: &str, bytes: &[u8]) -> Result<Vec<Line>, Gap> {
        let too_many_lines = || exceeded(path, "takes modprobe's configuration past 20,000 lines");
        if bytes.len() > MAX_FILE_BYTES {
            return Err(exceeded(path, "is larger than 1 MiB"));
        }
        self.bytes += bytes.len();
        if self.bytes > MAX_BYTES {
            return Err(exceeded(path, "takes modprobe's configuration past 4 MiB"));
        }
        // Counted before parsing too, since working out what a malformed line meant is slow.
        let written = bytes.split(|byte| b"\n\r".contains(byte)).filter(|line| !matches!(line, [] | [b'#', ..]));
        if self.lines + written.count() > MAX_LINES {
            return Err(too_many_lines());
        }
        let lines = parse_file(path, bytes);
        let options = self.options + lines.iter().map(count_options).sum::<usize>();
        if self.lines + lines.len() > MAX_LINES {
            return Err(too_many_lines());
        }
        if options > MAX_OPTIONS {
            return Err(exceeded(path, "takes modprobe's configuration past 8,192 options"));
        }
        self.lines += lines.len();
        self.options = options;
        Ok(lines)
    }
}

fn count_options(line: &Line) -> usize {
    match &line.directive {
        Directive::Options { text, .. } => text.split_whitespace().count(),
        _ => 0,
    }
}
