//! The cables and rails that are missing, and each switch's share of uplinks.

mod absent;
mod gaps;
mod hosts;
mod leaves;
mod loopbacks;
mod ports;
mod rails;
mod series;

use schemars::JsonSchema;
use serde::Serialize;

use super::context::Context;
use crate::fact::List;
use absent::AbsentSpine;
pub use gaps::CableGap;
use gaps::UplinkTotals;
use leaves::Leaf;
use loopbacks::Loopback;
use rails::RailGap;

#[derive(Debug, Serialize, JsonSchema)]
pub struct CablingFacts {
    /// The switches of a tree that have fewer cables than their twins, which are those with the same neighbours.
    pub cable_gap: List<CableGap>,
    /// The uplinks of the whole fabric.
    pub uplinks: UplinkTotals,
    /// Places where a spine seems to belong, since the same ports are unlinked on all leaves.
    pub absent_spine: List<AbsentSpine>,
    /// Hosts that have fewer linked ports than most with a like name and the same card.
    pub rail_gap: List<RailGap>,
    /// The switches of a tree that have hosts and uplinks, and no switch below them.
    pub leaf: List<Leaf>,
    /// The switches that are cabled to themselves.
    pub loopback: List<Loopback>,
}

impl CablingFacts {
    pub fn collect(context: &Context) -> Self {
        Self {
            cable_gap: found(context, gaps::collect(context)),
            uplinks: UplinkTotals::of(context),
            absent_spine: found(context, absent::spines(context)),
            rail_gap: found(context, rails::collect(context)),
            leaf: found(context, leaves::collect(context)),
            loopback: found(context, loopbacks::collect(context)),
        }
    }
}

/// An incomplete scan may hide more.
fn found<T>(context: &Context, items: Vec<T>) -> List<T> {
    List { items, gap: context.topology.gap.clone() }
}
