//! The servers' and the clients' ports of each subnet, folded into their leaves.

use super::servers::AbsentServers;
use crate::fabric::context::Context;
use crate::fabric::routing::leaves::{self, Leaf};
use crate::fact::Gap;
use crate::survey::topology::{NodeId, PortId};

/// The servers' or the clients' ports on one switch.
pub struct Group {
    pub switch: NodeId,
    pub ports: Vec<PortId>,
    /// Of their links together.
    pub gbps: f64,
}

/// Neither is empty.
pub struct Sides {
    pub servers: Vec<Group>,
    pub clients: Vec<Group>,
}

pub fn total_gbps(groups: &[Group]) -> f64 {
    groups.iter().map(|group| group.gbps).sum()
}

pub fn port_count(groups: &[Group]) -> usize {
    groups.iter().map(|group| group.ports.len()).sum()
}

/// One for each subnet that has both, and at least one.
pub fn of(context: &Context, absent: Option<&AbsentServers>) -> Result<Vec<Sides>, Gap> {
    let mut subnets = Vec::new();
    for leaves in leaves::by_subnet(context.topology) {
        let servers = groups(context, &leaves, true)?;
        if !servers.is_empty() {
            subnets.push(Sides { servers, clients: groups(context, &leaves, false)? });
        }
    }
    subnets.retain(|sides| !sides.clients.is_empty());
    if !subnets.is_empty() {
        return Ok(subnets);
    }
    let why = match absent.filter(|_| context.servers.is_empty()) {
        Some(absent) => format!("no host of --servers is in the topology{}", absent.suggestion),
        None => "no switch connects a host of --servers to a client".into(),
    };
    Err(context.topology.gap.clone().unwrap_or_else(|| Gap::undecided(why)))
}

fn groups(context: &Context, leaves: &[Leaf], of_servers: bool) -> Result<Vec<Group>, Gap> {
    let mut groups = Vec::new();
    for leaf in leaves {
        let mut group = Group { switch: leaf.switch, ports: Vec::new(), gbps: 0.0 };
        for host in leaf.hosts.iter().filter(|host| context.servers.contains(&host.peer.node) == of_servers) {
            group.ports.push(host.peer);
            group.gbps += context.topology[host.link].rate.value()?.data_gbps();
        }
        groups.extend((!group.ports.is_empty()).then_some(group));
    }
    Ok(groups)
}
