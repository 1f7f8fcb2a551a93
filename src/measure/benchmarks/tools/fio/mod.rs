//! fio: its normal, terse and JSON output, and a table of disks cut from the terse form.

mod job;
mod json;
mod normal;
mod table;
mod terse;

use super::ToolOutput;
use crate::error::Result;
use crate::measure::benchmarks::pasted::Pasted;
use crate::measure::benchmarks::run::Shown;

pub fn read(text: &Pasted, found: &mut ToolOutput) -> Result<()> {
    let has = |words: &[&str]| words.iter().any(|word| text.joined.contains(word));
    if has(&["\"fio version\""]) {
        json::read(text, found)?;
    }
    if has(&["bw=", "BW=", "aggrb=", "(groupid="]) {
        normal::read(text, found)?;
    }
    if has(&[";"]) {
        terse::read(text, found)?;
        table::read(text, found)?;
    }
    Ok(())
}

/// Only a pasted command line can show it outside JSON. A job file on it may set it unseen.
fn direct_on_command_line(text: &Pasted, before: usize) -> Shown<bool> {
    let command = r"\bfio(?: \\| --?(?:direct|buffered) [01]\b| --?[\w-]+(?:=\S+)?)+";
    let command = text.last_above(before, command)?.get(0)?;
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
    Some((is_direct, text.evidence(command.start(), command.as_str())))
}
