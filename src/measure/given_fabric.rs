//! The fabric that `--fabric` gives to a node's check, and the node's place in it.

use crate::fact::{Fact, Gap};
use crate::subjects::usage::port::Port;
use crate::survey::topology::PortId;
use crate::survey::{Guid, Path, Survey};

pub struct GivenFabric {
    pub survey: Survey,
    /// Between the hosts of `--path`: one for each pair of their ports. Empty without it.
    paths: Vec<Path>,
}

impl GivenFabric {
    pub fn new(survey: Survey, hosts: Option<&[String; 2]>) -> Result<Self, Gap> {
        if let Some(gap) = survey.topology.gap.as_ref().filter(|_| survey.topology.nodes.is_empty()) {
            return Err(gap.clone());
        }
        let paths = hosts.map(|[from, to]| survey.path(from, to)).transpose()?.unwrap_or_default();
        Ok(Self { survey, paths })
    }

    /// The paths that runs on this port may have taken. It has none if they begin or end at another port of this host.
    pub fn paths_of(&self, port: Option<&Port>, host: &Fact<String>) -> Vec<&Path> {
        let own = port.and_then(|port| self.find(port, host));
        let ends = |path: &Path| [path.there.from, path.there.to];
        let of_port = Vec::from_iter(self.paths.iter().filter(|path| own.is_some_and(|own| ends(path).contains(&own))));
        let adapters = host.get().map_or(&[][..], |host| self.survey.topology.adapters_of(host));
        let is_on_this_host = self.paths.iter().flat_map(ends).any(|end| adapters.contains(&end.node));
        let is_identified = own.is_some() || port.is_some_and(|port| !port.link.gids.items.is_empty());
        if of_port.is_empty() && !(is_on_this_host && is_identified) { self.paths.iter().collect() } else { of_port }
    }

    /// By its GUID, or else by the description that hosts usually give their cards: a sosreport may lack the GUID.
    pub fn find(&self, port: &Port, host: &Fact<String>) -> Option<PortId> {
        let (topology, link) = (&self.survey.topology, &port.link);
        if let Some(found) = link.gids.items.first().and_then(|gid| topology.port_with_guid(Guid(gid.port_guid))) {
            return Some(found);
        }
        let is_this_card = |description: &str| description.split_whitespace().nth(1) == Some(&link.hca.name);
        let node =
            *topology.adapters_of(host.get()?).iter().find(|&&node| is_this_card(&topology[node].description))?;
        Some(PortId { node, number: link.number.try_into().ok()? })
    }
}
