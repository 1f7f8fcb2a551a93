//! A list of facts that holds only some of the things that its name suggests.

use super::sought::Sought;

pub struct FilteredList {
    /// Its name among the facts.
    pub name: &'static str,
    /// The facts of an item by which a rule would look for a certain thing.
    pub keys: &'static [&'static str],
    /// Which things it holds, as in "RDMA and storage modules".
    pub holds: &'static str,
    /// How a rule can ask about the other things.
    pub advice: &'static str,
    pub covers: Coverage,
}

/// Whether the node is sure to have no such thing if the list has none.
pub type Coverage = Box<dyn Fn(&Sought) -> bool + Send + Sync>;
