//! What one run of a tool says of one port.

use super::clock::Origin;
use super::counter::Counter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Count {
    pub counter: Counter,
    pub value: u64,
    pub line: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub counts: Vec<Count>,
    /// The error counters have 64 bits. `None` if the row has none to show it.
    pub is_wide: Option<bool>,
}

impl Row {
    pub fn count(&self, counter: Counter) -> Option<Count> {
        self.counts.iter().find(|count| count.counter == counter).copied()
    }

    /// A counter that is there already stays as it is.
    pub fn add(&mut self, count: Count) {
        if self.count(count.counter).is_none() {
            self.counts.push(count);
        }
    }

    pub fn has_errors(&self) -> bool {
        self.counts.iter().any(|count| count.value > 0 && count.counter.is_error())
    }

    /// Without the lines, for telling whether two rows say the same.
    pub fn values(&self) -> impl Iterator<Item = (Counter, u64)> {
        self.counts.iter().map(|count| (count.counter, count.value))
    }
}

#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub origin: &'a Origin,
    /// `None` if the tool left the port out.
    pub row: Option<&'a Row>,
    /// These are zero unless the row has them.
    pub zero_if_absent: &'a [Counter],
    /// The line that shows that.
    pub zero_line: usize,
}

impl Reading<'_> {
    pub fn count(&self, counter: Counter) -> Option<Count> {
        let zero =
            || self.zero_if_absent.contains(&counter).then_some(Count { counter, value: 0, line: self.zero_line });
        self.row.and_then(|row| row.count(counter)).or_else(zero)
    }

    /// Those that it prints, and then those that are zero.
    pub fn counts(&self) -> impl Iterator<Item = Count> {
        let printed = self.row.map_or(&[][..], |row| &row.counts);
        let absent =
            self.zero_if_absent.iter().filter(|counter| printed.iter().all(|count| count.counter != **counter));
        printed.iter().copied().chain(absent.map(|&counter| Count { counter, value: 0, line: self.zero_line }))
    }

    pub fn is_wide(&self) -> Option<bool> {
        self.row?.is_wide
    }

    /// A port keeps its 16-bit and its 64-bit counters apart, and they need not agree.
    pub fn is_comparable_with(&self, other: &Self) -> bool {
        self.is_wide().zip(other.is_wide()).is_none_or(|(own, other)| own == other)
    }
}
