//! The inventory's lines on storage stacks. One that is not on the node has none.

use super::{or_unknown, when};
use crate::fact::Fact;
use crate::facts::Facts;
use crate::subjects::storage::Storage;
use crate::subjects::storage::gluster::Transport;
use crate::subjects::storage::lustre::lnet;
use crate::subjects::storage::scsi::{Disk, Protocol};
use crate::subjects::usage::port::Usage;

type Parts = Vec<Option<String>>;

/// Each with its kind and name.
pub fn rows(facts: &Facts) -> Vec<(&'static str, String, Parts)> {
    let Storage { lnet, scsi, nvme, nfs, gluster, beegfs, scale, qos, .. } = &facts.storage;
    let mut rows = Vec::new();
    if lnet.lustre.is_present.holds(true) {
        rows.push(("lustre", String::new(), lustre(lnet, &facts.modules.ko2iblnd.is_loaded)));
    }
    for session in scsi.iser_session.items.iter().filter(|session| session.disks.is_empty()) {
        rows.push(("iser", session.name.clone(), vec![over(&session.port), when(true, "no disks")]));
    }
    for host in scsi.srp_host.items.iter().filter(|host| host.disks.is_empty()) {
        rows.push(("srp", host.name.clone(), vec![over(&host.port), when(true, "no disks")]));
    }
    rows.extend(scsi.disk.items.iter().map(|item| ("disk", item.name.clone(), disk(item))));
    for controller in nvme.nvme_controller.items.iter().filter(|controller| !controller.is_discovery.holds(true)) {
        rows.push((
            "nvme",
            controller.name.clone(),
            vec![over(&controller.port), or_unknown("state", &controller.state)],
        ));
    }
    for mount in nfs.nfs_mount.items.iter().filter(|mount| mount.is_rdma.holds(true) || mount.is_over_ipoib.holds(true))
    {
        let protocol = if mount.is_rdma.holds(true) { "RDMA" } else { "TCP" };
        rows.push(("nfs", mount.name.clone(), vec![over(&mount.port).map(|over| format!("{protocol} {over}"))]));
    }
    for volume in &gluster.gluster_volume.items {
        let transport = volume.transport.map(|transport| match transport {
            Transport::Tcp => "tcp",
            Transport::Rdma => "rdma",
            Transport::Both => "tcp and rdma",
        });
        let copies =
            volume.replicas.get().filter(|&&count| count > 1).map(|count| format!("each write is sent {count} times"));
        rows.push((
            "gluster",
            volume.name.clone(),
            vec![or_unknown("transport", &transport), copies, or_unknown("version", &gluster.gluster.version)],
        ));
    }
    for mount in &beegfs.beegfs_mount.items {
        let rdma = mount.wants_rdma.map(|&is_on| if is_on { "on" } else { "off" });
        rows.push(("beegfs", mount.name.clone(), vec![or_unknown("RDMA", &rdma)]));
    }
    if scale.scale.is_present.holds(true) {
        let switch = |is_on: &Fact<bool>| is_on.map(|&is_on| if is_on { "on" } else { "off" });
        let ports = scale.scale.verbs_ports.get().filter(|ports| !ports.is_empty());
        let parts = vec![
            or_unknown("verbsRdma", &switch(&scale.scale.wants_rdma)),
            ports.map(|ports| format!("verbsPorts {}", ports.join(" "))),
            when(scale.scale.is_running.holds(false), "the daemon is down"),
        ];
        rows.push(("scale", String::new(), parts));
    }
    if qos.opensm.is_present.holds(true) {
        rows.push(("opensm", String::new(), vec![when(true, "its configuration is here; see advisor qos")]));
    }
    rows
}

pub fn users(usage: &Usage) -> Option<String> {
    let rdma = usage.rdma_stacks.get().into_iter().flatten().map(|stack| stack.name().to_owned());
    let tcp = usage
        .tcp_stacks
        .get()
        .into_iter()
        .flatten()
        .map(|stack| format!("{} (TCP)", stack.name().replace("iSER", "iSCSI")));
    let names: Vec<String> = rdma.chain(tcp).collect();
    (!names.is_empty()).then(|| format!("used by {}", names.join(" and ")))
}

fn over(port: &Fact<String>) -> Option<String> {
    Some(format!("over {}", port.get().map_or("an unknown port", String::as_str)))
}

fn disk(disk: &Disk) -> Parts {
    let protocol = if disk.protocol == Protocol::Iser { "iSER" } else { "SRP" };
    vec![
        (!disk.paths.is_empty()).then(|| format!("multipath of {}", disk.paths.join(" "))),
        over(&disk.ports.map(|ports| ports.join(" and "))).map(|over| format!("{protocol} {over}")),
        disk.max_hw_sectors_kb.get().map(|kib| format!("requests of up to {kib} KiB")),
    ]
}

fn lustre(lnet: &lnet::LnetFacts, driver_is_loaded: &Fact<bool>) -> Parts {
    let networks: Vec<&str> = lnet.lnet_interface.items.iter().map(|interface| interface.name.as_str()).collect();
    let version = lnet.lustre.version.get();
    vec![
        Some(
            version.map_or("LNet is in use, Lustre version unknown".into(), |version| {
                format!("Lustre {version} is in use")
            }),
        ),
        when(lnet.lustre.is_server.holds(true), "as a server"),
        when(!networks.is_empty(), &format!("networks {}", networks.join(" "))),
        driver_is_loaded.gap().map(|gap| format!("ko2iblnd unknown ({gap})")),
    ]
}
