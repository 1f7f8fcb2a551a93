//! Writes results to standard output or to a file.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::engine::is_yaml;
use crate::error::{Error, Result};
use crate::report::Layout;
use crate::source::constructed;
use crate::{inputs, user_file};

/// Wraps to `COLUMNS`, or to the terminal if there is one.
pub fn layout() -> Layout {
    let of_terminal = || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    Layout::new(std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok()).or_else(of_terminal))
}

/// Colour is kept only on a terminal.
pub fn print(text: &str) -> Result<()> {
    let has_colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    if has_colour { print_verbatim(text) } else { print_verbatim(&without_styles(text)) }
}

/// A pipe that was closed early, as by `head`, is no error.
pub fn print_verbatim(text: &str) -> Result<()> {
    let written = io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush());
    match written {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Error::in_file("standard output", cause)),
        _ => Ok(()),
    }
}

/// Refuses an output `file` that is one of `inputs`, or that a check would read from a folder among them: YAML, or
/// a file of a node. Call it before the work starts.
pub fn spare_inputs(file: &Path, inputs: &[PathBuf]) -> Result<()> {
    let is_read = |path: &Path| is_yaml(path) || inputs::is_read(&path.to_string_lossy());
    user_file::refuse_overwriting(file, inputs.iter().map(PathBuf::as_path), is_read)?;
    // A manifest may use any other in its folder.
    let is_manifest = |path: &Path| path.extension().is_some_and(|suffix| suffix == constructed::SUFFIX);
    let folders: Vec<PathBuf> =
        inputs.iter().filter(|input| is_manifest(input)).map(|input| input.with_file_name(".")).collect();
    user_file::refuse_overwriting(file, folders.iter().map(PathBuf::as_path), is_manifest)
}

pub fn save(file: &Path, text: &str) -> Result<()> {
    user_file::replace(file, without_styles(text).as_bytes(), 0o666)
}

fn without_styles(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// Says something on standard error, but only to a person at a terminal.
pub fn progress(text: &str) {
    if io::stderr().is_terminal() {
        tracing::info!("{text}");
    }
}
