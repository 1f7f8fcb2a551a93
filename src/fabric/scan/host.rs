//! The InfiniBand ports of the host that scans, and the log of a manager that runs on it.

use std::net::Ipv6Addr;

use crate::reader::Node;
use crate::reader::processes::runs_as_root;
use crate::survey::Guid;
use crate::survey::managers::LocalPort;

const DEVICES: &str = "/sys/class/infiniband";

pub struct HostPort {
    pub port: LocalPort,
    pub is_active: bool,
}

fn names(node: &Node, folder: &str) -> Vec<String> {
    node.names(folder).into_value().unwrap_or_default()
}

fn text(node: &Node, path: &str) -> Option<String> {
    Some(String::from_utf8(node.source.read(path).content()?).ok()?.trim().into())
}

/// Empty where sysfs does not show them; the tools then say whether they can open one.
pub fn ports(node: &Node) -> Vec<HostPort> {
    let mut ports = Vec::new();
    if !node.exists(DEVICES).holds(true) {
        return ports;
    }
    // Omni-Path calls its link layer InfiniBand too.
    for device in names(node, DEVICES).iter().filter(|device| !device.starts_with("hfi1")) {
        for number in names(node, &format!("{DEVICES}/{device}/ports")) {
            let read = |file| text(node, &format!("{DEVICES}/{device}/ports/{number}/{file}"));
            if read("link_layer").is_none_or(|layer| layer != "InfiniBand") {
                continue;
            }
            // A GID ends in the port's GUID.
            let gid = read("gids/0").and_then(|gid| gid.parse::<Ipv6Addr>().ok());
            let guid = Guid(gid.map_or(0, |gid| gid.to_bits() as u64));
            let is_active = read("state").is_some_and(|state| state.ends_with("ACTIVE"));
            ports.push(HostPort { port: LocalPort { name: format!("{device}/{number}"), guid }, is_active });
        }
    }
    ports
}

/// The files that the manager on this port has open, among which is its log. A host may run one manager for each
/// subnet, and /var/log/opensm.log may be left from one that is long gone.
pub fn manager_files(node: &Node, port: &LocalPort) -> Vec<String> {
    for process in node.processes().items.iter().filter(|process| process.name.holds("opensm".into())) {
        // Any user can give a process that name.
        if !runs_as_root(node, &process.id).holds(true) {
            continue;
        }
        let open = node.source.links(&format!("/proc/{}/fd", process.id)).content().unwrap_or_default();
        if open.iter().any(|path| announced_port(node, path).is_some_and(|name| name == port.name)) {
            return open.into_iter().filter(|path| path.starts_with('/') && !path.starts_with("/dev/")).collect();
        }
    }
    Vec::new()
}

/// A manager announces itself by holding its port's issm device open.
fn announced_port(node: &Node, open_file: &str) -> Option<String> {
    let device = open_file.strip_prefix("/dev/infiniband/").filter(|name| name.starts_with("issm"))?;
    let read = |file| text(node, &format!("/sys/class/infiniband_mad/{device}/{file}"));
    Some(format!("{}/{}", read("ibdev")?, read("port")?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::inputs;
    use crate::source::constructed::Constructed;

    const TWO_MANAGERS: &str = "
        /sys/class/infiniband/mlx5_{0..2}/ports/1/link_layer = InfiniBand
        /sys/class/infiniband/mlx5_3/ports/1/link_layer = Ethernet
        /sys/class/infiniband/mlx5_{0,1,3}/ports/1/state = 4: ACTIVE
        /sys/class/infiniband/mlx5_2/ports/1/state = 1: DOWN
        /sys/class/infiniband/mlx5_1/ports/1/gids/0 = fe80:0000:0000:0000:0002:c903:0000:0401
        /sys/class/infiniband_mad/issm{0..2}/port = 1
        /sys/class/infiniband_mad/issm0/ibdev = mlx5_0
        /sys/class/infiniband_mad/issm1/ibdev = mlx5_1
        /sys/class/infiniband_mad/issm2/ibdev = mlx5_2
        /proc/{10..12}/comm = opensm
        /proc/{10,11}/status = Uid: 0 0 0 0
        /proc/12/status = Uid: 1000 1000 1000 1000
        /proc/10/fd/3 -> /var/log/opensm.log
        /proc/10/fd/5 -> /dev/infiniband/issm0
        /proc/11/fd/1 -> /dev/null
        /proc/11/fd/3 -> /var/log/opensm.0x0002c90300000401.log
        /proc/11/fd/5 -> /dev/infiniband/issm1
        /proc/12/fd/3 -> /home/user/opensm.log
        /proc/12/fd/5 -> /dev/infiniband/issm2";

    #[test]
    fn each_infiniband_port_gets_the_log_of_roots_manager_on_it() {
        let manifest = Vec::from_iter(TWO_MANAGERS.lines().map(str::trim)).join("\n");
        let source = Constructed::from_text(&manifest).into_source();
        let node = inputs::node(&source, &[]);
        let ports = ports(&node);
        let states = Vec::from_iter(ports.iter().map(|found| (found.port.name.as_str(), found.is_active)));
        assert_eq!(states, [("mlx5_0/1", true), ("mlx5_1/1", true), ("mlx5_2/1", false)]);
        assert_eq!(ports[1].port.guid, Guid(0x0002_c903_0000_0401));
        let logs = Vec::from_iter(ports.iter().map(|found| manager_files(&node, &found.port).concat()));
        assert_eq!(logs, ["/var/log/opensm.log", "/var/log/opensm.0x0002c90300000401.log", ""]);
    }
}
