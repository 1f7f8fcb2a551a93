//! `advisor rules`: lists the rules for nodes and fleets and the settings, and runs their cases.

use clap::{Args, Subcommand};
use serde::Serialize;

use super::arguments::SiteArguments;
use super::formats::TextOrJson;
use super::output;
use crate::check::Exit;
use crate::engine::{Setting, TUNE, has_tag, is_selected, refuse_unknown_tags};
use crate::error::{Error, Result};
use crate::explain::{self, AnyRule, Catalogue};
use crate::fleet;
use crate::report::json_line;
use crate::rule_test::{self, CaseResult};
use crate::text::printable;
use crate::tune::Settings;

#[derive(Args)]
#[command(after_help = "Examples:\n  advisor rules list\n  advisor rules test --rules ./site-rules")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    site: SiteArguments,
}

#[derive(Subcommand)]
enum Command {
    /// List the rules that `advisor check`, `fleet` and `fabric` run, or with --tag tune, the settings
    #[command(
        after_help = "Examples:\n  advisor rules list\n  advisor rules list --tag fleet\n  advisor rules list --rules ./site-rules --format json"
    )]
    List {
        /// The form of the output
        #[arg(long, value_enum, default_value = "text")]
        format: TextOrJson,
        /// List only the rules with this tag; may be repeated
        #[arg(long, value_name = "TAG")]
        tag: Vec<String>,
    },
    /// Run the rules' tests: with --rules those of site rules, otherwise all. Exits with 1 if one fails
    #[command(after_help = "\
A rule's cases are in tests/ID.yaml beside it: one in which it fires, a near miss, and one with its input missing.

Examples:
  advisor rules test --rules ./site-rules
  advisor rules test ipoib-connected-small-mtu")]
    Test {
        /// Test only these rules or settings
        #[arg(value_name = "RULE")]
        ids: Vec<String>,
    },
}

pub fn run(Arguments { command, site }: &Arguments) -> Result<Exit> {
    let config = site.config()?;
    let (for_nodes, for_fabrics) = match command {
        Command::List { .. } => (config.enabled_rules(&site.rules)?, config.enabled_fabric_rules(&site.rules)?),
        Command::Test { .. } => (config.all_rules(&site.rules)?, config.all_fabric_rules(&site.rules)?),
    };
    let catalogue = Catalogue { for_nodes, for_fabrics, for_fleets: fleet::rules::load(&site.rules, &[])? };
    match command {
        // Only when asked for, since a program that reads the list expects a severity in each entry.
        Command::List { format, tag } if has_tag(tag, TUNE) => {
            list(&catalogue, &config.enabled_settings(&site.rules)?, tag, *format)
        }
        Command::List { format, tag } => list(&catalogue, &[], tag, *format),
        Command::Test { ids } => test(&catalogue, &config.all_settings(&site.rules)?, ids, !site.rules.is_empty()),
    }
}

#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
enum Entry<'a> {
    Rule(AnyRule<'a>),
    Setting(&'a Setting),
}

fn list(catalogue: &Catalogue, settings: &[Setting], tags: &[String], format: TextOrJson) -> Result<Exit> {
    let (mut rules, mut settings) = (catalogue.all(), Vec::from_iter(settings));
    refuse_unknown_tags(tags, rules.iter().flat_map(|rule| rule.tags()).chain([&TUNE.to_owned()]))?;
    rules.retain(|rule| is_selected(rule.tags(), tags));
    settings.retain(|setting| !setting.is_disabled);
    settings.sort_by_key(|&setting| &setting.id);
    output::print(&match format {
        TextOrJson::Text => explain::rule_list(&rules, &settings),
        TextOrJson::Json => json_line(&Vec::from_iter(
            rules.into_iter().map(Entry::Rule).chain(settings.into_iter().map(Entry::Setting)),
        )),
    })?;
    Ok(Exit::Ok)
}

fn test(catalogue: &Catalogue, settings: &Settings, ids: &[String], only_site_rules: bool) -> Result<Exit> {
    let mut chosen = Vec::new();
    for id in ids {
        chosen.push(settings.find(id).map(Entry::Setting).or_else(|_| catalogue.find(id).map(Entry::Rule))?);
    }
    if ids.is_empty() {
        let rules = catalogue.all().into_iter().filter(|rule| !only_site_rules || rule.file().is_some());
        chosen.extend(rules.map(Entry::Rule));
        chosen.extend(settings.iter().filter(|setting| !only_site_rules || setting.file.is_some()).map(Entry::Setting));
    }
    if chosen.is_empty() {
        return Err(Error::Other("there is no rule to test: a rule's file name ends in .yaml".into()));
    }
    print_results(chosen.into_iter().map(|entry| match entry {
        Entry::Rule(AnyRule::Node(rule)) => (rule.id.as_str(), rule_test::run(rule, &catalogue.for_nodes)),
        Entry::Rule(AnyRule::Fabric(rule)) => (rule.id.as_str(), rule_test::run_fabric(rule, &catalogue.for_fabrics)),
        Entry::Rule(AnyRule::Fleet(rule)) => (rule.id.as_str(), rule_test::run_fleet(rule)),
        Entry::Setting(setting) => (setting.id.as_str(), rule_test::run_setting(setting, settings)),
    }))
}

/// Takes each rule's id and the results of its cases, and prints them as they come.
pub fn print_results<'a>(by_rule: impl Iterator<Item = (&'a str, Result<Vec<CaseResult>>)>) -> Result<Exit> {
    let (mut passed, mut failed) = (0, 0);
    for (id, results) in by_rule {
        let mut failures = Vec::new();
        for CaseResult { name, failure } in results? {
            match failure {
                Some(failure) => failures.push(format!("FAILED  {}\n", printable(&format!("{id}: {name}: {failure}")))),
                None => passed += 1,
            }
        }
        failed += failures.len();
        output::print(&if failures.is_empty() { format!("ok      {id}\n") } else { failures.concat() })?;
    }
    output::print(&format!("{passed} passed, {failed} failed\n"))?;
    Ok(if failed == 0 { Exit::Ok } else { Exit::Warning })
}
