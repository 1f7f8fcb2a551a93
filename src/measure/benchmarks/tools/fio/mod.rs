//! fio: its normal, terse and JSON output, and a table of disks cut from the terse form.

mod command_line;
mod job;
mod json;
mod normal;
mod table;
mod terse;

use super::output::ToolOutput;
use crate::error::Result;
use crate::measure::benchmarks::result_file::ResultFile;

pub fn read(text: &ResultFile, found: &mut ToolOutput) -> Result<()> {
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
