//! A report in one word, and as an exit status.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};

use crate::engine::Severity;
use crate::fact::{Cause, Gap};
use crate::facts::Facts;
use crate::subjects::hca::Hca;
use crate::subjects::usage::port::Port;
use crate::text::fold_names;
use crate::user_file;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Ok,
    Unknown,
    #[serde(untagged)]
    Found(Severity),
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum FailOn {
    Critical,
    Warning,
    Info,
    Never,
}

impl<'de> Deserialize<'de> for FailOn {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        user_file::one_of(
            deserializer,
            &[("critical", Self::Critical), ("warning", Self::Warning), ("info", Self::Info), ("never", Self::Never)],
        )
    }
}

/// Exit statuses, which are Nagios's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Ok = 0,
    Warning = 1,
    Critical = 2,
    Unknown = 3,
}

impl Status {
    /// Of a check whose worst finding is `worst`. An info says less than that the node could not be judged.
    pub fn of(worst: Option<Severity>, is_judged: bool) -> Self {
        match worst {
            None | Some(Severity::Info) if !is_judged => Self::Unknown,
            None => Self::Ok,
            Some(worst) => Self::Found(worst),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Unknown => "unknown",
            Self::Found(worst) => worst.name(),
        }
    }

    pub fn exit(self, fail_on: FailOn) -> Exit {
        let least = match fail_on {
            FailOn::Critical => Some(Severity::Critical),
            FailOn::Warning => Some(Severity::Warning),
            FailOn::Info => Some(Severity::Info),
            FailOn::Never => None,
        };
        match self {
            Self::Unknown => Exit::Unknown,
            Self::Found(Severity::Critical) if least.is_some() => Exit::Critical,
            Self::Found(worst) if least.is_some_and(|least| worst >= least) => Exit::Warning,
            _ => Exit::Ok,
        }
    }
}

impl Exit {
    /// Whatever `--fail-on` lets pass, a node that could not be judged does not.
    pub fn unless_unjudged(self, is_judged: bool) -> Self {
        if self == Self::Ok && !is_judged { Self::Unknown } else { self }
    }
}

/// A container shows no storage of its host's, and a copied tree only a part. Neither is a sign that there is any.
pub(super) fn may_need_hardware(facts: &Facts) -> bool {
    match facts.rdma.is_wanted.value() {
        Ok(&is_wanted) => is_wanted,
        Err(gap) => !gap.is_omission() && gap.cause != Cause::Hidden,
    }
}

/// Says so if a port is out of sight. Passes on everything else then say nothing of the node's links.
pub(super) fn unread_ports(facts: &Facts) -> Option<String> {
    if facts.rdma.has_hardware.holds(false) || (facts.rdma.has_devices.holds(false) && facts.card.gap.is_none()) {
        return None;
    }
    let has_read_any = facts.port.items.iter().any(|port| port.link.state.get().is_some());
    // A virtual function may vanish while it is read.
    let matters = |port: &&Port| !has_read_any || !port.usage.is_link.holds(false);
    let ports = || facts.port.items.iter().filter(matters);
    let (unread, gaps): (Vec<_>, Vec<_>) = ports().filter_map(|port| Some((&port.link.name, gap_in(port)?))).unzip();
    if let Some(gap) = gaps.first() {
        return Some(format!("the state of {} could not be read ({gap})", fold_names(&unread)));
    }
    match &facts.port.gap {
        Some(gap) if !gap.is_omission() => return Some(format!("not every device could be read ({gap})")),
        _ if facts.port.items.is_empty() => return Some("no port could be read".into()),
        // A sosreport never says that its list of devices is whole, so only those that it lists count.
        Some(_) => {
            let seen: HashSet<&String> = facts.port.items.iter().map(|port| &port.link.hca.name).collect();
            let is_unseen = |hca: &&Arc<Hca>| hca.is_physical() && !seen.contains(&hca.name);
            if let Some(hca) = facts.hca.items.iter().find(is_unseen) {
                return Some(format!("no port of {} could be read", hca.name));
            }
        }
        None => {}
    }
    let (port, gap) = ports().find_map(|port| Some((port, port.usage.is_configured.gap()?)))?;
    let is_cut_off = facts.rdma.has_live_link.holds(false) && !gap.is_omission();
    is_cut_off.then(|| format!("no link is up, and whether {} should be could not be read ({gap})", port.link.name))
}

/// A card that hangs on any of its link's files is not known to work.
fn gap_in(Port { link, .. }: &Port) -> Option<&Gap> {
    let others = [link.physical_state.gap(), link.rate_gbps.gap(), link.link_layer.gap()];
    link.state.gap().or(others.into_iter().flatten().find(|gap| gap.cause == Cause::TimedOut))
}
