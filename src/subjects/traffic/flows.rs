//! The ports and interfaces that each stack's traffic is known to go through.

use super::stack::Stack;
use crate::fact::{Fact, Gap, List};

/// A stack's traffic through one port or interface.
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

impl Flow {
    pub fn is_on(&self, interface: &str) -> bool {
        // `ib0:1` is a label on ib0.
        matches!(&self.via, Via::Interface(name) if name.split(':').next() == Some(interface))
    }

    pub fn goes_through(&self, port: &str, interfaces: &[String]) -> bool {
        matches!(&self.via, Via::Port(name) if name == port) || interfaces.iter().any(|name| self.is_on(name))
    }
}

/// Every flow of the node. One that a capture left out counts as none: only use that is shown counts.
#[derive(Debug)]
pub struct Traffic {
    all_stacks: &'static [Stack],
    flows: List<Fact<Flow>>,
}

impl Traffic {
    pub fn new(all_stacks: &'static [Stack]) -> Self {
        Self { all_stacks, flows: List::default() }
    }

    pub fn add(&mut self, flow: Fact<Flow>) {
        self.add_gap(flow.gap());
        if flow.get().is_some_and(|new| !self.flows.items.iter().any(|old| old.get() == Some(new))) {
            self.flows.items.push(flow);
        }
    }

    pub fn add_gap(&mut self, gap: Option<&Gap>) {
        self.flows.add_gap(gap.filter(|gap| !gap.is_omission()));
    }

    pub fn extend(&mut self, flows: &List<Fact<Flow>>) {
        self.add_gap(flows.gap.as_ref());
        flows.items.iter().for_each(|flow| self.add(flow.clone()));
    }

    pub fn any(&self, test: impl Fn(&Flow) -> bool) -> Fact<bool> {
        match self.flows.items.iter().find(|flow| flow.get().is_some_and(&test)) {
            Some(flow) => flow.map(|_| true),
            None => self.flows.includes(false),
        }
    }

    /// The stacks with a flow that passes `test`, in the order of `all_stacks`.
    pub fn stacks(&self, test: impl Fn(&Flow) -> bool) -> Fact<Vec<Stack>> {
        let passing: Vec<&Flow> = self.flows.items.iter().filter_map(Fact::get).filter(|flow| test(flow)).collect();
        let stacks = self.all_stacks.iter().filter(|stack| passing.iter().any(|flow| flow.stack == **stack));
        self.flows.includes(!passing.is_empty()).map(|_| stacks.copied().collect())
    }
}
