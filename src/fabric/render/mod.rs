//! A fabric's report as text, as a page and for Graphviz.

use super::report::FabricReport;
use crate::report::{Layout, text};

pub fn text(report: &FabricReport, mut out: Layout) -> String {
    for finding in &report.outcomes.findings {
        out.blank();
        text::finding(&mut out, finding);
    }
    text::unknown(&mut out, &report.outcomes.unknown);
    out.finish()
}

pub fn html(_report: &FabricReport) -> String {
    String::new()
}

pub fn dot(_report: &FabricReport) -> String {
    String::new()
}
