//! The narrowest cut between the clients and the servers, whatever the routes are.

use std::collections::{HashMap, HashSet};

use super::flow::Network;
use super::sides::{Sides, total_gbps};
use crate::fact::Gap;
use crate::survey::routes::Hop;
use crate::survey::topology::{NodeId, PortId, Topology};

pub struct Cut {
    /// What can flow between the clients and the servers, in each direction.
    pub gbps: f64,
    /// From the servers' side. It is empty if the hosts' own links are the limit.
    pub links: Vec<Hop>,
    pub links_gbps: f64,
}

/// One for each of `subnets`.
pub fn narrowest(topology: &Topology, subnets: &[Sides]) -> Result<Vec<Cut>, Gap> {
    let (source, sink) = (topology.nodes.len(), topology.nodes.len() + 1);
    let mut network = Network::new(sink + 1);
    let mut connect = |from: usize, to: usize, gbps: f64| network.connect(from, to, (gbps * 1000.0).ceil() as u64);
    let subnet_of = |node: NodeId| topology.port(PortId { node, number: 0 }).map(|port| port.subnet);
    let places: HashMap<_, _> =
        subnets.iter().enumerate().map(|(at, sides)| (subnet_of(sides.servers[0].switch), at)).collect();
    let mut links = Vec::new();
    for id in topology.link_ids() {
        let [from, to] = topology[id].ends;
        let hop = Hop { from, to, link: id };
        if let Some(&place) = places.get(&subnet_of(from.node)).filter(|_| hop.is_between_switches(topology)) {
            let gbps = topology[id].rate.value()?.data_gbps();
            connect(from.node.0, to.node.0, gbps);
            links.push((place, hop, gbps));
        }
    }
    let demands = Vec::from_iter(subnets.iter().map(demands));
    for (sides, demands) in subnets.iter().zip(&demands) {
        demands.iter().for_each(|(switch, gbps)| connect(source, switch.0, *gbps));
        sides.servers.iter().for_each(|group| connect(group.switch.0, sink, group.gbps));
    }
    let is_near_servers = network.sink_side(source, sink);

    let mut cuts = Vec::from_iter(subnets.iter().map(|_| Cut { gbps: 0.0, links: Vec::new(), links_gbps: 0.0 }));
    for (place, hop, gbps) in links {
        match (is_near_servers[hop.from.node.0], is_near_servers[hop.to.node.0]) {
            (true, false) => cuts[place].links.push(hop),
            (false, true) => cuts[place].links.push(Hop { from: hop.to, to: hop.from, link: hop.link }),
            _ => continue,
        }
        cuts[place].links_gbps += gbps;
    }
    for ((cut, sides), demands) in cuts.iter_mut().zip(subnets).zip(&demands) {
        let near_clients = demands.iter().filter(|(switch, _)| is_near_servers[switch.0]).map(|(_, gbps)| gbps);
        let far_servers = sides.servers.iter().filter(|group| !is_near_servers[group.switch.0]).map(|group| group.gbps);
        cut.gbps = cut.links_gbps + near_clients.sum::<f64>() + far_servers.sum::<f64>();
        cut.links.sort();
        let hosts_gbps = total_gbps(&sides.servers).min(total_gbps(&sides.clients));
        if cut.gbps.round() >= hosts_gbps.round() {
            *cut = Cut { gbps: hosts_gbps, links: Vec::new(), links_gbps: 0.0 };
        }
    }
    Ok(cuts)
}

/// What each switch's clients ask for. Those beside a server ask only for their share of the servers' rate: otherwise a few of
/// them would take it all, and hide a cut that holds back every other client.
fn demands(sides: &Sides) -> Vec<(NodeId, f64)> {
    let share = (total_gbps(&sides.servers) / total_gbps(&sides.clients)).min(1.0);
    let with_servers: HashSet<NodeId> = sides.servers.iter().map(|group| group.switch).collect();
    let part = |switch| if with_servers.contains(&switch) { share } else { 1.0 };
    sides.clients.iter().map(|group| (group.switch, group.gbps * part(group.switch))).collect()
}
