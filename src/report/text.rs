//! The report for a person: inventory, findings worst first, then what could not be checked.

use super::document::Report;
use super::layout::{BOLD, DIM, Layout, PLAIN, colour};
use super::{measured, wording};
use crate::check::{Unknown, Waived};
use crate::engine::policy::Waiver;
use crate::engine::{ActionKind, Finding};
use crate::fact::Cause;
use crate::text::{counted, excerpt, printable};

// The text cuts longer lists short. The JSON has them whole.
const MAX_EVIDENCE: usize = 5;
const MAX_COMMANDS: usize = 8;
const MAX_REASONS: usize = 6;

pub fn render(report: &Report, mut out: Layout) -> String {
    if report.has_no_hardware() {
        return format!("{}\n", printable(&wording::verdict(report)));
    }
    out.table(
        &report.inventory.iter().map(|row| (row.kind, row.name.clone(), row.text.clone())).collect::<Vec<_>>(),
        PLAIN,
    );
    measured::render(&mut out, &report.facts, &report.measurements, &report.notes);
    for item in &report.findings {
        out.blank();
        finding(&mut out, item);
    }
    waivers(&mut out, &report.waived, &report.expired_waivers);
    // A probe's own paragraph already says why it has no result.
    if !report.is_about_probes || report.facts.probe.items.is_empty() {
        unknown(&mut out, &report.unknown);
    }
    out.blank();
    let more =
        report.findings.first().map(|finding| format!(" More: advisor explain {}", finding.rule)).unwrap_or_default();
    out.sentence(&(wording::verdict(report) + &more), BOLD);
    out.finish()
}

pub fn waivers(out: &mut Layout, waived: &[Waived], expired: &[Waiver]) {
    if !waived.is_empty() || !expired.is_empty() {
        out.blank();
    }
    for Waived { finding, waiver } in waived {
        let until = waiver.until.map(|until| format!(" until {until}")).unwrap_or_default();
        out.paragraph(
            "waived",
            DIM,
            &format!("{} on {}{until}: {}", finding.rule, finding.subject, waiver.reason),
            DIM,
        );
    }
    for waiver in expired {
        let until = waiver.until.map(|until| until.to_string()).unwrap_or_default();
        out.paragraph(
            "expired",
            BOLD,
            &format!("The waiver of {} in {} ended on {until}: {}", waiver.rule, waiver.file, waiver.reason),
            PLAIN,
        );
    }
}

pub fn finding(out: &mut Layout, finding: &Finding) {
    out.heading(finding.severity.name(), colour(finding.severity), &finding.summary, &finding.rule);
    let shown = shortened(&finding.evidence, MAX_EVIDENCE);
    out.table(
        &shown.iter().map(|evidence| ("", evidence.place(), excerpt(&evidence.value, 240))).collect::<Vec<_>>(),
        DIM,
    );
    out.left_out(finding.evidence.len() - shown.len());
    if !finding.why.is_empty() {
        out.paragraph("", PLAIN, &finding.why, PLAIN);
    }
    let fix = &finding.fix;
    let advice = wording::advice(&fix.advice, fix.takes_effect, fix.both_ends);
    if !advice.is_empty() {
        out.paragraph("    fix", BOLD, &advice, PLAIN);
    }
    let mut all: Vec<_> = fix.actions.iter().collect();
    all.dedup_by(|a, b| a.command == b.command);
    // The commands of a measurement only work together.
    let is_measurement = all.iter().any(|action| action.kind == ActionKind::Measure);
    let actions = if is_measurement { &all } else { shortened(&all, MAX_COMMANDS) };
    commands(out, "    run", actions.iter().map(|action| &action.command));
    if actions.len() < all.len() {
        let rest = format!("and {} more: `advisor fix {}` has them all", all.len() - actions.len(), finding.rule);
        out.line("", PLAIN, &rest, DIM);
    }
    commands(out, "   undo", actions.iter().rev().filter_map(|action| action.undo.as_ref()));
    if let Some(undo) = &fix.undo {
        out.paragraph("   undo", BOLD, undo, PLAIN);
    }
}

/// Of a list that is too long, leaves room within `limit` for the line "and N more".
fn shortened<T>(items: &[T], limit: usize) -> &[T] {
    if items.len() <= limit { items } else { &items[..limit - 1] }
}

fn commands<'a>(out: &mut Layout, label: &str, commands: impl Iterator<Item = &'a String>) {
    for (index, command) in commands.enumerate() {
        out.line(if index == 0 { label } else { "" }, BOLD, command, PLAIN);
    }
}

/// The unknown verdicts that share a paragraph.
struct UnknownGroup<'a> {
    heading: &'static str,
    reasons: Vec<&'a str>,
    rules: Vec<&'a str>,
}

/// Groups by cause, in order of appearance. A cause without a heading gets a group for each reason.
fn group_by_cause(all: &[Unknown]) -> Vec<UnknownGroup<'_>> {
    let mut groups: Vec<UnknownGroup> = Vec::new();
    for unknown in all {
        let heading = match unknown.gap.cause {
            Cause::Denied => "permission denied (needs root):",
            Cause::NotCaptured | Cause::Missing => "not there to read:",
            Cause::Hidden => "hidden:",
            Cause::TimedOut => "timed out:",
            Cause::Refused | Cause::Garbled => "unreadable:",
            Cause::Undecided => "",
        };
        let (reason, rule) = (&*unknown.gap.detail, unknown.rule.as_str());
        let fits =
            |group: &UnknownGroup| group.heading == heading && (!heading.is_empty() || group.reasons == [reason]);
        let Some(group) = groups.iter_mut().find(|group| fits(group)) else {
            groups.push(UnknownGroup { heading, reasons: vec![reason], rules: vec![rule] });
            continue;
        };
        if !group.reasons.contains(&reason) {
            group.reasons.push(reason);
        }
        if !group.rules.contains(&rule) {
            group.rules.push(rule);
        }
    }
    groups
}

/// One paragraph for each cause: the reasons, then the rules that they keep from running.
pub fn unknown(out: &mut Layout, all: &[Unknown]) {
    if !all.is_empty() {
        out.blank();
    }
    for UnknownGroup { heading, reasons, rules } in group_by_cause(all) {
        let shown = shortened(&reasons, MAX_REASONS);
        let rest = match reasons.len() - shown.len() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        out.paragraph("unknown", BOLD, format!("{heading} {}{rest}", shown.join(", ")).trim_start(), PLAIN);
        let rules = if rules.len() <= MAX_REASONS {
            rules.join(", ")
        } else {
            format!("{}, listed in --format json", counted(rules.len(), "rule"))
        };
        out.paragraph("", PLAIN, &format!("affects {rules}"), DIM);
    }
}
