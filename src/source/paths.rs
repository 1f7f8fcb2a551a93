//! Every file that a check may read, and how much of it.
//!
//! Some reads under /sys reach firmware and secrets lie beside the data, so nothing walks a tree.
//! The table also lets an archive be streamed once. Debug builds refuse a read that it lacks.

use std::io::{self, Read};

use crate::text::{file_name, fnmatch, parent};

/// A folder pattern and the file patterns in it. Folders match at any depth, which covers both the
/// class links and the device paths of sysfs, an archive's top folder, and recorded samples.
#[rustfmt::skip]
const FILES: &[(&str, &[&str])] = &[
    ("*/infiniband/*", &[
        "board_id", "fw_ver", "hca_type", "node_desc", "node_guid", "node_type", "parent", "sys_image_guid",
        "link_layer", "phys_state", "rate", "state", "lid", "sm_lid", "openib.conf",
    ]),
    ("*/ports/*/counters", &["*"]),
    ("*/ports/*/hw_counters", &["*"]),
    ("*/ports/*/gids", &["*"]),
    ("*/ports/*/gid_attrs/*", &["*"]),
    ("*/ports/*/pkeys", &["*"]),
    ("*/sys/*", &[
        "vendor", "device", "class", "config", "vpd", "numa_node", "local_cpulist", "type",
        "current_link_speed", "current_link_width", "max_link_speed", "max_link_width",
    ]),
    ("*/sys/*/net/*", &[
        "address", "carrier", "dev_id", "dev_port", "flags", "ifindex", "iflink", "mode", "mtu", "operstate",
        "parent", "pkey", "speed", "rx_bytes", "tx_bytes", "carrier_down_count", "phys_port_name", "slaves", "uevent",
    ]),
    ("*/sys/module/*/parameters", &["*"]),
    ("*/sys/devices/system/cpu*", &[
        "online", "scaling_driver", "scaling_governor", "scaling_cur_freq", "cpuinfo_max_freq",
        "energy_performance_preference", "name", "latency", "disable", "pm_qos_resume_latency_us",
    ]),
    ("*/dmi/id", &["sys_vendor", "product_name"]),
    ("*/fs/lustre", &["version"]),
    ("*/lnet", &["nis", "peers", "routes", "stats"]),
    ("*/sys/module/*", &["refcnt", "version"]),
    ("*/scsi_host/*", &[
        "proc_name", "can_queue", "cmd_per_lun", "sg_tablesize", "cmd_sg_entries", "tl_retry_count", "local_ib_device",
        "local_ib_port", "id_ext", "ioc_guid", "service_id", "pkey", "orig_dgid", "ch_count", "allow_ext_sg",
    ]),
    ("*/srp_remote_ports/*", &["state", "fast_io_fail_tmo"]),
    ("*/iscsi_session/*", &["state", "targetname"]),
    ("*/iscsi_connection/*", &["address", "persistent_address"]),
    ("*/block/*/queue", &["scheduler", "rotational", "rq_affinity", "add_random", "max_sectors_kb", "max_hw_sectors_kb"]),
    ("*/block/*/dm", &["uuid"]),
    ("*/sys/*", &["iotmo_cnt"]),
    ("*/nvme*", &["transport", "address", "state", "cntrltype", "subsysnqn", "queue_count", "ana_state", "iopolicy"]),
    ("*/proc/fs/nfsd", &["portlist"]),
    ("*/var/lib/nfs", &["etab"]),
    ("*/proc/fs/beegfs/*", &["config", "meta_nodes", "storage_nodes"]),
    ("*/glusterd/vols/*", &["info"]),
    ("*/proc*", &["mounts"]),
    ("*/proc", &["cmdline", "cpuinfo", "interrupts", "meminfo", "uptime"]),
    ("*", &["os-release"]),
    ("*/proc/[0-9]*", &["cgroup", "cmdline", "comm", "limits", "status", "uid_map"]),
    ("*/proc/*net*", &["arp_cache", "igmp", "route", "tcp", "tcp6"]),
    ("*/proc/sys/kernel", &["hostname", "osrelease"]),
    ("*/proc/sys/kernel/random", &["boot_id"]),
    ("*/proc/sys/vm", &["zone_reclaim_mode"]),
    ("*/proc/sys/net/ipv4*", &[
        "arp_announce", "arp_filter", "arp_ignore", "rp_filter", "gc_thresh2", "gc_thresh3", "tcp_rmem", "tcp_wmem",
    ]),
    ("*/modprobe.d*", &["*"]),
    ("*/etc/modprobe", &["*"]),
    ("*/etc", &["fstab", "lnet.conf", "modprobe.conf", "sysctl.conf"]),
    ("*/etc/infiniband", &["openib.conf"]),
    ("*/etc/tuned*", &["active_profile", "tuned.conf"]),
    ("*/etc/sysconfig/network*", &["ifcfg-*"]),
    ("*/NetworkManager/system-connections", &["*"]),
    ("*/run/NetworkManager/devices", &["*"]),
    ("*/netplan", &["*.yaml"]),
    ("*/systemd/network*", &["*.network", "*.conf"]),
    ("*/var/mmfs/gen", &["mmfs.cfg", "mmfsNodeData", "mmsdrfs"]),
    ("*/etc*", &["opensm*.conf", "partitions*.conf", "qos-policy*.conf", "srp_daemon*.conf"]),
    ("*/etc/sysconfig", &["opensm"]),
    ("*/etc/default", &["opensm"]),
    ("*/cmd", &["*.txt"]),
    ("*", &["advisor-capture.json"]),
    ("*/samples/*", &["seconds"]),
    ("*/sos_commands/*", &[
        "dmesg", "ip_-o_addr", "ip_-d_address", "ip_-4_rule*", "lsinitrd", "lspci_-*vv", "uname_-a",
        "lnetctl_net_show_-v", "ibv_devinfo_-v", "gluster_volume_info", "ibv_devinfo", "ibstat", "ibstatus",
        "perfquery_-C_*", "ip_-s_-d_link", "udevadm_info_--export-db", "modinfo_ALL_MODULES", "ethtool_[!-]*",
    ]),
];

pub fn is_readable(path: &str) -> bool {
    let (folder, name) = (parent(path), file_name(path));
    FILES.iter().any(|(folders, names)| names.iter().any(|names| fnmatch(names, name)) && fnmatch(folders, folder))
}

/// Where Red Hat, Debian and SUSE keep a kernel's initramfs.
pub fn initramfs_images(release: &str) -> [String; 3] {
    [format!("/boot/initramfs-{release}.img"), format!("/boot/initrd.img-{release}"), format!("/boot/initrd-{release}")]
}

/// The limit on one file. /proc/interrupts of a large node has a few MiB.
pub(super) const MAX_BYTES: u64 = 32 << 20;

/// Reads the part of the file at `path` that checks use.
pub fn read_wanted(path: &str, file: impl Read) -> io::Result<Vec<u8>> {
    let wanted = match file_name(path) {
        // The kernel asks each CPU for its clock, and the first CPU tells us enough.
        "cpuinfo" => 8 << 10,
        // Some devices hang on reads of extended configuration space.
        "config" if path.contains("/sys/") => 256,
        _ => MAX_BYTES + 1,
    };
    let mut content = Vec::with_capacity(256);
    file.take(wanted).read_to_end(&mut content)?;
    if content.len() as u64 > MAX_BYTES {
        return Err(io::Error::other("larger than 32 MiB"));
    }
    Ok(content)
}

#[cfg(test)]
mod tests {
    use super::is_readable;

    #[test]
    fn secrets_beside_the_data_are_not_readable() {
        assert!(is_readable("/sys/class/infiniband/mlx5_0/ports/1/rate"));
        assert!(is_readable("/top/sys/devices/pci0000:00/0000:00:01.0/infiniband/mlx5_0/ports/1/rate"));
        for secret in [
            "/sys/class/iscsi_session/session1/password",
            "/sys/class/nvme/nvme0/dhchap_secret",
            "/etc/shadow",
            "/proc/1/environ",
        ] {
            assert!(!is_readable(secret), "{secret}");
        }
    }
}
