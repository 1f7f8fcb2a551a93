//! A list of facts that holds only some of the things that its name suggests.

use super::sought::Sought;

pub struct FilteredList {
    /// Its name among the facts.
    pub name: &'static str,
    /// The facts of an item that name it, and for which `covers` answers.
    pub keys: &'static [&'static str],
    /// Further facts by which a rule would look for a certain thing. One that is left out may have any value there.
    pub other_keys: &'static [OtherKey],
    /// It never holds a name that it does not cover, so a rule that picks such an item with `each` never runs.
    pub is_filtered_by_name: bool,
    /// Which things it holds, as in "RDMA and storage modules".
    pub holds: &'static str,
    /// How a rule can ask about the other things.
    pub advice: &'static str,
    pub covers: Coverage,
}

pub struct OtherKey {
    pub name: &'static str,
    /// Whether a thing with this value is sure to be listed.
    pub covers: fn(&str) -> bool,
}

/// Whether the node is sure to have no such thing if the list has none.
pub type Coverage = Box<dyn Fn(&Sought) -> bool + Send + Sync>;
