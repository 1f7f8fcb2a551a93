//! How evenly each leaf's table spreads the other leaves' hosts over its uplinks.

use schemars::JsonSchema;
use serde::Serialize;

use super::leaves::{Leaf, addresses};
use super::shortest::SwitchGraph;
use super::spread::{Choice, Spread};
use super::wording::hop_label;
use crate::fabric::context::Context;
use crate::fact::{Fact, List};
use crate::survey::routes::{Hop, Step};
use crate::survey::topology::{NodeId, PortId};

#[derive(Debug, Serialize, JsonSchema)]
pub struct UplinkLoad {
    /// The switch.
    pub name: String,
    /// The link that is furthest above the mean, as in `leaf1 port 7 to spine1 port 1`.
    pub busiest_link: String,
    /// How many adapters' LIDs the table sends over that link, of those that had a choice.
    pub busiest_lids: Fact<usize>,
    /// How many links lead as directly to those LIDs.
    pub link_count: usize,
    /// The mean number of LIDs on those links.
    pub mean_lids: f64,
}

pub fn collect(context: &Context, subnets: &[Vec<Leaf>]) -> List<UplinkLoad> {
    let (topology, routes) = (context.topology, &context.survey.routes);
    let mut list = List { items: Vec::new(), gap: routes.gap(topology).or_else(|| topology.gap.clone()) };
    if list.gap.is_some() {
        return list;
    }
    let graph = SwitchGraph::of(topology);
    for leaves in subnets {
        // A leaf drops out at its first route that is unknown or broken.
        let mut spreads = Vec::from_iter(leaves.iter().map(|_| Some(Spread::default())));
        for target in leaves {
            let ways = graph.ways_to(target.switch);
            let destinations = Vec::from_iter(target.hosts.iter().flat_map(|host| addresses(host.peer, topology)));
            for (leaf, kept) in leaves.iter().zip(&mut spreads).filter(|(leaf, _)| leaf.switch != target.switch) {
                for &to in &destinations {
                    let Some(spread) = kept else { break };
                    match routes.step(topology, leaf.switch, to) {
                        Step::Next(hop) => spread.add(ways[leaf.switch.0].exits, hop.from.number, to, 1.0),
                        Step::Broken(_) => *kept = None,
                        Step::Unknown(doubt) => {
                            list.gap.get_or_insert_with(|| routes.explain(topology, doubt));
                            *kept = None;
                        }
                    }
                }
            }
        }
        list.items.extend(
            leaves.iter().zip(&spreads).filter_map(|(leaf, spread)| busiest(context, leaf.switch, spread.as_ref()?)),
        );
    }
    list
}

fn busiest(context: &Context, switch: NodeId, spread: &Spread) -> Option<UplinkLoad> {
    let topology = context.topology;
    let mean = |choice: &Choice| choice.total / choice.port_count as f64;
    let excess = |choice: &Choice| choice.load.amount - mean(choice);
    let busiest = spread.choices().into_iter().min_by(|a, b| excess(b).total_cmp(&excess(a)))?;
    let hop = Hop::leaving(PortId { node: switch, number: busiest.port }, topology)?;
    let rows =
        busiest.load.examples.iter().take(3).filter_map(|to| context.survey.routes.evidence(topology, switch, to.lid));
    Some(UplinkLoad {
        name: topology[switch].name.clone(),
        busiest_link: hop_label(hop, topology),
        busiest_lids: Fact::known(busiest.load.count).citing(rows),
        link_count: busiest.port_count,
        mean_lids: (mean(&busiest) * 10.0).round() / 10.0,
    })
}
