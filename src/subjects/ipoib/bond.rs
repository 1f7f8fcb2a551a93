//! Bonds of IPoIB interfaces.

use schemars::JsonSchema;
use serde::Serialize;

use super::Ipoib;
use crate::fact::{Fact, List};

/// A bond of IPoIB interfaces.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Bond {
    /// The bond's interface.
    pub name: String,
    /// Its IPoIB members.
    pub members: Vec<String>,
    /// Members with carrier are in different modes.
    pub modes_differ: Fact<bool>,
    /// Members with carrier are in different partitions.
    pub partitions_differ: Fact<bool>,
}

impl Bond {
    pub fn of(name: &str, interfaces: &List<Ipoib>) -> Self {
        let members: Vec<&Ipoib> = interfaces.items.iter().filter(|ipoib| ipoib.bond.holds(name.to_owned())).collect();
        // An interface that could not be read may be a member too.
        let is_complete = interfaces.any(|ipoib| ipoib.bond.map(|_| false)).uncited();
        let differ = |differs: &dyn Fn(&Ipoib, &Ipoib) -> Fact<bool>| {
            let pairs = members
                .iter()
                .enumerate()
                .flat_map(|(at, first)| members[at + 1..].iter().map(move |second| (first, second)));
            let both_up =
                |first: &Ipoib, second: &Ipoib| first.has_carrier.clone().and(second.has_carrier.clone()).uncited();
            Fact::any(pairs.map(|(first, second)| both_up(first, second).and(differs(first, second))))
                .or(is_complete.clone())
        };
        Self {
            name: name.to_owned(),
            modes_differ: differ(&|first, second| first.mode.zip(&second.mode, |first, second| first != second)),
            partitions_differ: differ(&|first, second| {
                first.partition.zip(&second.partition, |first, second| first != second)
            }),
            members: members.iter().map(|member| member.name.clone()).collect(),
        }
    }
}
