//! A reader for each tool. Each looks through the whole text, so one file may hold several.

mod fio;
mod iozone;
mod iperf3;
mod lst;
mod perftest;
mod survey;

use super::pasted::Pasted;
use super::run::Run;
use crate::error::{Error, Result};

pub const NAMES: &str = "perftest, lst, obdfilter-survey, fio, iozone, iperf3 or gluster volume info";

/// A figure takes hundreds of bytes of memory, and as few as two of a file.
const MAX_FIGURES: usize = 100_000;
const MAX_NOTES: usize = 100;

/// What the readers found in one file.
#[derive(Default)]
pub struct ToolOutput {
    pub runs: Vec<Run>,
    /// What was left out, or read in one of two possible ways.
    pub notes: Vec<String>,
    figures: usize,
}

impl ToolOutput {
    fn note(&mut self, text: &Pasted, offset: usize, note: &str) {
        let note = match self.notes.len() {
            ..MAX_NOTES => note,
            MAX_NOTES => "further notes on this file are not shown",
            _ => return,
        };
        self.notes.push(format!("{}:{}: {note}", text.file, text.line_at(offset)));
    }

    fn count_figures(&mut self, text: &Pasted, count: usize) -> Result<()> {
        self.figures += count;
        if self.figures > MAX_FIGURES {
            Err(Error::in_file(&text.file, "holds more than 100,000 figures"))
        } else {
            Ok(())
        }
    }

    /// For a run whose figures have not been counted yet.
    fn add_run(&mut self, text: &Pasted, run: Run) -> Result<()> {
        self.count_figures(text, run.measurements.len().max(1))?;
        self.runs.push(run);
        Ok(())
    }
}

pub fn read(text: &Pasted) -> Result<ToolOutput> {
    let mut found = ToolOutput::default();
    for reader in [perftest::read, lst::read, survey::read, fio::read, iozone::read, iperf3::read] {
        reader(text, &mut found)?;
    }
    found.runs.sort_by_key(|run| run.start.line);
    Ok(found)
}

/// For output that cannot be read without a guess.
fn unclear<T>(text: &Pasted, offset: usize, cause: &str) -> Result<T> {
    Err(Error::at_line(&text.file, Some(text.line_at(offset)), cause))
}
