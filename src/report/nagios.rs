//! The Nagios plugin format: a status line with performance data, then a line a finding.

use super::{NO_HARDWARE, Report};
use crate::check::{Exit, Status};
use crate::engine::Severity;
use crate::text::printable;

pub fn render(report: &Report, exit: Exit) -> String {
    let worst = report.findings.first().filter(|_| report.status != Status::Unknown);
    let mut clauses = report.reservations();
    let headline = match worst {
        _ if report.has_no_hardware() => [vec![NO_HARDWARE.to_owned()], clauses].concat().join(" "),
        None if clauses.is_empty() => report.tally(),
        _ => {
            clauses.splice(0..0, worst.map(|worst| worst.summary.clone()));
            format!("{} ({})", clauses.join("; "), report.tally())
        }
    };
    let findings = [Severity::Critical, Severity::Warning, Severity::Info]
        .map(|severity| format!("{}={}", severity.name(), report.count(severity)));
    let mut text = format!(
        "{} | {} unknown={} passed={}\n",
        status_line(exit, &headline),
        findings.join(" "),
        report.unknown.len(),
        report.passed
    );
    for finding in &report.findings {
        text += &format!("{} {}: {}\n", finding.severity.name(), finding.rule, inert(&finding.summary));
    }
    text
}

pub fn status_line(exit: Exit, headline: &str) -> String {
    let word = match exit {
        Exit::Ok => "OK",
        Exit::Warning => "WARNING",
        Exit::Critical => "CRITICAL",
        Exit::Unknown => "UNKNOWN",
    };
    format!("RDMA {word} - {}", inert(headline))
}

/// A bar would start performance data.
fn inert(text: &str) -> String {
    printable(text).replace('|', "/")
}
