//! The report of one check, and its renderings.

mod filter;
pub mod html;
mod inventory;
pub mod layout;
pub mod line;
mod measured;
pub mod nagios;
pub mod prometheus;
pub mod text;
pub mod wording;

use serde::Serialize;

use crate::check::{Check, Exit, FailOn, Scope, Status, Unknown, Waived};
use crate::engine::policy::Waiver;
use crate::engine::{Finding, Severity};
use crate::facts::Facts;
use crate::measure::benchmarks::Measurement;
use crate::text::counted;
pub use filter::{Filter, LeftOut};
use inventory::Row;
pub use layout::Layout;

const NO_HARDWARE: &str = "This node has no RDMA hardware, so there is nothing to check.";

/// The JSON document. Fields may be added, never removed or changed.
#[derive(Debug, Serialize)]
pub struct Report {
    schema: u32,
    pub host: String,
    pub status: Status,
    /// Why the node as a whole could not be judged. A warning or worse still gives the status.
    pub unjudged: Option<String>,
    pub filter: Option<Filter>,
    pub findings: Vec<Finding>,
    pub unknown: Vec<Unknown>,
    pub waived: Vec<Waived>,
    /// Those for this node that have run out. They waive nothing.
    expired_waivers: Vec<Waiver>,
    pub passed: usize,
    pub not_applicable: usize,
    measurements: Vec<Measurement>,
    /// What was left out of result files, or read in one of two possible ways.
    notes: Vec<String>,
    inventory: Vec<Row>,
    pub facts: Facts,
    #[serde(skip)]
    is_about_probes: bool,
    #[serde(skip)]
    has_results: bool,
}

impl From<Check> for Report {
    fn from(check: Check) -> Self {
        Self {
            schema: 1,
            host: check.facts.host.name.get().map_or("unknown", String::as_str).to_owned(),
            status: check.status(),
            unjudged: check.unjudged,
            filter: None,
            findings: check.findings,
            unknown: check.unknown,
            waived: check.waived,
            expired_waivers: check.expired_waivers,
            passed: check.passed,
            not_applicable: check.not_applicable,
            measurements: check.measurements,
            notes: check.notes,
            inventory: if check.scope == Scope::Node { inventory::rows(&check.facts) } else { Vec::new() },
            facts: check.facts,
            is_about_probes: check.scope == Scope::Probes,
            has_results: check.has_results,
        }
    }
}

impl Report {
    /// Leaves out the findings below `least`. The status stays the node's.
    pub fn leave_out_below(&mut self, least: Severity) {
        for finding in self.findings.extract_if(.., |finding| finding.severity < least) {
            self.filter.get_or_insert_default().left_out.push(finding.into());
        }
    }

    pub fn exit(&self, fail_on: FailOn) -> Exit {
        self.status.exit(fail_on).unless_unjudged(self.unjudged.is_none())
    }

    pub fn json(&self) -> String {
        json_line(self)
    }

    fn has_no_hardware(&self) -> bool {
        self.facts.rdma.has_hardware.holds(false)
            && !self.facts.rdma.is_wanted.holds(true)
            && !self.has_results
            && self.status == Status::Ok
            && self.waived.is_empty()
    }

    /// What keeps the report from speaking for the whole node, each as a clause.
    fn reservations(&self) -> Vec<String> {
        let unjudged = self.unjudged.iter().map(|reason| format!("not judged: {reason}"));
        unjudged.chain(self.filter.iter().map(|filter| format!("filtered: {}", filter.description()))).collect()
    }

    fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    /// As in `1 warning, 31 passed, 1 unknown`.
    fn tally(&self) -> String {
        let parts = [
            (self.count(Severity::Critical), format!("{} critical", self.count(Severity::Critical))),
            (self.count(Severity::Warning), counted(self.count(Severity::Warning), "warning")),
            (self.count(Severity::Info), format!("{} info", self.count(Severity::Info))),
            (self.waived.len(), format!("{} waived", self.waived.len())),
            (1, format!("{} passed", self.passed)),
            (self.unknown.len(), format!("{} unknown", self.unknown.len())),
        ];
        parts.into_iter().filter(|(count, _)| *count > 0).map(|(_, text)| text).collect::<Vec<_>>().join(", ")
    }
}

/// One document on one line.
pub fn json_line(document: &impl Serialize) -> String {
    // Only a path that is not UTF-8 can fail to serialize.
    serde_json::to_string(document)
        .unwrap_or_else(|cause| serde_json::json!({ "error": cause.to_string() }).to_string())
        + "\n"
}
