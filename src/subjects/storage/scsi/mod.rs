//! SCSI over RDMA: iSER and SRP connections, and the disks behind them.

mod disk;
pub mod inputs;
mod iser;
mod srp;
mod srp_conf;
mod srp_host;

pub use disk::{Disk, Protocol};
pub use iser::IserSession;

use schemars::JsonSchema;
use serde::Serialize;

use super::Context;
use crate::fact::{Fact, List};
use crate::reader::Node;
use crate::subjects::modprobe::Modules;
use crate::subjects::traffic::Traffic;
use crate::subjects::traffic::connections::Connections;
use disk::Attached;
use srp::Srp;
use srp_conf::SrpRule;
use srp_host::SrpHost;

const HOSTS: &str = "/sys/class/scsi_host";

#[derive(Debug, Serialize, JsonSchema)]
pub struct ScsiFacts {
    pub iser_session: List<IserSession>,
    pub srp: Srp,
    pub srp_host: List<SrpHost>,
    pub srp_rule: List<SrpRule>,
    pub disk: List<Disk>,
}

/// The SCSI hosts of each driver.
struct Hosts {
    iser: List<String>,
    srp: List<String>,
    tcp: List<String>,
}

impl Hosts {
    fn read(node: &Node, modules: &Modules) -> Self {
        let mut all = List::default();
        for host in all.needs(&node.names(HOSTS)).into_iter().flatten() {
            let driver = all.needs(&node.required_line(&format!("{HOSTS}/{host}/proc_name"))).cloned();
            all.items.extend(driver.map(|driver| (host.clone(), driver)));
        }
        let of = |wanted: &str, module: &str| {
            let hosts = all.items.iter().filter(|(_, driver)| driver == wanted).map(|(host, _)| host.clone());
            List { items: hosts.collect(), gap: all.gap.clone() }.of_stack(&modules.is_loaded(module))
        };
        Self { iser: of("iscsi_iser", "ib_iser"), srp: of("ib_srp", "ib_srp"), tcp: of("iscsi_tcp", "iscsi_tcp") }
    }

    fn disks(&self, node: &Node) -> List<Attached> {
        let mut disks = disk::attached(node, &[&self.iser.items[..], &self.srp.items[..]].concat());
        disks.add_gap(self.iser.gap.as_ref().or(self.srp.gap.as_ref()));
        disks
    }
}

/// The part of a path in /sys/devices that is `prefix` and a number, as in `host3`.
fn numbered_part<'a>(path: &'a str, prefix: &str) -> Option<&'a str> {
    path.rsplit('/').find(|part| part.strip_prefix(prefix).is_some_and(|number| number.parse::<u32>().is_ok()))
}

pub fn sampled_paths(node: &Node, modules: &Modules) -> Vec<String> {
    if !modules.is_loaded("ib_iser").or(modules.is_loaded("ib_srp")).holds(true) {
        return Vec::new();
    }
    let disks = Hosts::read(node, modules).disks(node).items;
    disks.iter().map(Attached::timeouts_path).chain(iser::state_paths(node)).collect()
}

impl ScsiFacts {
    pub fn collect(context: &Context, connections: &Connections, traffic: &mut Traffic) -> Self {
        let hosts = Hosts::read(context.node, context.modules);
        let attached = hosts.disks(context.node);
        let maps = disk::multipath_maps(context.node, &attached);
        let iser_session = iser::sessions(context, &hosts, &attached, connections, traffic);
        let conf = srp_conf::Conf::read(context, &hosts.srp);
        let srp_host = srp_host::collect(context, &hosts.srp, &attached, &maps, &conf);
        srp_host::add_flows(&srp_host, traffic);
        let connection_of = |disk: &Attached| {
            let session = iser_session.items.iter().find(|session| disk.session.as_ref() == Some(&session.name));
            match (session, srp_host.items.iter().find(|host| host.name == disk.host)) {
                (Some(session), _) => (Protocol::Iser, session.name.clone(), session.port.clone()),
                (_, Some(host)) => (Protocol::Srp, host.name.clone(), host.port.clone()),
                _ => (
                    Protocol::Iser,
                    disk.host.clone(),
                    Fact::undecided(format!("no session is known for {}", disk.name)),
                ),
            }
        };
        Self {
            disk: disk::collect(context, &attached, &maps, connection_of),
            srp: Srp::read(context, &hosts.srp, &conf),
            srp_rule: conf.rules(),
            iser_session,
            srp_host,
        }
    }
}
