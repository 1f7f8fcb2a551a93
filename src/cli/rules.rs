use clap::{Args, Subcommand};

use super::arguments::SiteArguments;
use super::formats::TextOrJson;
use super::output;
use crate::check::Exit;
use crate::engine::{Rule, Rules};
use crate::error::{Error, Result};
use crate::report::json_line;
use crate::text::printable;
use crate::{explain, rule_test};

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
    /// List the rules that a check runs
    #[command(after_help = "Examples:\n  advisor rules list\n  advisor rules list --rules ./site-rules --format json")]
    List {
        /// The form of the output
        #[arg(long, value_enum, default_value = "text")]
        format: TextOrJson,
    },
    /// Run the rules' tests: with --rules those of site rules, otherwise all. Exits with 1 if one fails
    #[command(after_help = "\
A rule's cases are in tests/ID.yaml beside it: one in which it fires, a near miss, and one with its input missing.

Examples:
  advisor rules test --rules ./site-rules
  advisor rules test ipoib-connected-small-mtu")]
    Test {
        /// Test only these rules
        #[arg(value_name = "RULE")]
        ids: Vec<String>,
    },
}

pub fn run(Arguments { command, site }: &Arguments) -> Result<Exit> {
    let config = site.config()?;
    match command {
        Command::List { format: TextOrJson::Text } => {
            output::print(&explain::rule_list(&config.enabled_rules(&site.rules)?)).map(|()| Exit::Ok)
        }
        Command::List { format: TextOrJson::Json } => {
            output::print(&json_line(&&*config.enabled_rules(&site.rules)?)).map(|()| Exit::Ok)
        }
        Command::Test { ids } => test(&config.all_rules(&site.rules)?, ids, !site.rules.is_empty()),
    }
}

fn test(rules: &Rules, ids: &[String], only_site_rules: bool) -> Result<Exit> {
    let chosen: Vec<&Rule> = match ids {
        [] => rules.iter().filter(|rule| !only_site_rules || rule.file.is_some()).collect(),
        _ => ids.iter().map(|id| rules.find(id).map_err(Error::Other)).collect::<Result<_>>()?,
    };
    if chosen.is_empty() {
        return Err(Error::Other("there is no rule to test: a rule's file name ends in .yaml".into()));
    }
    let (mut passed, mut failed) = (0, 0);
    for rule in chosen {
        let results = rule_test::run(rule, rules)?;
        let failures: Vec<String> = results
            .iter()
            .filter_map(|case| {
                Some(format!(
                    "FAILED  {}\n",
                    printable(&format!("{}: {}: {}", rule.id, case.name, case.failure.as_ref()?))
                ))
            })
            .collect();
        passed += results.len() - failures.len();
        failed += failures.len();
        output::print(&if failures.is_empty() { format!("ok      {}\n", rule.id) } else { failures.concat() })?;
    }
    output::print(&format!("{passed} passed, {failed} failed\n"))?;
    Ok(if failed == 0 { Exit::Ok } else { Exit::Warning })
}
