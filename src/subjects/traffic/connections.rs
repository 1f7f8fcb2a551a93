//! The kernel's list of established RDMA connections, as far as storage stacks own them.

use std::collections::BTreeSet;
use std::net::IpAddr;

use super::context::Context;
use super::flows::{Flow, Via};
use super::inputs::RDMA_CONNECTIONS;
use super::stack::Stack;
use crate::fact::{Cause, Fact, List};
use crate::text::word_after;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Connection {
    /// The kernel module that made it.
    owner: &'static str,
    stack: Stack,
    pub port: String,
    pub source: IpAddr,
    destination: IpAddr,
}

pub struct Connections(List<Connection>);

impl Connections {
    pub fn read(context: &Context, stacks: &[Stack]) -> Self {
        let mut found = List::default();
        let mut owners = stacks.iter().flat_map(|stack| stack.connection_owners);
        if owners.any(|module| !context.modules.is_loaded(module).holds(false)) {
            let listing = context.node.output(&RDMA_CONNECTIONS);
            // Old kernels and most captures have no such list, and the routing table is used in its place.
            found.add_gap(listing.gap().filter(|gap| !gap.is_omission() && gap.cause != Cause::Undecided));
            let lines = listing.get().into_iter().flat_map(|listing| listing.text.lines());
            found.items.extend(BTreeSet::from_iter(lines.filter_map(|line| parse(line, stacks))));
        }
        Self(found)
    }

    pub fn flows(&self, context: &Context) -> List<Fact<Flow>> {
        let mut flows = List { items: Vec::new(), gap: self.0.gap.clone() };
        // A server has thousands of connections, and few local ends.
        let local_ends = BTreeSet::from_iter(self.0.items.iter().map(|found| (found.stack, &found.port, found.source)));
        for (stack, port, source) in local_ends {
            let flow = |via| Fact::known(Flow { stack, is_rdma: true, via });
            flows.items.push(flow(Via::Port(port.clone())));
            if let Some(Some(interface)) = context.network.addresses.holder_of(source).get() {
                flows.items.push(flow(Via::Interface(interface.clone())));
            }
        }
        flows
    }

    pub(super) fn to(&self, destination: IpAddr, owner: &str) -> Vec<&Connection> {
        self.0.items.iter().filter(|found| found.owner == owner && found.destination == destination).collect()
    }
}

/// A line as `rdma resource show cm_id` prints it.
fn parse(line: &str, stacks: &[Stack]) -> Option<Connection> {
    let field = |key: &str| word_after(line, key);
    let address = |key: &str| field(key)?.rsplit_once(':')?.0.trim_matches(['[', ']']).parse().ok();
    if field("state")? != "CONNECT" {
        return None;
    }
    let module = field("comm")?.strip_prefix('[')?.strip_suffix(']')?;
    let stack = *stacks.iter().find(|stack| stack.connection_owners.contains(&module))?;
    Some(Connection {
        owner: stack.connection_owners.iter().find(|owner| **owner == module)?,
        stack,
        port: field("link")?.into(),
        source: address("src-addr")?,
        destination: address("dst-addr")?,
    })
}
