//! What is read of NVMe over Fabrics, and what a capture keeps of it. A controller's secrets lie beside these files.

use crate::source::Inputs;
use crate::source::declared::{Files, Folders, Keep, Names, Watched};

const FOLDERS: &[&str] = &["/sys/*/nvme*"];

pub const INPUTS: Inputs = Inputs {
    subject: "NVMe",
    files: &[
        Files {
            folders: FOLDERS,
            names: &["transport", "state", "cntrltype", "queue_count", "ana_state", "iopolicy", "numa_node"],
            keep: Keep::KERNEL_VALUE,
        },
        Files { folders: FOLDERS, names: &["address", "subsysnqn"], keep: Keep::WHOLE.with_host_fields(target) },
    ],
    folders: &[Folders { paths: &["/sys/class/nvme*"], keep: Names::All }],
    watched: Watched {
        modules: &["nvme_rdma", "nvmet_rdma"],
        tcp_ports: &[4420],
        services: &["nvm"],
        protected_words: &["nvme", "nvme0"],
        ..Watched::NOTHING
    },
    not_in_sosreports: &["/sys/class/nvme"],
    ..Inputs::NONE
};

/// As in `traddr=target01,trsvcid=4420`.
fn target(line: &str) -> Vec<&str> {
    line.split_once("traddr=").and_then(|(_, rest)| rest.split(',').next()).into_iter().collect()
}
