//! Whether the scan is whole, and each port has a name and an address of its own.

mod activation;
mod completeness;
mod duplicate_guids;
mod duplicate_lids;

use schemars::JsonSchema;
use serde::Serialize;

use super::context::Context;
use crate::fact::{Gap, List};
use activation::{Subnet, WaitingLinks};
use completeness::{Disagreement, ScanGap};
use duplicate_guids::{DuplicateGuid, Duplicates};
use duplicate_lids::DuplicateLid;

#[derive(Debug, Serialize, JsonSchema)]
pub struct IntegrityFacts {
    /// Why the topology is not the whole fabric: one item for cut files, and one for all nodes that did not answer.
    pub scan_gap: List<ScanGap>,
    /// One item if some topologies contradict each other.
    pub disagreement: List<Disagreement>,
    /// The sets of ports that reach each other. The pieces of an incomplete scan count as one.
    pub subnet: List<Subnet>,
    /// One item for all links that are up but not active, on subnets that a manager has set up.
    pub waiting_group: List<WaitingLinks>,
    /// GUIDs that several nodes have.
    pub duplicate_guid: List<DuplicateGuid>,
    /// One item for each subnet in which ports share a LID.
    pub duplicate_lid: List<DuplicateLid>,
}

impl IntegrityFacts {
    pub fn collect(context: &Context) -> Self {
        let (topology, defects) = (context.topology, &context.survey.defects);
        let Duplicates { items: duplicate_guids, ports: explained } = duplicate_guids::collect(context);
        let subnets = activation::Subnets::of(topology, defects);
        let no_topology = topology.gap.clone().filter(|_| topology.nodes.is_empty());
        let scan_gaps = completeness::gaps(topology, defects, &explained);
        let (mut subnet, mut waiting_group) = (subnets.facts(), subnets.waiting_links());
        // A duplicate GUID keeps OpenSM from finishing its sweep, so ports that wait for it are no second fault.
        if duplicate_guids.iter().any(|duplicate| duplicate.is_certain.holds(true)) {
            let gap = Gap::undecided("a duplicate GUID can keep the subnet manager from setting up ports");
            subnet = List { items: Vec::new(), gap: Some(gap.clone()) };
            waiting_group = List { items: Vec::new(), gap: Some(gap) };
        }
        Self {
            scan_gap: List { gap: no_topology.clone().filter(|_| scan_gaps.is_empty()), items: scan_gaps },
            disagreement: List { items: completeness::disagreement(defects), gap: no_topology },
            subnet,
            waiting_group,
            duplicate_guid: List {
                gap: topology.gap.clone().filter(|_| duplicate_guids.is_empty()),
                items: duplicate_guids,
            },
            duplicate_lid: List { items: duplicate_lids::collect(topology), gap: topology.gap.clone() },
        }
    }
}
