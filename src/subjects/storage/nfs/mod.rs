//! NFS mounts, and the kernel's NFS server.

pub mod inputs;

use schemars::JsonSchema;
use serde::Serialize;

use super::Context;
use crate::fact::{Evidence, Fact, List};
use crate::reader::garbled;
use crate::reader::mounts::Mount;
use crate::subjects::traffic::connections::{Connections, Hints};
use crate::subjects::traffic::{Stack, Traffic, sockets};

const LISTENERS: &str = "/proc/fs/nfsd/portlist";
const TCP_PORT: u16 = 2049;
const EXPORTS: &str = "/var/lib/nfs/etab";

#[derive(Debug, Serialize, JsonSchema)]
pub struct NfsFacts {
    pub nfs_mount: List<NfsMount>,
    pub nfs_server: NfsServer,
}

/// A mounted NFS file system.
#[derive(Debug, Serialize, JsonSchema)]
pub struct NfsMount {
    /// The mount point.
    pub name: String,
    /// It runs over RDMA.
    pub is_rdma: Fact<bool>,
    /// The largest read that client and server agreed on, in bytes.
    pub rsize: Fact<u64>,
    /// The largest write.
    pub wsize: Fact<u64>,
    /// The port that leads to the server.
    pub port: Fact<String>,
    /// The route to the server leaves by an IPoIB interface.
    pub is_over_ipoib: Fact<bool>,
}

/// The kernel's NFS server.
#[derive(Debug, Serialize, JsonSchema)]
pub struct NfsServer {
    /// It listens on some port.
    pub is_running: Fact<bool>,
    /// It listens for RDMA.
    pub listens_for_rdma: Fact<bool>,
    /// It exports something.
    pub has_exports: Fact<bool>,
    /// The node has an active InfiniBand or Omni-Path port.
    pub has_fabric: Fact<bool>,
}

impl NfsFacts {
    pub fn collect(
        context: &Context,
        mounts: &Fact<Vec<Mount>>,
        connections: &Connections,
        traffic: &mut Traffic,
    ) -> Self {
        let mut found = List::default();
        for mount in found.needs(mounts).into_iter().flatten().filter(|mount| mount.kind.starts_with("nfs")) {
            found.items.push(NfsMount::of(context, mount, connections, traffic));
        }
        let nfs_mount = found.of_stack(&context.modules.is_loaded("nfs"));
        traffic.add_gap(nfs_mount.gap.as_ref());
        let nfs_server = NfsServer::read(context);
        if nfs_server.is_running.holds(true) {
            traffic.extend(&sockets::flows(context, Stack::Nfs, TCP_PORT));
        }
        Self { nfs_mount, nfs_server }
    }
}

impl NfsMount {
    fn of(context: &Context, mount: &Mount, connections: &Connections, traffic: &mut Traffic) -> Self {
        fn option<T>(mount: &Mount, name: &str, parse: impl FnOnce(&str) -> Option<T>) -> Fact<T> {
            let value = mount.option(name).and_then(parse);
            value
                .map_or_else(|| Fact::undecided(format!("the mount of {} shows no {name}", mount.target)), Fact::known)
                .citing([mount.evidence.clone()])
        }
        let is_rdma = option(mount, "proto", |proto| Some(proto.starts_with("rdma")));
        let hints = Hints { owner: if is_rdma.holds(true) { "rpcrdma" } else { "" }, ..Hints::default() };
        let way = connections.way_to(context, &option(mount, "addr", |text| text.parse().ok()), &hints);
        traffic.extend(&way.flows(Stack::Nfs, is_rdma.holds(true)));
        Self {
            name: mount.target.clone(),
            rsize: option(mount, "rsize", |text| text.parse().ok()),
            wsize: option(mount, "wsize", |text| text.parse().ok()),
            port: way.port(),
            is_over_ipoib: way.interface.and_then(|name| context.network.is_infiniband(name)),
            is_rdma,
        }
    }
}

impl NfsServer {
    fn read(context: &Context) -> Self {
        let is_loaded = context.modules.is_loaded("nfsd").assume_if_absent(false).uncited();
        let listeners = is_loaded.and_then(|&is_loaded| {
            if !is_loaded {
                return Fact::known(Vec::new());
            }
            context.node.text_or_empty(LISTENERS).and_then(|text| {
                let is_listener =
                    |line: &str| line.split_once(' ').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
                if !text.lines().all(is_listener) {
                    return garbled(LISTENERS, text);
                }
                let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
                lines.dedup();
                let shown = Evidence::new(LISTENERS, None, lines.join(", "));
                Fact::known(lines).citing([shown])
            })
        });
        let is_running = listeners.map(|lines| !lines.is_empty());
        Self {
            listens_for_rdma: listeners.map(|lines| lines.iter().any(|line| line.starts_with("rdma"))),
            has_exports: match is_running.get() {
                Some(false) => Fact::known(false),
                _ => context.node.text_or_empty(EXPORTS).map(|table| !table.trim().is_empty()),
            },
            has_fabric: context.has_active_infiniband_port(),
            is_running,
        }
    }
}
