//! What on this node is set up to run over RDMA, whether or not there is a card for it.
//!
//! One image often serves nodes with and without cards, so a file of options that nothing has acted on proves nothing.

use crate::fact::{Fact, List};

#[derive(Debug, Default)]
pub struct RdmaNeeds {
    /// For each thing that may need RDMA, its name if it does.
    names: Vec<Fact<Option<String>>>,
    fabric_card: Vec<Fact<bool>>,
}

impl RdmaNeeds {
    /// `name` is what a finding calls it, as in `LNet's o2ib(ib0)`.
    pub fn add(&mut self, needs_rdma: Fact<bool>, name: impl Into<String>) {
        self.names.push(needs_rdma.assume_if_absent(false).map(|needs| needs.then(|| name.into())));
    }

    /// A list that could not be read whole may hide something that needs RDMA.
    pub fn add_gap_of<T>(&mut self, list: &List<T>) {
        self.names.push(list.includes(false).assume_if_absent(false).map(|_| None));
    }

    /// For something that needs InfiniBand or Omni-Path, so that RoCE will not do.
    pub fn add_fabric_card(&mut self, needs_card: Fact<bool>) {
        self.fabric_card.push(needs_card);
    }

    pub fn names(&self) -> Fact<Vec<String>> {
        Fact::found_by(self.names.iter().cloned())
    }

    pub fn needs_fabric_card(&self) -> Fact<bool> {
        Fact::any(self.fabric_card.iter().cloned())
    }
}
