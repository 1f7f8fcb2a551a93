//! The managers that another ignores, since their sm_key differs.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::masters::{by_subnet, is_log_of, is_master, subnet_of, whole_list};
use super::names::needs_log;
use crate::fabric::context::Context;
use crate::fabric::wording::WHOLE_FABRIC;
use crate::fact::{Fact, List};
use crate::survey::managers::OtherKey;
use crate::survey::topology::Topology;
use crate::text::listed;

#[derive(Debug, Serialize, JsonSchema)]
pub struct KeyCheck {
    /// The node of the first manager that is ignored, or else `fabric`.
    pub name: String,
    /// The node of the manager whose log it is, or the empty string.
    pub manager: String,
    /// Where the ignored managers are, for a sentence.
    pub ignored: String,
    /// The latest sweep met a manager with another key, and nothing shows that it has gone.
    pub has_other_key: Fact<bool>,
    /// The subnet is known to have several masters.
    pub has_several_masters: bool,
}

pub fn checks(context: &Context) -> List<KeyCheck> {
    let (all, topology) = (&context.survey.managers, context.topology);
    let subnets = by_subnet(all, topology);
    let (mut items, mut reported) = (Vec::new(), BTreeSet::new());
    for log in all.logs.iter().filter(|log| log.routing.is_some() || !log.other_keys.is_empty()) {
        // Each of two managers logs the other.
        if log.port.is_some_and(|port| reported.contains(&port.node)) {
            continue;
        }
        let nodes = Vec::from_iter(log.other_keys.iter().filter_map(|other| other.node));
        reported.extend(nodes.iter().copied());
        let own = subnets.iter().find(|(subnet, _)| is_log_of(subnet_of(log.port, topology), **subnet, subnets.len()));
        let is_alone = own.is_some_and(|(_, members)| whole_list(all, members[0]).map(BTreeSet::len).holds(1));
        let placed = own.filter(|(subnet, _)| subnet.is_some()).into_iter().flat_map(|(_, members)| members);
        let lines = log.other_keys.iter().map(|other| other.line.clone());
        items.push(KeyCheck {
            name: nodes.first().map_or(WHOLE_FABRIC, |&node| &topology[node].name).into(),
            manager: log.port.map(|port| topology[port.node].name.clone()).unwrap_or_default(),
            ignored: listed(&Vec::from_iter(log.other_keys.iter().map(|other| place(other, topology)))),
            has_other_key: Fact::known(!log.other_keys.is_empty() && !is_alone).citing(lines),
            has_several_masters: placed.filter(|manager| is_master(manager)).count() > 1,
        });
    }
    List { gap: items.is_empty().then(|| needs_log(all)), items }
}

fn place(other: &OtherKey, topology: &Topology) -> String {
    match (other.node, other.place.as_str()) {
        (Some(node), _) => topology[node].name.clone(),
        (None, "") => "another node".into(),
        (None, lid) if lid.starts_with("LID") => lid.into(),
        (None, route) => format!("the node at directed route {route}"),
    }
}
