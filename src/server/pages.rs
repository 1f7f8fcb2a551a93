//! Every answer, rendered once a check, so that a request costs no more than sending it.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use axum::body::Bytes;
use serde::Serialize;

use super::boots::NoLastBoot;
use crate::check::{Exit, FailOn};
use crate::diff::Diff;
use crate::engine::{Rule, Severity};
use crate::report::prometheus::{self, Daemon};
use crate::report::{Layout, Report, html, json_line, line, nagios, text};

const JSON: &str = "application/json";
const TEXT: &str = "text/plain; charset=utf-8";
const HTML: &str = "text/html; charset=utf-8";
const METRICS: &str = "text/plain; version=0.0.4; charset=utf-8";

pub struct Format {
    pub name: &'static str,
    content_type: &'static str,
    /// A format that only sums the node up would be false with findings left out.
    pub takes_severity: bool,
    render: fn(&Report, Exit) -> String,
}

/// The values of `?format=`. openapi.yaml lists them too.
pub const FORMATS: &[Format] = &[
    Format { name: "json", content_type: JSON, takes_severity: true, render: |report, _| report.json() },
    Format { name: "text", content_type: TEXT, takes_severity: true, render: |report, _| plain_text(report) },
    Format { name: "html", content_type: HTML, takes_severity: true, render: |report, _| html::render(report) },
    Format { name: "line", content_type: TEXT, takes_severity: false, render: |report, _| line::render(report) },
    Format { name: "nagios", content_type: TEXT, takes_severity: false, render: nagios::render },
    Format {
        name: "prometheus",
        content_type: METRICS,
        takes_severity: false,
        render: |report, _| prometheus::render(report),
    },
];

fn plain_text(report: &Report) -> String {
    anstream::adapter::strip_str(&text::render(report, Layout::new(None))).to_string()
}

#[derive(Clone)]
pub struct Page {
    pub content_type: &'static str,
    pub body: Bytes,
    pub etag: String,
}

impl Page {
    fn new(content_type: &'static str, body: String) -> Self {
        let mut hasher = DefaultHasher::new();
        body.hash(&mut hasher);
        let etag = format!("\"{:016x}\"", hasher.finish());
        Self { content_type, body: body.into_bytes().into_boxed_slice().into(), etag }
    }

    pub fn json(document: &impl Serialize) -> Self {
        Self::new(JSON, json_line(document))
    }
}

pub struct Pages {
    /// By format, and the least severity shown.
    reports: HashMap<(&'static str, Severity), Page>,
    pub facts: Page,
    pub metrics: Page,
    pub changes: Result<Page, NoLastBoot>,
}

impl Pages {
    pub fn of(mut report: Report, changes: Result<Diff, NoLastBoot>, fail_on: FailOn, daemon: &Daemon) -> Self {
        let facts = Page::json(&report.facts);
        let metrics = Page::new(METRICS, prometheus::render_for_daemon(&report, daemon));
        let exit = report.exit(fail_on);
        let mut reports = HashMap::new();
        let mut with_as_many_findings: HashMap<_, Page> = HashMap::new();
        for least in Severity::ALL {
            report.leave_out_below(least);
            for format in FORMATS.iter().filter(|format| format.takes_severity || least == Severity::Info) {
                let page = with_as_many_findings
                    .entry((format.name, report.findings.len()))
                    .or_insert_with(|| Page::new(format.content_type, (format.render)(&report, exit)));
                reports.insert((format.name, least), page.clone());
            }
        }
        Self { reports, facts, metrics, changes: changes.map(|changes| Page::json(&changes)) }
    }

    pub fn report(&self, format: &Format, least: Severity) -> Option<&Page> {
        self.reports.get(&(format.name, least))
    }
}

pub struct RulePages {
    pub all: Page,
    pub by_id: HashMap<String, Page>,
}

impl RulePages {
    pub fn of(rules: &[Rule]) -> Self {
        Self { all: Page::json(&rules), by_id: rules.iter().map(|rule| (rule.id.clone(), Page::json(rule))).collect() }
    }
}
