//! The report of one check, and its renderings.

mod filter;
pub mod html;
mod inventory;
pub mod layout;
pub mod line;
mod measured;
pub mod nagios;
pub mod prometheus;
mod status;
pub mod text;
mod waived;
pub mod wording;

use serde::Serialize;

use crate::engine::policy::{EXPECTATION_RULE, Waiver};
use crate::engine::{self, Finding, Outcome, Rule, Severity};
use crate::fact::Gap;
use crate::facts::{Facts, Options};
use crate::measure::benchmarks::Measurement;
use crate::source::Source;
use crate::text::counted;
pub use filter::{Filter, LeftOut};
use inventory::Row;
pub use layout::Layout;
pub use status::{Exit, FailOn, Status};
pub use waived::Waived;
use waived::Waivers;

const NO_HARDWARE: &str = "This node has no RDMA hardware, so there is nothing to check.";
const LOST_HARDWARE_RULE: &str = "hca-missing";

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

#[derive(Debug, Serialize)]
pub struct Unknown {
    pub rule: String,
    pub subject: String,
    pub reason: String,
    #[serde(skip)]
    pub gap: Gap,
}

impl Report {
    /// Checks a node.
    pub fn of(source: &dyn Source, rules: &[Rule], options: &Options) -> Self {
        let facts = Facts::collect(source, options);
        let has_results = !options.results.is_empty();
        let needs_no_hardware = |rule: &&Rule| match rule.id.as_str() {
            LOST_HARDWARE_RULE => status::may_need_hardware(&facts),
            "hca-gone-since-baseline" => options.baseline.is_some(),
            _ => rule.is_expectation || (has_results && Self::is_about_results(rule)),
        };
        let report = if facts.rdma.has_hardware.holds(false) {
            Self::judge(&rules.iter().filter(needs_no_hardware).cloned().collect::<Vec<_>>(), facts)
        } else {
            Self::judge(rules, facts)
        };
        let (measurements, notes) = (options.results.measurements(), options.results.notes.clone());
        Self { measurements, notes, has_results, ..report }
    }

    /// Evaluates the rules, and applies their waivers.
    pub fn judge(rules: &[Rule], facts: Facts) -> Self {
        let (mut findings, mut unknown, mut passed, mut not_applicable) = (Vec::new(), Vec::new(), 0, 0);
        let waivers = Waivers::for_node(rules, facts.host.name.get());
        for verdict in engine::evaluate(rules, &facts) {
            match verdict.outcome {
                Outcome::Pass => passed += 1,
                Outcome::NotApplicable => not_applicable += 1,
                Outcome::Unknown(gap) => {
                    unknown.push(Unknown { rule: verdict.rule, subject: verdict.subject, reason: gap.to_string(), gap })
                }
                Outcome::Finding(finding) => {
                    if !verdict.stands_for.is_empty() && waivers.cover(&finding) {
                        findings.extend(verdict.stands_for);
                    }
                    findings.push(*finding);
                }
            }
        }
        let has_told_nothing = passed == 0 && findings.is_empty() && !unknown.is_empty();
        let unjudged = if let Some(ports) = status::unread_ports(&facts) {
            Some(ports)
        } else if unknown.iter().any(|unknown| unknown.rule == EXPECTATION_RULE) {
            Some("whether it has the expected ports could not be told".into())
        } else if facts.rdma.has_hardware.holds(false)
            && unknown.iter().any(|unknown| unknown.rule == LOST_HARDWARE_RULE)
        {
            Some("it has no RDMA hardware, and whether its storage needs any could not be read".into())
        } else {
            has_told_nothing.then(|| "no rule could tell".into())
        };
        let (findings, waived) = waivers.sort_out(findings);
        Self {
            schema: 1,
            host: facts.host.name.get().map_or("unknown", String::as_str).to_owned(),
            status: Status::of(findings.first().map(|worst| worst.severity), unjudged.is_none()),
            unjudged,
            filter: None,
            findings,
            unknown,
            waived,
            expired_waivers: waivers.expired(),
            passed,
            not_applicable,
            measurements: Vec::new(),
            notes: Vec::new(),
            inventory: inventory::rows(&facts),
            facts,
            is_about_probes: false,
            has_results: false,
        }
    }

    /// For a command whose subject is not the node as a whole.
    pub fn judged_if(self, unjudged: Option<String>) -> Self {
        let status = Status::of(self.findings.first().map(|worst| worst.severity), unjudged.is_none());
        Self { status, unjudged, inventory: Vec::new(), ..self }
    }

    /// Leaves out the findings below `least`. The status stays the node's.
    pub fn leave_out_below(&mut self, least: Severity) {
        for finding in self.findings.extract_if(.., |finding| finding.severity < least) {
            self.filter.get_or_insert_default().left_out.push(finding.into());
        }
    }

    /// Whether a rule judges result files, which need no node.
    pub fn is_about_results(rule: &Rule) -> bool {
        matches!(rule.each.as_deref(), Some("benchmark" | "comparison" | "ladder" | "gluster_volume"))
    }

    /// For `advisor results`, which looks at no node.
    pub fn about_results(self) -> Self {
        self.judged_if(None)
    }

    /// For `advisor probe`, where a probe that did not finish means that nothing was checked.
    pub fn about_probes(self) -> Self {
        let probes = &self.facts.probe;
        let mut tried = probes.items.iter().filter(|probe| !probe.is_unsupported).peekable();
        let is_complete = probes.gap.is_none() && tried.peek().is_some() && tried.all(|probe| probe.problem.is_empty());
        let unjudged = (!is_complete && !self.has_no_hardware()).then(|| "the probe did not finish".into());
        Self { is_about_probes: true, ..self.judged_if(unjudged) }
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
