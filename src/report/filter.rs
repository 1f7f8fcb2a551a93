//! What a report leaves out on request. Every format says so, or a part would be taken for the whole.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::{Finding, Rule, Severity};
use crate::text::counted;

/// What a report leaves out on request.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct Filter {
    /// The tags given with `--tag`.
    pub tags: Vec<String>,
    /// The ids of the rules that have one of those tags. Null where all rules ran.
    pub rules: Option<BTreeSet<String>>,
    /// The findings below the severity that was asked for.
    pub left_out: Vec<LeftOut>,
}

/// A finding that was left out, with enough to count it and to match it in another report.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
pub struct LeftOut {
    pub rule: String,
    pub severity: Severity,
    pub subjects: Vec<String>,
}

impl From<Finding> for LeftOut {
    fn from(finding: Finding) -> Self {
        Self { rule: finding.rule, severity: finding.severity, subjects: finding.subjects }
    }
}

impl Filter {
    /// `None` without tags.
    pub fn by_tags(tags: &[String], selected: &[Rule]) -> Option<Self> {
        let rules = Some(selected.iter().map(|rule| rule.id.clone()).collect());
        (!tags.is_empty()).then(|| Self { tags: tags.to_vec(), rules, left_out: Vec::new() })
    }

    /// Describes a stored report whose status is `worst`, although it has no such finding and names no filter.
    pub fn unmarked(worst: Severity) -> String {
        format!("{} findings left out", worst.name())
    }

    pub fn ran(&self, rule: &str) -> bool {
        self.rules.as_ref().is_none_or(|rules| rules.contains(rule))
    }

    /// As in `only the rules tagged cpu ran`, or `2 warnings and 1 info left out`.
    pub fn description(&self) -> String {
        let mut parts = Vec::new();
        if self.rules.is_some() {
            parts.push(format!("only the rules tagged {} ran", self.tags.join(" or ")));
        }
        let counts = severity_counts(self.left_out.iter().map(|finding| finding.severity));
        if !counts.is_empty() {
            parts.push(format!("{} left out", counts.join(" and ")));
        }
        parts.join(", ")
    }
}

/// As in `1 critical` and `2 warnings`: worst first, and only the severities that occur.
pub fn severity_counts(severities: impl Iterator<Item = Severity> + Clone) -> Vec<String> {
    let mut counts = Vec::new();
    for severity in [Severity::Critical, Severity::Warning, Severity::Info] {
        match severities.clone().filter(|other| *other == severity).count() {
            0 => {}
            count if severity == Severity::Warning => counts.push(counted(count, "warning")),
            count => counts.push(format!("{count} {}", severity.name())),
        }
    }
    counts
}
