//! Cables with both ends in one switch.

use schemars::JsonSchema;
use serde::Serialize;

use crate::fabric::context::Context;
use crate::fabric::shape::LinkRole;
use crate::fact::Fact;
use crate::survey::topology::NodeKind;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Loopback {
    /// The switch's name.
    pub name: String,
    /// Each cable, as in `port 25 to port 26`.
    pub cables: Fact<Vec<String>>,
}

pub fn collect(Context { topology, shape, .. }: &Context) -> Vec<Loopback> {
    let mut loopbacks = Vec::new();
    for switch in topology.ids_of(NodeKind::Switch) {
        let loops =
            topology.neighbours(switch).filter(|it| shape.role(it.link) == LinkRole::Loopback && it.own <= it.peer);
        let cables = Fact::every(loops.filter_map(|it| {
            Some(topology.port(it.own)?.record.map(|()| format!("port {} to port {}", it.own.number, it.peer.number)))
        }));
        if !cables.holds(Vec::new()) {
            loopbacks.push(Loopback { name: topology[switch].name.clone(), cables });
        }
    }
    loopbacks
}
