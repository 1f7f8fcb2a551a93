use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::arguments::NodeArguments;
use super::{output, seconds};
use crate::capture::{have_same_findings, record};
use crate::check::{Exit, load_rules};
use crate::error::{Error, Result};
use crate::text::counted;
use crate::user_file;

#[derive(Args)]
#[command(after_help = "\
Any command that takes --root reads the file. Run it as root, or what needs root stays unknown in the capture.

Examples:
  advisor capture -o before-upgrade.tar.gz
  advisor capture --redact --sample 10 -o for-vendor.tar.gz")]
pub struct Arguments {
    #[command(flatten)]
    node: NodeArguments,
    /// The .tar.gz to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace host names, domains, addresses and GUIDs, keeping subnets and the findings
    #[arg(long)]
    redact: bool,
    /// Also record counters over this long, for the rules on rising errors
    #[arg(long, value_name = "SECONDS", value_parser = seconds::parse)]
    sample: Option<Duration>,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    output::spare_inputs(&arguments.output, arguments.node.root.as_slice())?;
    let rules = load_rules(&[])?;
    let mut capture = record(&*arguments.node.open(&rules)?, &rules, arguments.sample);
    if arguments.redact {
        let redacted = capture
            .try_redacted()
            .ok_or_else(|| Error::Other("cannot redact: the system gives no random numbers".into()))?;
        if !have_same_findings(&capture, &redacted, &rules) {
            output::remark("redaction changed the findings; compare them before you rely on this capture");
        }
        capture = redacted;
    }
    let file = &arguments.output;
    // It may hold what only root could read.
    user_file::replace(file, &capture.pack().map_err(|cause| Error::in_file(file, cause))?, 0o600)?;
    output::progress(&format!("recorded {} in {}", counted(capture.file_count(), "file"), file.display()));
    Ok(Exit::Ok)
}
