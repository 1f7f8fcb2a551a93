//! iperf3, as text and as JSON.

mod clients;
mod direction;
mod json;
mod text;

use super::output::ToolOutput;
use crate::error::Result;
use crate::measure::benchmarks::result_file::ResultFile;

pub fn read(text: &ResultFile, found: &mut ToolOutput) -> Result<()> {
    if text.joined.contains("\"test_start\"") || text.joined.contains("\"intervals\"") {
        json::read(text, found)?;
    }
    if text.joined.contains("Bytes ") && text.joined.contains(" sec ") {
        text::read(text, found)?;
    }
    Ok(())
}
