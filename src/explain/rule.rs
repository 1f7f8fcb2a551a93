//! A rule's manual page, and the list of all rules.

use serde_json::{Value, json};

use crate::engine::{self, Outcome, Rule, Verdict, outline};
use crate::report::layout::{BOLD, Layout, PLAIN, colour};
use crate::report::text::finding;
use crate::report::wording::advice;
use crate::text::{fold_names, printable};

/// A rule's page as labelled paragraphs, for the terminal and docs/rules.md alike. `code` marks up a condition.
pub fn sections(rule: &Rule, code: fn(&str) -> String) -> Vec<(&'static str, String)> {
    let all =
        |conditions: &[String]| conditions.iter().map(|condition| code(condition)).collect::<Vec<_>>().join(" and ");
    let adjustments =
        rule.adjust.iter().map(|adjustment| format!("; {} when {}", adjustment.severity.name(), all(&adjustment.when)));
    let sections = [
        ("says", outline(&rule.summary)),
        ("why", outline(&rule.why)),
        ("fix", advice(&outline(&rule.fix.advice), rule.fix.takes_effect, rule.fix.both_ends)),
        ("undo", outline(&rule.fix.undo)),
        ("severity", rule.severity.name().to_owned() + &adjustments.collect::<String>()),
        ("each", rule.each.as_deref().map(code).unwrap_or_default()),
        (
            "limits",
            Vec::from_iter(rule.thresholds.iter().map(|(name, value)| code(&format!("thresholds.{name} = {value}"))))
                .join(", "),
        ),
        ("applies", all(&rule.applies)),
        ("when", all(&rule.when)),
        ("replaces", rule.supersedes.join(", ")),
        ("tags", rule.tags.join(", ")),
        ("basis", rule.basis.map(|basis| basis.name().to_owned()).unwrap_or_default()),
        ("see", rule.references.join(", ")),
        ("file", rule.file.as_ref().map(|file| file.display().to_string()).unwrap_or_default()),
    ];
    sections.into_iter().filter(|(_, text)| !text.is_empty()).collect()
}

/// `verdicts` are the rule's own, on the node that `place` names.
pub fn rule_text(rule: &Rule, verdicts: &[Verdict], place: &str, mut out: Layout) -> String {
    out.sentence(
        &[rule.id.as_str(), &rule.title].into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join(": "),
        colour(rule.severity),
    );
    out.blank();
    let bracketed =
        |condition: &str| if condition.contains(" or ") { format!("({condition})") } else { condition.to_owned() };
    for (label, text) in sections(rule, bracketed) {
        out.paragraph(label, BOLD, &text, PLAIN);
    }
    out.blank();
    out.sentence(
        &format!("On {place}:{}", if verdicts.is_empty() { " nothing that it applies to." } else { "" }),
        BOLD,
    );
    let (mut findings, mut passed, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
    for verdict in verdicts {
        match &verdict.outcome {
            Outcome::Finding(found) => findings.push((**found).clone()),
            Outcome::Unknown(gap) => out.paragraph("unknown", BOLD, &format!("{}: {gap}", verdict.subject), PLAIN),
            Outcome::Pass => passed.push(&verdict.subject),
            Outcome::NotApplicable => skipped.push(&verdict.subject),
        }
    }
    for (label, subjects) in
        [("passes", passed), ("skips", skipped)].iter().filter(|(_, subjects)| !subjects.is_empty())
    {
        out.paragraph(label, BOLD, &fold_names(subjects), PLAIN);
    }
    engine::fold(findings).iter().for_each(|found| finding(&mut out, found));
    out.finish()
}

pub fn rule_json(rule: &Rule, verdicts: &[Verdict]) -> Value {
    let verdicts = verdicts.iter().map(|Verdict { subject, outcome, .. }| match outcome {
        Outcome::Pass => json!({ "subject": subject, "outcome": "pass" }),
        Outcome::NotApplicable => json!({ "subject": subject, "outcome": "not_applicable" }),
        Outcome::Unknown(gap) => {
            json!({ "subject": subject, "outcome": "unknown", "reason": gap.to_string() })
        }
        Outcome::Finding(finding) => {
            json!({ "subject": subject, "outcome": "finding", "finding": finding })
        }
    });
    let mut page = serde_json::to_value(rule).unwrap_or_else(|_| json!({ "id": rule.id }));
    page["verdicts"] = verdicts.collect();
    page
}

pub fn rule_list(rules: &[Rule]) -> String {
    let width = rules.iter().map(|rule| rule.id.len()).max().unwrap_or_default();
    let row = |rule: &Rule| {
        let title = if rule.title.is_empty() { outline(&rule.summary) } else { rule.title.clone() };
        let origin = rule.file.as_ref().map(|file| format!(" ({})", file.display())).unwrap_or_default();
        format!("{:width$}  {:8}  {}\n", rule.id, rule.severity.name(), printable(&(title + &origin)))
    };
    rules.iter().map(row).collect()
}
