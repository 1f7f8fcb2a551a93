//! The formats of a report, for `--format` and the service's `?format=`.

use clap::ValueEnum;
use strum::{Display, EnumString, VariantArray};

use super::document::Report;
use super::layout::Layout;
use super::{html, line, nagios, prometheus, text};
use crate::check::Exit;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Display, EnumString, ValueEnum, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    /// For people
    Text,
    /// One line, the same on nodes in the same state, for clush -b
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
    /// All of them, separated by commas.
    pub fn names() -> String {
        Vec::from_iter(Self::VARIANTS.iter().map(Self::to_string)).join(", ")
    }

    /// Whether it only sums the node up, and so would be false with findings left out.
    pub fn is_summary(self) -> bool {
        matches!(self, Self::Line | Self::Nagios | Self::Prometheus)
    }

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
