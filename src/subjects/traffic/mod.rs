//! Which stack's traffic goes through which port.

pub mod connections;
pub mod inputs;
pub mod sockets;

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use crate::fact::{Fact, Gap, List};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stack {
    Lustre,
    Iser,
    Srp,
    Gluster,
    Scale,
    Nfs,
    Nvme,
    Beegfs,
}

/// One way that a stack's traffic takes.
#[derive(Clone, Debug, PartialEq)]
pub struct Flow {
    pub stack: Stack,
    /// Otherwise it is TCP.
    pub is_rdma: bool,
    pub via: Via,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Via {
    /// As in `mlx5_0/1`.
    Port(String),
    Interface(String),
}

impl Stack {
    pub fn name(self) -> &'static str {
        ["Lustre", "iSER", "SRP", "Gluster", "Storage Scale", "NFS", "NVMe-oF", "BeeGFS"][self as usize]
    }
}

/// Every flow of the node. One that a capture left out counts as none, since use must be shown.
#[derive(Debug, Default)]
pub struct Traffic(List<Fact<Flow>>);

impl Traffic {
    pub fn add(&mut self, flow: Fact<Flow>) {
        self.add_gap(flow.gap());
        if flow.get().is_some_and(|new| !self.0.items.iter().any(|old| old.get() == Some(new))) {
            self.0.items.push(flow);
        }
    }

    pub fn add_gap(&mut self, gap: Option<&Gap>) {
        self.0.add_gap(gap.filter(|gap| !gap.is_omission()));
    }

    pub fn extend(&mut self, flows: &List<Fact<Flow>>) {
        self.add_gap(flows.gap.as_ref());
        flows.items.iter().for_each(|flow| self.add(flow.clone()));
    }

    pub fn any(&self, test: impl Fn(&Flow) -> bool) -> Fact<bool> {
        match self.0.items.iter().find(|flow| flow.get().is_some_and(&test)) {
            Some(flow) => flow.map(|_| true),
            None => self.0.includes(false),
        }
    }

    /// Those that are known to pass `test`.
    pub fn stacks(&self, test: impl Fn(&Flow) -> bool) -> Fact<Vec<Stack>> {
        let stacks: BTreeSet<Stack> =
            self.0.items.iter().filter_map(Fact::get).filter(|flow| test(flow)).map(|flow| flow.stack).collect();
        self.any(test).map(|_| stacks.into_iter().collect()).uncited()
    }
}

impl Flow {
    pub fn is_on(&self, interface: &str) -> bool {
        // `ib0:1` is a label on ib0.
        matches!(&self.via, Via::Interface(name) if name.split(':').next() == Some(interface))
    }

    pub fn goes_through(&self, port: &str, interfaces: &[String]) -> bool {
        matches!(&self.via, Via::Port(name) if name == port) || interfaces.iter().any(|name| self.is_on(name))
    }
}
