//! The values of `--format` for a command that does not offer all formats of a report.

use clap::ValueEnum;

#[derive(Clone, Copy, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}
