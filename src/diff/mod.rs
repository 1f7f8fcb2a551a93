//! What changed on one node between two reports.

pub mod text;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::changes::{self, Change};
use crate::check::{Check, Scope};
use crate::engine::{Finding, Rule, Severity};
use crate::error::{Error, Result};
use crate::facts::Options;
use crate::inputs;
use crate::report::{Filter, LeftOut, Report};
use crate::source::constructed;
use crate::text::fold_names;
use crate::{source, stored_report, user_file};

const MAX_REPORT_MIB: u64 = 64;

/// The parts of a report that are compared.
#[derive(Deserialize)]
pub struct Side {
    host: String,
    status: String,
    #[serde(default)]
    unjudged: Option<String>,
    #[serde(default)]
    filter: Option<Filter>,
    findings: Vec<StoredFinding>,
    #[serde(default)]
    waived: Vec<StoredFinding>,
    unknown: Vec<Unchecked>,
    pub facts: Value,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct StoredFinding {
    pub rule: String,
    pub severity: Severity,
    pub subject: String,
    pub summary: String,
    #[serde(default, skip_serializing)]
    subjects: Vec<String>,
}

#[derive(Deserialize)]
struct Unchecked {
    rule: String,
}

/// The JSON document. Fields may be added, never removed or changed.
#[derive(Serialize)]
pub struct Diff {
    schema: u32,
    pub old_host: String,
    pub new_host: String,
    pub changes: Vec<Change>,
    /// Also those that became more severe, or whose rule could not be checked before.
    pub new_findings: Vec<StoredFinding>,
    pub gone_findings: Vec<StoredFinding>,
    /// Old findings whose rule could not be checked now.
    pub unchecked_findings: Vec<StoredFinding>,
    /// Present findings that the old report, being filtered, may have left out.
    pub uncompared_findings: Vec<StoredFinding>,
    /// What each side leaves out, if it is filtered.
    pub old_filter: Option<String>,
    pub new_filter: Option<String>,
    /// How many values are known on one side only.
    pub uncompared: usize,
}

impl StoredFinding {
    fn of(finding: &Finding) -> Self {
        Self {
            rule: finding.rule.clone(),
            severity: finding.severity,
            subject: finding.subject.clone(),
            summary: finding.summary.clone(),
            subjects: finding.subjects.clone(),
        }
    }

    fn of_left_out(LeftOut { rule, severity, subjects }: &LeftOut) -> Self {
        let subject = fold_names(subjects);
        let summary = format!("{subject}: the filtered report has no more on it");
        Self { rule: rule.clone(), severity: *severity, subject, summary, subjects: subjects.clone() }
    }

    fn subjects(&self) -> &[String] {
        if self.subjects.is_empty() { std::slice::from_ref(&self.subject) } else { &self.subjects }
    }
}

impl Side {
    /// A JSON report, or anything that `--root` takes. Without a path, this node.
    pub fn open(path: Option<&Path>, rules: &[Rule]) -> Result<Self> {
        match path.filter(|path| !is_root(path)) {
            Some(path) => Self::parse(&user_file::read_up_to(path, MAX_REPORT_MIB)?).map_err(|cause| {
                Error::in_file(
                    path,
                    format!("not a report from `advisor check --format json`, nor an archive: {cause}"),
                )
            }),
            None => Ok(Self::of(&Report::from(Check::run(
                Scope::Node,
                &*inputs::open(path, rules)?,
                rules,
                &Options::default(),
            )))),
        }
    }

    /// A title or a prompt may stand above and below the report.
    fn parse(text: &str) -> std::result::Result<Self, String> {
        if let Some(cause) = user_file::unreadable_encoding(text) {
            return Err(cause.into());
        }
        stored_report::check_values(text)?;
        let titles = text.split_inclusive('\n').take_while(|line| !line.trim_start().starts_with('{'));
        let start: usize = titles.clone().map(str::len).sum();
        // Empty lines in their place keep the line numbers in messages right.
        let json = "\n".repeat(titles.count()) + &text[start..];
        let mut documents = serde_json::Deserializer::from_str(&json).into_iter();
        let mut side: Self = documents.next().ok_or("no line starts with `{`")?.map_err(|cause| cause.to_string())?;
        if text[..start].contains("\"findings\"") || json[documents.byte_offset()..].contains("\"findings\"") {
            return Err("it holds more than one report".into());
        }
        stored_report::facts::restore_types(&mut side.facts)?;
        side.findings.extend(side.filter.iter().flat_map(|filter| &filter.left_out).map(StoredFinding::of_left_out));
        Ok(side)
    }

    pub fn was_judged(&self) -> bool {
        stored_report::status::was_judged(&self.status, self.unjudged.as_deref(), &self.facts)
    }

    /// Its status, where that is worse than its findings: some were taken out without a word on which.
    fn worst_lost(&self) -> Option<Severity> {
        stored_report::status::worst_missing(&self.status, self.findings.iter().map(|found| found.severity))
    }

    /// Whether a finding of the rule would be in the report.
    fn covers(&self, rule: &str) -> bool {
        self.filter.as_ref().is_none_or(|filter| filter.ran(rule))
    }

    fn filter_description(&self) -> Option<String> {
        let unmarked = || self.worst_lost().map(Filter::unmarked);
        self.filter.as_ref().map(Filter::description).or_else(unmarked)
    }

    pub fn of(report: &Report) -> Self {
        Self {
            host: report.host.clone(),
            status: report.status.name().into(),
            unjudged: report.unjudged.clone(),
            filter: report.filter.clone(),
            findings: report.findings.iter().map(StoredFinding::of).collect(),
            waived: report.waived.iter().map(|waived| StoredFinding::of(&waived.finding)).collect(),
            unknown: report.unknown.iter().map(|unknown| Unchecked { rule: unknown.rule.clone() }).collect(),
            facts: serde_json::to_value(&report.facts).unwrap_or_default(),
        }
    }
}

/// A pipe can be read only once, so it is taken for a report without a look at its start.
fn is_root(path: &Path) -> bool {
    let is_manifest = path.extension().is_some_and(|suffix| suffix == constructed::SUFFIX);
    path.is_dir() || (path.is_file() && (is_manifest || source::is_archive(path)))
}

impl Diff {
    pub fn of(old: &Side, new: &Side) -> Self {
        let known_sides =
            |change: &Change| [&change.old, &change.new].iter().filter(|side| side.get().is_some()).count();
        let mut changes = changes::between(&old.facts, &new.facts).items;
        let uncompared = changes.iter().filter(|change| known_sides(change) == 1).count();
        changes.retain(|change| known_sides(change) == 2);
        let renamed = |change: &&Change| change.fact.ends_with(".name");
        let names: BTreeMap<&str, &str> = changes
            .iter()
            .filter(renamed)
            .filter_map(|change| Some((change.old.get()?.as_str(), change.new.get()?.as_str())))
            .collect();
        let now_called = |subject: &str| {
            let (device, rest) = subject.split_at(subject.find('/').unwrap_or(subject.len()));
            format!("{}{rest}", names.get(device).unwrap_or(&device))
        };
        let (before, after) = (severities(old, &now_called), severities(new, &str::to_owned));

        let is_new = |is: &&StoredFinding| {
            is.subjects().iter().any(|subject| before.get(&(&is.rule, subject.clone())) < Some(&is.severity))
        };
        let worst_lost = old.worst_lost();
        let was_looked_for = |is: &StoredFinding| old.covers(&is.rule) && Some(is.severity) > worst_lost;
        let (new_findings, uncompared_findings) = new.findings.iter().filter(is_new).cloned().partition(was_looked_for);

        let is_gone = |was: &&StoredFinding| {
            was.subjects().iter().any(|subject| !after.contains_key(&(&was.rule, now_called(subject))))
        };
        let unknown: HashSet<&String> = new.unknown.iter().map(|unknown| &unknown.rule).collect();
        let may_be_lost = new.worst_lost().is_some();
        let is_unchecked = |was: &StoredFinding| may_be_lost || !new.covers(&was.rule) || unknown.contains(&was.rule);
        let (unchecked_findings, gone_findings) = old.findings.iter().filter(is_gone).cloned().partition(is_unchecked);
        Self {
            schema: 1,
            old_host: old.host.clone(),
            new_host: new.host.clone(),
            new_findings,
            gone_findings,
            unchecked_findings,
            uncompared_findings,
            old_filter: old.filter_description(),
            new_filter: new.filter_description(),
            uncompared,
            changes,
        }
    }
}

/// The worst severity of each rule and subject, waived or not.
fn severities<'a>(side: &'a Side, name: &dyn Fn(&str) -> String) -> HashMap<(&'a String, String), Severity> {
    let mut all = HashMap::new();
    for found in side.findings.iter().chain(&side.waived) {
        for subject in found.subjects() {
            let worst = all.entry((&found.rule, name(subject))).or_insert(found.severity);
            *worst = found.severity.max(*worst);
        }
    }
    all
}
