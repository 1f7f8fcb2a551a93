//! What the signs in the picture mean.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};

use super::diagram::Diagram;

/// More of them cross too often for the eye.
const FEW_MARKED_LINES: usize = 4;

/// Explains only what these diagrams show.
pub fn legend(diagrams: &[Diagram]) -> Markup {
    let boxes = || diagrams.iter().flat_map(|diagram| &diagram.boxes);
    let lines = || diagrams.iter().flat_map(|diagram| &diagram.lines);
    let worst_first = boxes().flat_map(|shown| shown.findings.keys()).map(|mark| (Reverse(mark.severity), mark));
    html! {
        p.legend.small {
            @for mark in BTreeMap::from_iter(worst_first).values() {
                span { b class=(mark.severity.name()) { (mark.sign()) } " " (mark.severity.name()) }
            }
            @if boxes().any(|shown| !shown.findings.is_empty()) { span { "The number leads to the finding." } }
            @if lines().filter(|line| !line.findings.is_empty()).count() > FEW_MARKED_LINES {
                span { "Point at a label to follow its line." }
            }
            @if lines().any(|line| line.missing > 0) {
                span { i.missing {} " cables missing (present of usual)" }
            }
            @if boxes().any(|shown| shown.is_on_path) { span { i.traced {} " the path" } }
            @if boxes().any(|shown| !shown.servers.is_empty()) { span { "★ server" } }
        }
    }
}
