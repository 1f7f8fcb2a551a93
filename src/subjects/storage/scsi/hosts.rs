//! The SCSI hosts of the iSER, SRP and iSCSI drivers.

use crate::fact::List;
use crate::reader::Node;
use crate::subjects::modprobe::Modules;

pub const FOLDER: &str = "/sys/class/scsi_host";

/// Names, as in `host3`.
pub struct Hosts {
    pub iser: List<String>,
    pub srp: List<String>,
    /// iSCSI over TCP.
    pub tcp: List<String>,
}

impl Hosts {
    pub fn read(node: &Node, modules: &Modules) -> Self {
        let mut all = List::default();
        for host in all.needs(&node.names(FOLDER)).into_iter().flatten() {
            let driver = all.needs(&node.required_line(&format!("{FOLDER}/{host}/proc_name"))).cloned();
            all.items.extend(driver.map(|driver| (host.clone(), driver)));
        }
        let of = |wanted: &str, module: &str| {
            let hosts = all.items.iter().filter(|(_, driver)| driver == wanted).map(|(host, _)| host.clone());
            List { items: hosts.collect(), gap: all.gap.clone() }.without_gap_if_absent(&modules.is_loaded(module))
        };
        Self { iser: of("iscsi_iser", "ib_iser"), srp: of("ib_srp", "ib_srp"), tcp: of("iscsi_tcp", "iscsi_tcp") }
    }
}

/// The part of a path in /sys/devices that is `prefix` and a number, as in `host3`.
pub fn numbered_part<'a>(path: &'a str, prefix: &str) -> Option<&'a str> {
    path.rsplit('/').find(|part| part.strip_prefix(prefix).is_some_and(|number| number.parse::<u32>().is_ok()))
}
