//! Tells from a pasted fio command whether the I/O was direct. Of fio's own output, only JSON shows that.

use std::sync::LazyLock;

use regex::Regex;

use crate::fact::Fact;
use crate::measure::benchmarks::result_file::ResultFile;
use crate::measure::benchmarks::run::cited;
use crate::text::pattern;

static COMMAND: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\bfio(?: \\| --?(?:direct|buffered) [01]\b| --?[\w-]+(?:=\S+)?)+"));

/// From the last command above `before`. `None` if that may name a job file, whose options we do not see.
pub fn direct_on_command_line(text: &ResultFile, before: usize) -> Option<Fact<bool>> {
    let command = text.last_above(before, &COMMAND)?.get(0)?;
    let mut settings = Vec::new();
    for flag in command.as_str().split(" -").map(|flag| flag.trim_start_matches('-').trim_end_matches([' ', '\\'])) {
        let (name, value) = flag.split_once(['=', ' ']).unwrap_or((flag, "1"));
        if name == "direct" || name == "buffered" {
            settings.push((name == "direct") == (value != "0"));
        }
    }
    let ends_its_line =
        text.lines_from(command.end()).next().is_some_and(|(at, _)| text.line_at(at) > text.line_at(command.end() - 1));
    let is_direct = match settings[..] {
        [] if command.as_str().contains("-name=") && ends_its_line => false,
        // Settings that differ are for different jobs.
        [first, ..] if settings.iter().all(|&setting| setting == first) => first,
        _ => return None,
    };
    Some(cited(is_direct, text.evidence(command.start(), command.as_str())))
}
