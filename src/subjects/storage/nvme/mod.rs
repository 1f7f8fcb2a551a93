//! NVMe over Fabrics: controllers on the RDMA transport, and their subsystems.

pub mod inputs;

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::Context;
use crate::fact::{Fact, List};
use crate::reader::Node;
use crate::subjects::modprobe::Modules;
use crate::subjects::traffic::connections::{Connections, Hints};
use crate::subjects::traffic::{Stack, Traffic};

const CONTROLLERS: &str = "/sys/class/nvme";
const SUBSYSTEMS: &str = "/sys/class/nvme-subsystem";
const MODULE: &str = "nvme_rdma";

#[derive(Debug, Serialize, JsonSchema)]
pub struct NvmeFacts {
    pub nvme_controller: List<Controller>,
    pub nvme_subsystem: List<Subsystem>,
}

/// A connection to an NVMe target over RDMA.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Controller {
    /// As in `nvme0`.
    pub name: String,
    /// The target's address.
    pub address: Fact<String>,
    /// `live` is healthy.
    pub state: Fact<String>,
    /// It was not live in any sample.
    pub stays_down: Fact<bool>,
    /// It only lists the target's subsystems.
    pub is_discovery: Fact<bool>,
    /// Its queues, without the admin queue.
    pub io_queues: Fact<u32>,
    /// The port that it runs over.
    pub port: Fact<String>,
}

/// An NVMe subsystem with a controller on RDMA.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Subsystem {
    /// As in `nvme-subsys0`.
    pub name: String,
    /// Its controllers on RDMA.
    pub controllers: Vec<String>,
    /// How paths are chosen: `numa`, `round-robin` or `queue-depth`.
    pub io_policy: Fact<String>,
    /// Some namespace has more live, optimized paths than NUMA nodes that they lie on.
    pub has_spare_paths: Fact<bool>,
}

fn path(controller: &str, file: &str) -> String {
    format!("{CONTROLLERS}/{controller}/{file}")
}

/// Each controller's name, and whether it is on RDMA or on TCP.
fn on_fabrics(node: &Node, modules: &Modules) -> List<(String, bool)> {
    let mut found = List::default();
    for name in found.needs(&node.names(CONTROLLERS)).into_iter().flatten() {
        if let Some(transport @ ("rdma" | "tcp")) =
            found.needs(&node.required_line(&path(name, "transport"))).map(String::as_str)
        {
            found.items.push((name.clone(), transport == "rdma"));
        }
    }
    found.of_stack(&modules.is_loaded(MODULE))
}

pub fn sampled_paths(node: &Node, modules: &Modules) -> Vec<String> {
    if !modules.is_loaded(MODULE).holds(true) {
        return Vec::new();
    }
    let controllers = on_fabrics(node, modules).items;
    controllers.iter().filter(|(_, is_rdma)| *is_rdma).map(|(name, _)| path(name, "state")).collect()
}

impl NvmeFacts {
    pub fn collect(context: &Context, connections: &Connections, traffic: &mut Traffic) -> Self {
        let node = context.node;
        let all = on_fabrics(node, context.modules);
        traffic.add_gap(all.gap.as_ref());
        let mut controllers = List { items: Vec::new(), gap: all.gap };
        for (name, is_rdma) in all.items {
            let field = |key: &str| {
                node.parse(&path(&name, "address"), |text| {
                    text.split(',').find_map(|field| field.strip_prefix(key)?.split('%').next()?.parse().ok())
                })
            };
            let address = field("traddr=");
            let source = field("host_traddr=").get().copied();
            let hints = Hints { owner: if is_rdma { MODULE } else { "" }, source, ..Hints::default() };
            let way = connections.way_to(context, &address, &hints);
            traffic.extend(&way.flows(Stack::Nvme, is_rdma));
            if is_rdma {
                controllers.items.push(Controller {
                    address: address.map(ToString::to_string),
                    state: node.required_line(&path(&name, "state")),
                    stays_down: context.never_was(&path(&name, "state"), "live"),
                    is_discovery: is_discovery(node, &name),
                    io_queues: node.number::<u32>(&path(&name, "queue_count")).map(|all| all.saturating_sub(1)),
                    port: way.port(),
                    name,
                });
            }
        }
        Self { nvme_subsystem: subsystems(node, &controllers), nvme_controller: controllers }
    }
}

/// `cntrltype` came with Linux 5.18, and unique discovery names with it.
fn is_discovery(node: &Node, name: &str) -> Fact<bool> {
    let by_name = || node.required_line(&path(name, "subsysnqn")).map(|nqn| nqn.ends_with(".discovery"));
    node.required_line(&path(name, "cntrltype")).is("discovery".into()).or_else(by_name).uncited()
}

fn subsystems(node: &Node, controllers: &List<Controller>) -> List<Subsystem> {
    let mut found = List { items: Vec::new(), gap: controllers.gap.clone() };
    if controllers.items.is_empty() {
        return found;
    }
    for name in found.needs(&node.names(SUBSYSTEMS)).into_iter().flatten() {
        let entries = node.names(&format!("{SUBSYSTEMS}/{name}"));
        let Some(entries) = found.needs(&entries) else { continue };
        let own: Vec<&Controller> = controllers.items.iter().filter(|found| entries.contains(&found.name)).collect();
        if !own.is_empty() {
            let has_spare_paths = has_spare_paths(node, &own);
            found.items.push(Subsystem {
                name: name.clone(),
                controllers: own.iter().map(|controller| controller.name.clone()).collect(),
                io_policy: node.required_line(&format!("{SUBSYSTEMS}/{name}/iopolicy")),
                has_spare_paths: has_spare_paths.or(controllers.includes(false)),
            });
        }
    }
    found
}

fn has_spare_paths(node: &Node, controllers: &[&Controller]) -> Fact<bool> {
    let paths = Fact::every(controllers.iter().map(|controller| optimized_paths(node, controller)));
    paths.map(|paths| {
        let mut by_namespace = BTreeMap::<&str, Vec<i32>>::new();
        for (namespace, numa_node) in paths.iter().flatten() {
            by_namespace.entry(namespace).or_default().push(*numa_node);
        }
        by_namespace.values().any(|nodes| nodes.len() > BTreeSet::from_iter(nodes).len())
    })
}

/// The number of each namespace that the controller is a good path to, with the controller's NUMA node.
fn optimized_paths(node: &Node, Controller { name, state, .. }: &Controller) -> Fact<Vec<(String, i32)>> {
    let numa_node = node.number::<i32>(&path(name, "numa_node")).assume_if_absent(-1).uncited();
    let entries =
        state.and_then(|state| if state == "live" { node.names(&path(name, "")) } else { Fact::known(Vec::new()) });
    let namespaces = entries.and_then(|entries| {
        // Under the kernel's own multipath, a path is named as in nvme0c1n2.
        Fact::every(entries.iter().filter(|entry| entry.starts_with("nvme") && entry.contains('c')).map(|entry| {
            let state =
                node.required_line(&path(name, &format!("{entry}/ana_state"))).assume_if_absent("optimized".into());
            state.uncited().map(|state| entry.rsplit('n').next().filter(|_| state == "optimized").map(str::to_owned))
        }))
    });
    namespaces
        .zip(&numa_node, |all, &numa_node| all.iter().flatten().map(|number| (number.clone(), numa_node)).collect())
}
