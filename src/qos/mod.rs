//! The report of `advisor qos`.

pub mod given;
pub mod overview;
pub mod plan;
pub mod scale_move;
mod text;

use serde::Serialize;

use crate::engine::{Finding, Rule};
use crate::error::Result;
use crate::facts::{Facts, Options};
use crate::report::{Exit, FailOn, Report, Status, Unknown, Waived, json_line};
use crate::source::Source;
use overview::{Overview, Request};

pub struct QosReport {
    overview: Overview,
    /// Its verdicts are about the files in the overview.
    report: Report,
}

/// Fields may be added, never removed or changed.
#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    status: Status,
    shares_are_modelled: bool,
    #[serde(flatten)]
    overview: &'a Overview,
    findings: &'a [Finding],
    unknown: &'a [Unknown],
    waived: &'a [Waived],
}

impl QosReport {
    pub fn of(source: &dyn Source, rules: &[Rule], request: &Request) -> Result<Self> {
        let mut facts = Facts::collect(source, &Options::default());
        let overview = Overview::of(source, &mut facts, request)?;
        let lacks_tables = overview.qos == Some(true) && overview.switch_tables.is_none();
        let report = Report::judge(rules, facts);
        // Files that were named are judged on any machine.
        let of_node = report.unjudged.clone().filter(|_| request.conf.is_none());
        let unjudged = lacks_tables.then(|| "the switches' tables could not be worked out".into()).or(of_node);
        Ok(Self { overview, report: report.judged_if(unjudged) })
    }

    pub fn exit(&self, fail_on: FailOn) -> Exit {
        self.report.exit(fail_on)
    }

    pub fn json(&self) -> String {
        let Report { status, findings, unknown, waived, .. } = &self.report;
        json_line(&Document {
            schema: 1,
            status: *status,
            shares_are_modelled: true,
            overview: &self.overview,
            findings,
            unknown,
            waived,
        })
    }
}
