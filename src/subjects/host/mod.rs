//! The host around the cards: kernel, CPUs, memory and processes.

pub mod cpu;
pub mod inputs;
pub mod ofed;
pub mod process;
mod sysctl;

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;

use crate::fact::{Evidence, Fact};
use crate::reader::{Node, garbled};
use crate::source::Observation;
use crate::text::compare_versions;
use cpu::Idle;
use sysctl::Sysctl;

/// The node itself.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Host {
    /// Its host name.
    pub name: Fact<String>,
    /// The kernel's release. Compare it with `is older_than("5.14")`, and mind that vendors backport.
    pub kernel: Fact<String>,
    /// The machine's model, as its firmware names it.
    pub model: Fact<String>,
    /// It runs under a hypervisor.
    pub is_guest: Fact<bool>,
    /// How many CPUs it has.
    pub cpus: Fact<usize>,
    /// How many NUMA nodes it has.
    pub numa_nodes: Fact<usize>,
    /// tuned's active profiles and those that they include. The list can outlive the daemon.
    pub tuned_profiles: Fact<Vec<String>>,
    /// The kernel command line asks for strict IOMMU mode.
    pub wants_strict_iommu: Fact<bool>,
    /// NVIDIA OFED's start script is set up, which loads drivers by name in spite of a blacklist.
    pub has_openibd: Fact<bool>,
    pub idle: Idle,
    pub sysctl: Sysctl,
}

/// From /proc, or else the given word of `uname -a`.
fn from_uname(node: &Node, path: &str, word: usize) -> Fact<String> {
    let from_proc = node.required_line(path);
    if !from_proc.is_omitted() {
        return from_proc;
    }
    let uname = node.observe(&Observation::Uname);
    let found = uname
        .get()
        .filter(|uname| uname.text.starts_with("Linux "))
        .and_then(|uname| uname.text.split_whitespace().nth(word));
    found.map_or(from_proc, |found| Fact::known(found.to_owned()).citing([Evidence::new("uname", None, found)]))
}

pub fn kernel(node: &Node) -> Fact<String> {
    from_uname(node, "/proc/sys/kernel/osrelease", 2)
}

impl Host {
    pub fn collect(node: &Node) -> Self {
        Self {
            name: from_uname(node, "/proc/sys/kernel/hostname", 1),
            kernel: kernel(node),
            model: node.required_line("/sys/class/dmi/id/product_name"),
            is_guest: is_guest(node),
            cpus: node.names("/sys/devices/system/cpu").map(|names| {
                names
                    .iter()
                    .filter(|name| name.strip_prefix("cpu").is_some_and(|number| number.parse::<u32>().is_ok()))
                    .count()
                    .max(1)
            }),
            // A kernel without NUMA has no such folder.
            numa_nodes: node
                .names("/sys/devices/system/node")
                .map(|names| names.iter().filter(|name| name.starts_with("node")).count().max(1)),
            tuned_profiles: tuned_profiles(node),
            wants_strict_iommu: node
                .text_or_empty("/proc/cmdline")
                .map(|cmdline| cmdline.split_whitespace().any(asks_for_strict_iommu))
                .assume_if_absent(false),
            has_openibd: node.exists("/etc/infiniband/openib.conf").assume_if_absent(false),
            idle: Idle::read(node),
            sysctl: Sysctl::read(node),
        }
    }

    pub fn kernel_is_before(&self, version: &str) -> Fact<bool> {
        self.kernel.and_then(|release| match compare_versions(release, version) {
            Some(order) => Fact::known(order.is_lt()),
            None => Fact::undecided(format!("{release:?} is not a kernel version")),
        })
    }
}

/// Whether a word of the kernel's command line asks for strict mode.
fn asks_for_strict_iommu(word: &str) -> bool {
    match word.split_once('=') {
        Some(("iommu.strict", value)) => {
            value.starts_with(['1', 'y', 'Y', 't', 'T']) || value.eq_ignore_ascii_case("on")
        }
        Some(("amd_iommu", options)) => options.contains("fullflush"),
        Some(("intel_iommu", options)) => options.contains("strict"),
        _ => false,
    }
}

fn is_guest(node: &Node) -> Fact<bool> {
    const HYPERVISORS: [&str; 9] = [
        "QEMU",
        "KVM",
        "VMware",
        "Xen",
        "Virtual Machine",
        "VirtualBox",
        "OpenStack",
        "Amazon EC2",
        "Google Compute Engine",
    ];
    let cpuinfo = node.required_text("/proc/cpuinfo");
    if let Some(flags) = cpuinfo.get().and_then(|text| text.lines().find(|line| line.starts_with("flags"))) {
        return Fact::known(flags.split_whitespace().any(|flag| flag == "hypervisor"));
    }
    // Only x86 has that flag.
    let names_hypervisor = |file: &str| {
        node.required_line(&format!("/sys/class/dmi/id/{file}"))
            .map(|text| HYPERVISORS.iter().any(|name| text.contains(name)))
    };
    // Amazon's firmware gives its name on bare metal too, as on a `c7g.metal`.
    let is_metal = node.required_line("/sys/class/dmi/id/product_name").map(|model| model.contains(".metal"));
    let by_firmware = names_hypervisor("sys_vendor")
        .or(names_hypervisor("product_name"))
        .and(!is_metal.assume_if_absent(false).uncited());
    match cpuinfo.get() {
        Some(text) if text.starts_with("processor") => by_firmware.assume_if_absent(false),
        _ if cpuinfo.is_omitted() || by_firmware.holds(true) => by_firmware,
        _ => cpuinfo.and_then(|text| garbled("/proc/cpuinfo", text)),
    }
}

fn tuned_profiles(node: &Node) -> Fact<Vec<String>> {
    let names_in = |text: &str| -> Vec<String> {
        text.split([' ', ',', '\n', '\r'])
            .filter(|name| !name.is_empty() && !name.contains(['/', '.']))
            .map(str::to_owned)
            .collect()
    };
    node.text_or_empty("/etc/tuned/active_profile").and_then(|active| {
        let mut profiles = names_in(active);
        let mut seen: HashSet<String> = profiles.iter().cloned().collect();
        let mut next = 0;
        while let Some(profile) = profiles.get(next).cloned() {
            for folder in ["/etc/tuned", "/etc/tuned/profiles"] {
                let conf =
                    node.text_or_empty(&format!("{folder}/{profile}/tuned.conf")).assume_if_absent(String::new());
                let Some(conf) = conf.get() else { return conf.map(|_| Vec::new()) };
                let includes =
                    conf.lines().filter_map(|line| line.split_once('=')).filter(|(key, _)| key.trim() == "include");
                profiles
                    .extend(includes.flat_map(|(_, names)| names_in(names)).filter(|name| seen.insert(name.clone())));
            }
            next += 1;
        }
        Fact::known(profiles)
    })
}
