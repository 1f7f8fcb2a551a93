//! The files under /sys and /proc/sys that no rule may read. What a rule reads ends up in reports and captures.

use crate::text::{file_name, fnmatch};

const SECRET: &str = "it can hold a secret";
const ADDRESSES: &str = "it shows where the kernel lies in memory";
const ACTS: &str = "reading it can change something, or block";
const HARDWARE: &str = "reading it goes to a device's memory or firmware, and can hang the device";

/// Patterns of paths, in which `*` also stands for slashes. Each holds for all that is below it as well.
#[rustfmt::skip]
const PATHS: &[(&str, &[&str])] = &[
    (SECRET, &[
        // iBFT and iscsi_boot with their CHAP secrets; ACPI, EFI, DMI and device tree tables; QEMU's fw_cfg.
        "/sys/firmware",
        // LSM policies, measurement logs and the secrets of confidential guests.
        "/sys/kernel/security",
        "/sys/kernel/boot_params",
        // Kernel logs and memory from earlier crashes.
        "/sys/fs/pstore", "/sys/*/devcoredump/*",
        "/sys/fs/bpf",
        // The target's CHAP accounts, in auth/ and discovery_auth/.
        "/sys/kernel/config/*auth",
        // Ceph's map options, with `secret=`.
        "/sys/*/rbd/*config_info",
        // BIOS passwords, and keys that s390 makes when they are read.
        "/sys/*/firmware-attributes/*/authentication", "/sys/*/misc/pkey",
        // An encrypted volume's identifier, which a capture must not keep.
        "/sys/*/dm/uuid",
    ]),
    (ADDRESSES, &["/sys/module/*/sections", "/sys/kernel/notes", "/sys/kernel/vmcoreinfo", "/sys/*/crash_notes"]),
    (ACTS, &[
        // Pipes that block and consume events, and whatever drivers put into debugfs.
        "/sys/kernel/debug", "/sys/kernel/tracing",
        // It makes a new device.
        "/sys/*/hot_add",
        // These wait: for wake-up events to end, and for Xen's store.
        "/sys/power/wakeup_count", "/sys/hypervisor/uuid", "/sys/*/xen/*/uuid",
        "/sys/kernel/mm/page_idle",
        // The error is cleared when it is read.
        "/sys/*/occ-hwmon*/ffdc",
        // It interrupts every CPU to fold its counters.
        "/proc/sys/vm/stat_refresh",
        // Looking into it mounts it, which loads a module.
        "/proc/sys/fs/binfmt_misc",
    ]),
];

/// In configfs any subsystem may hold keys or act on a read, so only those that are known are allowed.
const CONFIGFS: &str = "/sys/kernel/config/";
const ALLOWED_IN_CONFIGFS: [&str; 3] = ["nvmet", "rdma_cm", "target"];

/// Patterns of the names of PCI's windows, of memories on devices, and of the dumps and mailboxes of SCSI adapters.
#[rustfmt::skip]
const HARDWARE_FILES: [&str; 20] = [
    "config", "resource", "resource[0-9]", "resource[0-9]_wc", "rom", "vpd", "legacy_io", "legacy_mem", "allocate",
    "eeprom", "nvmem", "nvram", "optrom", "sfp", "*_dump", "dump", "ctlreg", "mbox", "mu_read", "w1_slave",
];

/// Parts of names such as iSCSI's `password_in` and `username`, NVMe's `dhchap_secret`, and IPv6's `stable_secret`.
const SECRET_PARTS: [&str; 7] = ["passw", "passphrase", "secret", "username", "userid", "chap", "credential"];
/// Whole words in names such as `tls_key`, `tcp_fastopen_key` and `fib_multipath_hash_seed`. A P_Key is no secret.
const SECRET_WORDS: [&str; 6] = ["key", "keys", "psk", "seed", "token", "tokens"];
/// LACP's keys are sent in every frame.
const PUBLIC_NAMES: [&str; 3] = ["ad_actor_key", "ad_partner_key", "ad_user_port_key"];

/// Why a rule may not read the file at `path`, which has no `.`, `..` or `//`.
pub fn reason(path: &str) -> Option<&'static str> {
    let is_at_or_below = |pattern: &&str| fnmatch(pattern, path) || fnmatch(&format!("{pattern}/*"), path);
    let name = file_name(path).to_ascii_lowercase();
    let subsystem = path.strip_prefix(CONFIGFS).and_then(|rest| rest.split('/').next());
    if let Some((reason, _)) = PATHS.iter().find(|(_, patterns)| patterns.iter().any(is_at_or_below)) {
        Some(reason)
    } else if is_name_of_secret(&name) || subsystem.is_some_and(|name| !ALLOWED_IN_CONFIGFS.contains(&name)) {
        Some(SECRET)
    } else {
        (is_of_device(path) && HARDWARE_FILES.iter().any(|pattern| fnmatch(pattern, &name))).then_some(HARDWARE)
    }
}

fn is_name_of_secret(name: &str) -> bool {
    let has_word = name.split(|c: char| !c.is_ascii_alphabetic()).any(|word| SECRET_WORDS.contains(&word));
    (has_word || SECRET_PARTS.iter().any(|part| name.contains(part))) && !PUBLIC_NAMES.contains(&name)
}

/// A sysctl or a module's parameter may have any name without being a window to a device.
fn is_of_device(path: &str) -> bool {
    path.starts_with("/sys/") && !fnmatch("/sys/module/*/parameters/*", path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_and_files_that_act_are_refused() {
        for (path, expected) in [
            ("/sys/class/iscsi_session/session1/password", SECRET),
            ("/sys/devices/platform/host3/session1/iscsi_session/session1/username_in", SECRET),
            ("/sys/bus/iscsi_flashnode/devices/flashnode_sess-3:0/password_in", SECRET),
            ("/sys/kernel/config/target/iscsi/iqn.2003-01.org/tpgt_1/acls/iqn.a/auth/userid_mutual", SECRET),
            ("/sys/kernel/config/target/iscsi/discovery_auth/authenticate_target", SECRET),
            ("/sys/kernel/config/nvmet/hosts/nqn.a/dhchap_ctrl_key", SECRET),
            ("/sys/kernel/config/tsm/report/a/outblob", SECRET),
            ("/sys/class/nvme/nvme0/dhchap_ctrl_secret", SECRET),
            ("/sys/class/nvme/nvme0/tls_configured_key", SECRET),
            ("/sys/firmware/ibft/target0/chap-secret", SECRET),
            ("/sys/firmware/acpi/tables/iBFT", SECRET),
            ("/sys/firmware/efi/efivars/Boot0000-8be4df61", SECRET),
            ("/sys/bus/rbd/devices/0/config_info", SECRET),
            ("/sys/devices/rbd/0/config_info", SECRET),
            ("/sys/bus/thunderbolt/devices/0-1/key", SECRET),
            ("/proc/sys/net/ipv4/tcp_fastopen_key", SECRET),
            ("/proc/sys/net/ipv6/conf/ib0/stable_secret", SECRET),
            ("/proc/sys/net/core/netdev_rss_key", SECRET),
            ("/sys/module/ib_core/sections/.text", ADDRESSES),
            ("/sys/kernel/tracing/trace_pipe", ACTS),
            ("/sys/kernel/debug/mlx5/0000:04:00.0/commands/QUERY_HCA_CAP/n", ACTS),
            ("/sys/class/zram-control/hot_add", ACTS),
            ("/sys/power/wakeup_count", ACTS),
            ("/proc/sys/vm/stat_refresh", ACTS),
            ("/sys/class/infiniband/mlx5_0/device/config", HARDWARE),
            ("/sys/bus/pci/devices/0000:04:00.0/resource0_wc", HARDWARE),
            ("/sys/bus/pci/devices/0000:04:00.0/rom", HARDWARE),
            ("/sys/bus/pci/devices/0000:04:00.0/vpd", HARDWARE),
        ] {
            assert_eq!(reason(path), Some(expected), "{path}");
        }
    }

    #[test]
    fn settings_beside_them_are_allowed() {
        for path in [
            "/sys/class/net/ib0/pkey",
            "/sys/class/infiniband/mlx5_0/ports/1/pkeys/0",
            "/sys/class/net/bond0/bonding/ad_actor_key",
            "/sys/class/iscsi_session/session1/recovery_tmo",
            "/sys/kernel/config/rdma_cm/mlx5_0/ports/1/default_roce_tos",
            "/sys/kernel/config/nvmet/ports/1/param_inline_data_size",
            "/sys/kernel/mm/transparent_hugepage/enabled",
            "/sys/module/mlx5_core/parameters/prof_sel",
            "/sys/module/qla2xxx/parameters/ql2xallocfw_dump",
            "/proc/sys/kernel/keys/maxbytes",
            "/proc/sys/net/core/somaxconn",
        ] {
            assert_eq!(reason(path), None, "{path}");
        }
    }
}
