//! The report as one page, with no script and no outside asset.

pub mod findings;
mod measured;
pub mod page;
mod path;
mod ports;

use maud::{Markup, html};

use super::document::Report;
use super::wording;
use crate::check::Waived;
use crate::engine::policy::Waiver;
use page::Section;

pub fn render(report: &Report) -> String {
    render_with_tuning(report, None)
}

/// `tuning` is the daemon's section on what the node should be set to.
pub fn render_with_tuning(report: &Report, tuning: Option<Markup>) -> String {
    if report.has_no_hardware() {
        return page::render(&report.host, report.status, &wording::verdict(report), Vec::new());
    }
    let sections = [
        ("Ports", ports::render(&report.facts)),
        ("Findings", findings::found(&report.findings)),
        ("Tuning", tuning),
        ("Waivers", waivers(&report.waived, &report.expired_waivers)),
        ("Measurements", measured::render(report)),
        ("Unknown", findings::unknown(&report.unknown)),
        ("Inventory", inventory(report)),
    ];
    page::render(&report.host, report.status, &wording::verdict(report), Section::present(sections))
}

pub fn waivers(waived: &[Waived], expired: &[Waiver]) -> Option<Markup> {
    let until = |waiver: &Waiver| waiver.until.map(|until| format!(" (until {until})")).unwrap_or_default();
    (!waived.is_empty() || !expired.is_empty()).then(|| {
        html! {
            div.panel.rows.inventory {
                @for Waived { finding, waiver } in waived {
                    div { span.dim { "waived" } code { (finding.rule) } span { (finding.subject) ": " (waiver.reason) (until(waiver)) } }
                }
                @for waiver in expired {
                    div { strong { "expired" } code { (waiver.rule) } span { (waiver.reason) (until(waiver)) } }
                }
            }
        }
    })
}

fn inventory(report: &Report) -> Option<Markup> {
    let kernel = report.facts.host.kernel.get();
    (!report.inventory.is_empty()).then(|| {
        html! {
            div.panel.rows.inventory {
                @if let Some(kernel) = kernel {
                    div { span.dim { "kernel" } code { (kernel) } }
                }
                @for row in &report.inventory {
                    div { span.dim { (row.kind) } code { (row.name) } span { (row.text) } }
                }
            }
        }
    })
}
