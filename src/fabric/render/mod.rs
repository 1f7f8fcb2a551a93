//! A fabric's report as text, as a page and for Graphviz.

mod overview;
mod text;

pub use text::render as text;

use super::report::FabricReport;

pub fn html(_report: &FabricReport) -> String {
    String::new()
}

pub fn dot(_report: &FabricReport) -> String {
    String::new()
}
