//! `advisor fabric` judges an InfiniBand fabric.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::arguments::SiteArguments;
use super::output;
use crate::check::{Exit, FailOn};
use crate::error::{Error, Result};
use crate::fabric::{FabricReport, Question, render};
use crate::report::json_line;
use crate::survey::Survey;
use crate::text::{as_typed, nodeset};

#[derive(Args)]
#[command(after_help = "\
Reads the output of ibnetdiscover, iblinkinfo, ibqueryerrors, perfquery, smpquery portinfo, ibroute, dump_fts, sminfo,
saquery and mlxlink, and OpenSM's log and dumps.

Exit status: 0 if nothing reaches --fail-on, 1 for a warning or less, 2 for critical, 3 if it could not judge.

Examples:
  advisor fabric ibnetdiscover.txt dump_fts.txt --path cn0001 oss02
  advisor fabric today --baseline last-week --format html")]
pub struct Arguments {
    /// Saved output: a file, a folder or a tar archive, packed or not; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The storage servers, as in oss[01-16],mds[1-2]
    #[arg(long, value_name = "NODESET")]
    servers: Vec<String>,
    /// Show each hop between these two hosts, in both directions
    #[arg(long, num_args = 2, value_names = ["A", "B"], action = clap::ArgAction::Set)]
    path: Vec<String>,
    /// Show what changed since this earlier output; may be repeated
    #[arg(long, value_name = "FILE")]
    baseline: Vec<PathBuf>,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// The least severity that gives a non-zero exit status [default: warning]
    #[arg(long, value_enum, value_name = "SEVERITY", ignore_case = true)]
    fail_on: Option<FailOn>,
    #[command(flatten)]
    site: SiteArguments,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    /// One self-contained page, with a picture
    Html,
    /// For Graphviz
    Dot,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let config = arguments.site.config()?;
    let rules = config.enabled_fabric_rules(&arguments.site.rules)?;
    let question = question(arguments)?;
    let report = FabricReport::of(Survey::read(&arguments.files), &question, &rules);
    match arguments.format {
        Format::Text => output::print(&render::text(&report, output::layout()))?,
        Format::Json => output::print_verbatim(&json_line(&report))?,
        Format::Html => output::print_verbatim(&render::html(&report))?,
        Format::Dot => output::print_verbatim(&render::dot(&report))?,
    }
    Ok(report.exit(arguments.fail_on.unwrap_or(config.fail_on)))
}

fn question(arguments: &Arguments) -> Result<Question> {
    let mut servers = Vec::new();
    for set in &arguments.servers {
        servers.extend(nodeset::expand(&as_typed(set)).map_err(|cause| Error::Other(format!("--servers: {cause}")))?);
    }
    Ok(Question {
        servers,
        path: arguments.path.clone().try_into().ok(),
        baseline: (!arguments.baseline.is_empty()).then(|| Survey::read(&arguments.baseline)),
    })
}
