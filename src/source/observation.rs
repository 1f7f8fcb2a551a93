//! What a check learns that is not a file. A capture keeps each as text under `cmd/`.

use serde::{Deserialize, Serialize};

use super::Program;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Observation {
    /// In the format of `ip address`.
    Addresses,
    /// In the format of `ip rule`.
    RouteRules,
    /// In the format of `rdma resource show cm_id`.
    Connections,
    /// In the format of `dmesg`.
    KernelLog,
    /// In the format of `modinfo`.
    ModuleInfo(String),
    /// The paths in the running kernel's initramfs, each at the end of a line.
    InitramfsFiles,
    /// The wake-up latency that some process has asked for, in microseconds.
    CpuLatencyRequest,
    /// `lspci -nnvv`. Only captures have it; a live node has the PCI tree.
    Lspci,
    /// `uname -a`. Only captures have it.
    Uname,
    /// `mmlsconfig`, with or without `-Y`. Only captures have it, since the command asks other nodes.
    ScaleConfig,
    /// `gluster volume info`, as text or XML. Only captures have it; a live server has the volumes' files.
    GlusterVolumes,
    System,
    Output(Program),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observed {
    /// What evidence names in place of a path.
    pub origin: String,
    pub text: String,
}

impl Observation {
    /// Where a capture or a sosreport keeps it, best first.
    pub(super) fn captured_at(&self) -> Vec<String> {
        let paths: &[&str] = match self {
            Self::Addresses => &[
                "/cmd/ip-address.txt",
                "/sos_commands/networking/ip_-o_addr",
                "/sos_commands/networking/ip_-d_address",
            ],
            Self::RouteRules => {
                &["/cmd/ip-rule.txt", "/sos_commands/networking/ip_-4_rule", "/sos_commands/networking/ip_-4_rule_list"]
            }
            Self::Connections => &["/cmd/rdma-resource-cm_id.txt"],
            Self::KernelLog => &["/cmd/dmesg.txt", "/sos_commands/kernel/dmesg"],
            Self::ModuleInfo(module) => return vec![format!("/cmd/modinfo-{module}.txt")],
            Self::InitramfsFiles => &["/cmd/lsinitrd.txt", "/sos_commands/boot/lsinitrd"],
            Self::CpuLatencyRequest => &["/cmd/cpu-dma-latency.txt"],
            Self::System => &["/cmd/system.txt"],
            Self::Lspci => &["/cmd/lspci.txt", "/sos_commands/pci/lspci_-nnvv", "/sos_commands/pci/lspci_-nvv"],
            Self::Uname => &["/cmd/uname.txt", "/sos_commands/kernel/uname_-a"],
            Self::ScaleConfig => &["/cmd/mmlsconfig.txt"],
            Self::GlusterVolumes => &["/cmd/gluster-volume-info.txt", "/sos_commands/gluster/gluster_volume_info"],
            Self::Output(program) => program.invocation().captured_at,
        };
        paths.iter().map(|&path| path.to_owned()).collect()
    }

    /// Where one of our own captures keeps it.
    pub(super) fn captured_as(&self) -> String {
        self.captured_at().into_iter().next().unwrap_or_default()
    }

    /// The command or file by which an administrator sees the same.
    pub(super) fn origin(&self) -> String {
        match self {
            Self::Addresses => "ip address".into(),
            Self::RouteRules => "ip rule".into(),
            Self::Connections => "rdma resource show cm_id".into(),
            Self::KernelLog => "dmesg".into(),
            Self::ModuleInfo(module) => format!("modinfo {module}"),
            Self::InitramfsFiles => "lsinitrd".into(),
            Self::CpuLatencyRequest => "/dev/cpu_dma_latency".into(),
            Self::System => "sysinfo".into(),
            Self::Lspci => "lspci".into(),
            Self::Uname => "uname".into(),
            Self::ScaleConfig => "mmlsconfig".into(),
            Self::GlusterVolumes => "gluster volume info".into(),
            Self::Output(program) => {
                format!("{} {}", program.invocation().name, program.invocation().arguments.join(" "))
            }
        }
    }
}
