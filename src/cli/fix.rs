//! `advisor fix` prints a script that fixes the findings.

use std::path::PathBuf;

use clap::Args;

use super::arguments::{NodeArguments, SiteArguments};
use super::{output, results};
use crate::check::{Check, Exit, Scope, Status};
use crate::error::{Error, Result};
use crate::facts::Options;
use crate::fix;
use crate::report::Report;

#[derive(Args)]
#[command(after_help = "\
advisor never runs the script. Whatever interrupts traffic, or must change on both ends, is listed in it for a person.

Examples:
  advisor fix > fix.sh && less fix.sh && sudo sh fix.sh
  sudo sh fix.sh --undo
  advisor fix --image /srv/images/compute cpu-governor-saves-power")]
pub struct Arguments {
    /// Only the findings of these rules
    #[arg(value_name = "RULE")]
    rule: Vec<String>,
    #[command(flatten)]
    node: NodeArguments,
    /// Make the persistent changes in this root folder of a diskless node's image
    #[arg(long, value_name = "DIR")]
    image: Option<PathBuf>,
    /// Also use this file of benchmark results, as check does
    #[arg(long, value_name = "FILE")]
    result: Vec<PathBuf>,
    #[command(flatten)]
    site: SiteArguments,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let rules = arguments.site.config()?.enabled_rules(&arguments.site.rules)?;
    arguments.rule.iter().try_for_each(|id| rules.find(id).map(drop).map_err(Error::Other))?;
    let image =
        arguments.image.as_ref().map(|image| std::path::absolute(image).map_err(|cause| Error::in_file(image, cause)));
    let image = image.transpose()?.map(|image| image.to_string_lossy().into_owned());
    let options = Options { results: results::read(&arguments.result)?, ..Options::default() };
    let source = arguments.node.open(&rules)?;
    let mut report = Report::from(Check::run(Scope::Node, &*source, &rules, &options));
    if report.status == Status::Unknown {
        return Err(Error::Other("too little could be read to judge this node; see advisor check".into()));
    }
    fix::read_present_values(&mut report, &*source);
    let script = fix::render(&report, &arguments.rule, image.as_deref()).ok_or_else(|| {
        Error::Other("the node's name is unknown, so a script could not tell it from another node".into())
    })?;
    output::print_verbatim(&script).map(|()| Exit::Ok)
}
