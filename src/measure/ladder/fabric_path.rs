//! The narrowest link between the two hosts of `--path`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::fact::Fact;
use crate::measure::given_fabric::GivenFabric;
use crate::survey::routes::{Hop, Outcome};
use crate::survey::topology::{NodeKind, PortId, Topology};
use crate::survey::{LinkRate, Path};

/// The narrowest link, in either direction, between the two hosts of `--path`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct FabricPath {
    /// `--path` was given, and is about this ladder's port.
    pub is_given: bool,
    /// The routes lead all the way. Without them it is unknown, and only the hosts' own links count.
    pub is_traced: Fact<bool>,
    /// That link, as in `leaf2 port 7 to spine1 port 4`.
    pub narrowest: Fact<String>,
    /// Its width and speed, as in `4X EDR`.
    pub rate: Fact<String>,
    /// Its number of lanes.
    pub width: Fact<u8>,
    /// Its data rate.
    pub gbps: Fact<f64>,
    /// It joins two switches.
    pub is_between_switches: Fact<bool>,
    /// The data rate of the faster of the two hosts' own links.
    pub faster_host_gbps: Fact<f64>,
}

impl FabricPath {
    pub fn not_given() -> Self {
        let topology = Topology::default();
        Self { is_given: false, ..Self::of_hops(&topology, &Fact::undecided("needs --fabric and --path")) }
    }

    /// `own` is the port that the runs used, if the fabric shows it. Among several rails the widest counts, since
    /// only that is sure to be a ceiling.
    pub fn of(fabric: &GivenFabric, own: Option<PortId>) -> Self {
        let ends = |path: &Path| [path.there.from, path.there.to];
        let is_of_own_card = |path: &&Path| own.is_some_and(|own| ends(path).contains(&own));
        let mut paths = Vec::from_iter(fabric.paths.iter().filter(is_of_own_card));
        if paths.is_empty() {
            paths.extend(&fabric.paths);
        }
        let candidates = paths.into_iter().map(|path| Self::of_path(&fabric.survey.topology, path));
        let gbps = |path: &Self| path.gbps.get().copied().unwrap_or(f64::INFINITY);
        candidates.max_by(|a, b| gbps(a).total_cmp(&gbps(b))).unwrap_or_else(Self::not_given)
    }

    fn of_path(topology: &Topology, Path { there, back }: &Path) -> Self {
        let gbps = |hop: &Hop| topology[hop.link].rate.get().map(|rate| rate.data_gbps());
        let (out, home) = (there.narrowest(topology), back.narrowest(topology));
        let is_home_narrower = home.get().and_then(gbps) < out.get().and_then(gbps);
        let arrives = |outcome: &Outcome| match outcome {
            Outcome::Arrives => Fact::known(true),
            Outcome::Unknown(gap) => Fact::unknown(gap.clone()),
            Outcome::Broken(_) => {
                Fact::undecided("the routes do not arrive; `advisor fabric --path` shows where they end")
            }
        };
        let own_gbps = |port: PortId| match topology.port(port).and_then(|port| port.link) {
            Some(link) => topology[link].rate.map(|rate| rate.data_gbps()).uncited(),
            None => Fact::undecided(format!("{} has no link", topology.port_label(port))),
        };
        Self {
            is_traced: arrives(&there.outcome).and(arrives(&back.outcome)),
            faster_host_gbps: own_gbps(there.from).zip(&own_gbps(there.to), |from, to| from.max(*to)),
            ..Self::of_hops(topology, if is_home_narrower { &home } else { &out })
        }
    }

    fn of_hops(topology: &Topology, narrowest: &Fact<Hop>) -> Self {
        let rate: Fact<LinkRate> = narrowest.and_then(|hop| topology[hop.link].rate.clone());
        let is_switch = |port: PortId| topology[port.node].kind == NodeKind::Switch;
        Self {
            is_given: true,
            is_traced: narrowest.map(|_| true),
            narrowest: narrowest
                .map(|hop| format!("{} to {}", topology.port_label(hop.from), topology.port_label(hop.to))),
            rate: rate.map(LinkRate::to_string),
            width: rate.map(|rate| rate.width),
            gbps: rate.map(|rate| rate.data_gbps()),
            is_between_switches: narrowest.map(|hop| is_switch(hop.from) && is_switch(hop.to)),
            faster_host_gbps: rate.map(|rate| rate.data_gbps()),
        }
    }
}
