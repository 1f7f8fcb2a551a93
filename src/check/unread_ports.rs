//! Whether a node's ports could be read well enough to judge it.

use std::collections::HashSet;
use std::sync::Arc;

use crate::fact::{Cause, Gap};
use crate::facts::Facts;
use crate::subjects::hca::Hca;
use crate::subjects::usage::port::Port;
use crate::text::fold_names;

/// Says so if a port is out of sight. Passes on everything else then say nothing of the node's links.
pub fn unread_ports(facts: &Facts) -> Option<String> {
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
