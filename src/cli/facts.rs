//! `advisor facts` prints what was read, as rules see it.

use clap::Args;

use super::arguments::NodeArguments;
use super::output;
use crate::check::Exit;
use crate::error::{Error, Result};
use crate::facts::Facts;

#[derive(Args)]
#[command(
    after_help = "The output is JSON, in which null means unknown.\n\nExample:\n  advisor facts | jq '.port[] | {name, state, rate_gbps}'"
)]
pub struct Arguments {
    #[command(flatten)]
    node: NodeArguments,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let facts = Facts::of(&*arguments.node.open(&[])?);
    let json = serde_json::to_string_pretty(&facts).map_err(|cause| Error::Other(cause.to_string()))?;
    output::print(&(json + "\n")).map(|()| Exit::Ok)
}
