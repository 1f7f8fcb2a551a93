//! Names the switch port in a finding on one of the node's links, when the fabric is given.

use crate::engine::{DRAIN, Finding, has_tag};
use crate::facts::Facts;
use crate::measure::GivenFabric;

const LINK: &str = "link";

pub fn name_switch_ports(finding: &mut Finding, facts: &Facts, fabric: &GivenFabric) {
    if !has_tag(&finding.tags, LINK) && !has_tag(&finding.tags, DRAIN) {
        return;
    }
    let topology = &fabric.survey.topology;
    let mut cables = Vec::new();
    for port in facts.port.items.iter().filter(|port| finding.subjects.contains(&port.link.name)) {
        let Some(peer) = fabric.find(port, &facts.host.name).and_then(|own| topology.peer(own)) else { continue };
        let name = if finding.subjects.len() > 1 { format!("{} is ", port.link.name) } else { String::new() };
        cables.push(format!("{name}cabled to {}", topology.port_label(peer)));
        finding.evidence.extend(topology.port(peer).into_iter().flat_map(|peer| peer.record.evidence()).cloned());
    }
    if !cables.is_empty() {
        finding.summary += &format!(" ({})", cables.join("; "));
    }
}
