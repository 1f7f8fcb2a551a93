//! Keeps a stack that is not on the node from making a report "unknown".

use crate::fact::{Fact, List};

impl<T> List<T> {
    /// A failed read can hide nothing of a stack that is known to be absent. A file that a capture left out counts as a
    /// gap only if the stack is known to be present.
    pub(super) fn without_gap_if_absent(mut self, is_present: &Fact<bool>) -> Self {
        let is_absent = is_present.holds(false) && self.items.is_empty();
        self.gap = self.gap.filter(|gap| if gap.is_omission() { is_present.holds(true) } else { !is_absent });
        self
    }
}
