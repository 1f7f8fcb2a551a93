//! The Nagios plugin format: a status line with performance data, then one line for each finding.

use super::document::Report;
use super::wording::NO_HARDWARE;
use crate::check::{Exit, Status};
use crate::engine::Severity;
use crate::text::printable;

pub fn render(report: &Report, exit: Exit) -> String {
    let worst = report.findings.first().filter(|_| report.status != Status::Unknown);
    let mut clauses = report.caveats();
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
        text += &format!("{} {}: {}\n", finding.severity.name(), finding.rule, escaped(&finding.summary));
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
    format!("RDMA {word} - {}", escaped(headline))
}

/// To Nagios, `|` starts the performance data.
fn escaped(text: &str) -> String {
    printable(text).replace('|', "/")
}
