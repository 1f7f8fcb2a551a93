//! The values of `--format`.

use clap::ValueEnum;

use crate::check::Exit;
use crate::report::{Layout, Report, html, line, nagios, prometheus, text};

#[derive(Clone, Copy, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// One line, the same on like nodes, for clush -b
    Line,
    /// One document on one line
    Json,
    /// For Nagios and Icinga
    Nagios,
    /// One self-contained page
    Html,
    /// For the node exporter's textfile collector
    Prometheus,
}

impl Format {
    pub fn render(self, report: &Report, exit: Exit, layout: Layout) -> String {
        match self {
            Self::Text => text::render(report, layout),
            Self::Line => line::render(report),
            Self::Json => report.json(),
            Self::Nagios => nagios::render(report, exit),
            Self::Html => html::render(report),
            Self::Prometheus => prometheus::render(report),
        }
    }
}
