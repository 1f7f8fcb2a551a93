//! `advisor explain`: a rule with its verdicts, or a module parameter with every line that sets it.

use clap::Args;

use super::arguments::{NodeArguments, SiteArguments};
use super::formats::TextOrJson;
use super::output;
use crate::check::{Collected, Exit};
use crate::error::{Error, Result};
use crate::explain::{self, AnyRule, Catalogue};
use crate::facts::Options;
use crate::fleet;
use crate::report::json_line;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  advisor explain ko2iblnd.peer_credits\n  advisor explain ipoib-connected-small-mtu"
)]
pub struct Arguments {
    /// A rule's id, or a module and one of its parameters
    #[arg(value_name = "RULE | MODULE.PARAMETER")]
    topic: String,
    #[command(flatten)]
    node: NodeArguments,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    site: SiteArguments,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let page = match arguments.topic.split_once('.') {
        Some((module, parameter)) => parameter_page(arguments, module, parameter)?,
        None => rule_page(arguments)?,
    };
    output::print(&page).map(|()| Exit::Ok)
}

fn parameter_page(arguments: &Arguments, module: &str, parameter: &str) -> Result<String> {
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    if !is_name(module) || !is_name(parameter) {
        return Err(Error::Other(format!(
            "`{}` is not of the form MODULE.PARAMETER, as in ko2iblnd.peer_credits",
            arguments.topic
        )));
    }
    let explanation = explain::parameter::explain(&*arguments.node.open(&[])?, module, parameter);
    Ok(match arguments.format {
        TextOrJson::Text => explain::parameter::text(&explanation, output::layout()),
        TextOrJson::Json => json_line(&explanation),
    })
}

fn rule_page(arguments: &Arguments) -> Result<String> {
    let site = &arguments.site;
    let for_nodes = site.config()?.adjusted_rules(&site.rules)?;
    let catalogue = Catalogue { for_nodes, for_fleets: fleet::rules::load(&site.rules, &[])? };
    let rule = catalogue.find(&arguments.topic).map_err(|cause| {
        Error::Other(format!("{cause} (see `advisor rules list`; a parameter is written MODULE.PARAMETER)"))
    })?;
    let mut verdicts = Vec::new();
    if matches!(rule, AnyRule::Node(_)) {
        // All rules run, since another may supersede this one.
        let rules = &catalogue.for_nodes;
        verdicts = Collected::read(&*arguments.node.open(rules)?, rules, &Options::default()).evaluate(rules);
        verdicts.retain(|verdict| verdict.rule == rule.id());
    }
    let place = arguments.node.root.as_ref().map_or("this node".into(), |root| root.display().to_string());
    Ok(match (arguments.format, rule) {
        (TextOrJson::Text, AnyRule::Node(rule)) => explain::rule_text(rule, &verdicts, &place, output::layout()),
        (TextOrJson::Text, AnyRule::Fleet(_)) => explain::fleet_rule_text(rule, output::layout()),
        (TextOrJson::Json, _) => json_line(&explain::rule_json(rule, &verdicts)),
    })
}
