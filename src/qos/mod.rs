//! The report of `advisor qos`.

pub mod given;
pub mod overview;
pub mod plan;
pub mod scale_move;
mod text;

use serde::Serialize;

use crate::check::{Check, Collected, Exit, FailOn, Scope, Status, Unknown, Waived};
use crate::engine::{Finding, Rule};
use crate::error::Result;
use crate::facts::Options;
use crate::report::{Report, json_line};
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
        let options = Options::default();
        let mut collected = Collected::read(source, rules, &options);
        let overview = Overview::of(source, &mut collected.facts, request)?;
        let mut check = Check::judge(Scope::Qos, collected, rules, &options);
        if overview.qos == Some(true) && overview.switch_tables.is_none() {
            check.unjudged = Some("the switches' tables could not be worked out".into());
        } else if request.conf.is_some() {
            // Files that were named are judged whatever the state of this node's ports.
            check.unjudged = None;
        }
        Ok(Self { overview, report: check.into() })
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
