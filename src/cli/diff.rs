//! `advisor diff`.

use std::path::PathBuf;

use clap::Args;

use super::arguments::SiteArguments;
use super::formats::TextOrJson;
use super::output;
use crate::check::{Exit, FailOn, Status};
use crate::diff::{Diff, text};
use crate::engine::Rule;
use crate::error::{Error, Result};
use crate::history::History;
use crate::report::json_line;
use crate::stored_report::{StoredFinding, StoredReport};
use crate::{changes, inputs};

#[derive(Args)]
#[command(after_help = "\
Exit status: as for check, but only new findings count.

Examples:
  advisor diff before-upgrade.tar.gz
  advisor diff sosreport-old.tar.xz report-new.json
  sudo advisor diff --last-boot")]
pub struct Arguments {
    /// A capture, a copied tree, a sosreport or a JSON report
    #[arg(required_unless_present = "last_boot")]
    old: Option<PathBuf>,
    /// The same [default: this node]
    new: Option<PathBuf>,
    /// Compare this node with the capture that the service kept of its last boot
    #[arg(long, conflicts_with = "old")]
    last_boot: bool,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
    /// The least severity of a new finding that gives a non-zero exit status [default: warning]
    #[arg(long, value_enum, value_name = "SEVERITY", ignore_case = true)]
    fail_on: Option<FailOn>,
    #[command(flatten)]
    site: SiteArguments,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let config = arguments.site.config()?;
    let rules = config.enabled_rules(&arguments.site.rules)?;
    let old = match &arguments.old {
        Some(old) => old.clone(),
        None => {
            let state = config.state_directory();
            let none = "holds no capture of an earlier boot of this node; the service writes one for each";
            let last = History::new(&state)
                .last_sound_boot(&*inputs::open(None, &[])?, |problem| tracing::warn!("{problem}"))?;
            last.ok_or_else(|| Error::in_file(&state, none))?
        }
    };
    let old = StoredReport::open(Some(&old), &rules)?;
    let new = StoredReport::open(arguments.new.as_deref(), &rules)?;
    let diff = Diff::between(&old, &new, &rules);
    output::print(&match arguments.format {
        TextOrJson::Text => text::render(&diff, output::layout()),
        TextOrJson::Json => json_line(&diff),
    })?;
    if !diff.changes.is_empty() {
        warn_of_rules_left_out(&rules);
    }
    if !new.was_judged() {
        tracing::warn!("too little could be read to judge the new side");
    }
    let exit_for = |findings: &[StoredFinding]| {
        let worst = findings.iter().map(|found| found.severity).max();
        Status::of(worst, new.was_judged()).exit(arguments.fail_on.unwrap_or(config.fail_on))
    };
    // Findings that the old report did not look for may be new.
    let is_settled = new.was_judged() && exit_for(&diff.uncompared_findings) == Exit::Ok;
    Ok(exit_for(&diff.new_findings).unless_unjudged(is_settled))
}

fn warn_of_rules_left_out(rules: &[Rule]) {
    for rule in rules.iter().filter(|rule| changes::gives_notes(rule)) {
        let facts = Vec::from_iter(changes::facts_beyond_changes(rule)).join(", ");
        if !facts.is_empty() {
            let id = &rule.id;
            tracing::warn!(
                "diff leaves out the rule {id}, which reads more than `change` ({facts}); `advisor check --baseline` runs it"
            );
        }
    }
}
