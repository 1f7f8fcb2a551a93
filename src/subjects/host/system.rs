//! The node's memory, CPU model and distribution, and whether it is a guest.

use procfs::{CpuInfo, FromBufRead, Meminfo};

use super::inputs;
use crate::fact::{Evidence, Fact};
use crate::reader::{Node, garbled};
use crate::source::Observed;

const CPUINFO: &str = "/proc/cpuinfo";
const MEMINFO: &str = "/proc/meminfo";
const OS_RELEASE: &str = "/etc/os-release";
/// Names that hypervisors give as the firmware's vendor or product.
#[rustfmt::skip]
const HYPERVISORS: [&str; 9] = [
    "QEMU", "KVM", "VMware", "Xen", "Virtual Machine", "VirtualBox", "OpenStack", "Amazon EC2", "Google Compute Engine",
];

pub struct System {
    pub memory_kib: Fact<u64>,
    pub cpu_model: Fact<String>,
    pub distribution: Fact<String>,
    pub is_guest: Fact<bool>,
}

impl System {
    pub fn read(node: &Node) -> Self {
        let cpuinfo = node.required_text(CPUINFO);
        let is_guest = is_guest(node, &cpuinfo);
        // Live nodes and captures have this summary. In a container it is hidden, not omitted, so no file is read instead.
        let summary = node.output(&inputs::SYSTEM);
        if summary.is_omitted() {
            let cpu_model = cpuinfo.and_then(|text| cpu_model_in(text));
            return Self { memory_kib: memory_kib(node), cpu_model, distribution: distribution(node), is_guest };
        }
        Self {
            memory_kib: summary.and_then(|summary| summary_value(summary, "memory_kib", MEMINFO)),
            cpu_model: summary.and_then(|summary| summary_value(summary, "cpu_model", CPUINFO)),
            distribution: summary.and_then(|summary| summary_value(summary, "distribution", OS_RELEASE)),
            is_guest,
        }
    }
}

/// One value of the live reader's summary. `file` is where an administrator can see the same.
fn summary_value<T: std::str::FromStr>(summary: &Observed, key: &str, file: &str) -> Fact<T> {
    let mut pairs = summary.text.lines().filter_map(|line| line.split_once(": "));
    let Some(value) = pairs.find(|(name, _)| *name == key).map(|(_, value)| value.trim()) else {
        return Fact::undecided(format!("{file} could not be read, or does not say"));
    };
    match value.parse() {
        Ok(parsed) => Fact::known(parsed).citing([Evidence::new(file, None, value)]),
        Err(_) => garbled(&summary.origin, value),
    }
}

fn memory_kib(node: &Node) -> Fact<u64> {
    node.required_text(MEMINFO).and_then(|text| match parse_meminfo(text).map(|meminfo| meminfo.mem_total / 1024) {
        Some(kib) => Fact::known(kib).citing([Evidence::new(MEMINFO, None, format!("MemTotal: {kib} kB"))]),
        None => garbled(MEMINFO, text),
    })
}

fn parse_meminfo(text: &str) -> Option<Meminfo> {
    // procfs panics on a name that ends in a non-ASCII character, and on a size that overflows in bytes.
    let is_safe = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [_, size, unit, ..] => unit == "kB" && size.len() <= 16,
        _ => true,
    };
    (text.is_ascii() && text.lines().all(is_safe)).then(|| Meminfo::from_buf_read(text.as_bytes()).ok())?
}

/// A field of the first CPU in the text of /proc/cpuinfo.
fn first_cpu_field(cpuinfo: &str, name: &str) -> Option<String> {
    // procfs skips everything before a `processor` line, which an excerpt may lack.
    let cpus = CpuInfo::from_buf_read(format!("processor: 0\n{cpuinfo}").as_bytes()).ok()?;
    cpus.get_field(0, name).map(str::to_owned)
}

fn cpu_model_in(cpuinfo: &str) -> Fact<String> {
    match first_cpu_field(cpuinfo, "model name").filter(|model| !model.is_empty()) {
        Some(model) => Fact::known(model.clone()).citing([Evidence::new(CPUINFO, None, model)]),
        None => Fact::undecided(format!("{CPUINFO} names no model")),
    }
}

fn distribution(node: &Node) -> Fact<String> {
    // The first is usually a link to the second, and a copy may have only one of them.
    distribution_in(node, OS_RELEASE).or_else(|| distribution_in(node, "/usr/lib/os-release"))
}

fn distribution_in(node: &Node, path: &str) -> Fact<String> {
    node.required_text(path).and_then(|text| {
        let value =
            |key: &str| Some(text.lines().find_map(|line| line.strip_prefix(key))?.trim().trim_matches(['"', '\'']));
        let Some(name) = value("NAME=") else { return garbled(path, text) };
        let distribution = value("VERSION_ID=").map_or_else(|| name.to_owned(), |version| format!("{name} {version}"));
        Fact::known(distribution.clone()).citing([Evidence::new(path, None, distribution)])
    })
}

fn is_guest(node: &Node, cpuinfo: &Fact<String>) -> Fact<bool> {
    if let Some(flags) = cpuinfo.get().and_then(|text| first_cpu_field(text, "flags")) {
        return Fact::known(flags.split_whitespace().any(|flag| flag == "hypervisor"));
    }
    // Only x86 has CPU flags, so elsewhere the firmware's names decide.
    let firmware = |file: &str| node.required_line(&format!("/sys/class/dmi/id/{file}"));
    let names_hypervisor = |name: &String| HYPERVISORS.iter().any(|hypervisor| name.contains(hypervisor));
    let product = firmware("product_name");
    // Amazon's firmware gives its name on bare metal too, as on a `c7g.metal`.
    let is_metal = product.map(|model| model.contains(".metal")).assume_if_absent(false).uncited();
    let by_firmware = firmware("sys_vendor").map(names_hypervisor).or(product.map(names_hypervisor)).and(!is_metal);
    match cpuinfo.get() {
        Some(text) if text.starts_with("processor") => by_firmware.assume_if_absent(false),
        _ if cpuinfo.is_omitted() || by_firmware.holds(true) => by_firmware,
        _ => cpuinfo.and_then(|text| garbled(CPUINFO, text)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn meminfo_that_would_make_procfs_panic_is_refused() {
        let real = std::fs::read_to_string(MEMINFO).unwrap();
        assert!(parse_meminfo(&real).unwrap().mem_total > 0);
        for line in ["Slabé 1 kB", "Slab: 18446744073709551615 kB", "Slab: 99999999999999 GB"] {
            assert!(parse_meminfo(&format!("{real}{line}")).is_none(), "{line}");
        }
    }

    #[test]
    fn the_first_cpu_is_read_from_a_file_that_was_cut_at_either_end() {
        let cut_in_the_second_cpu = "processor\t: 0\nflags\t: fpu hypervisor\n\nprocessor\t: 1\nflags\t: fp";
        for text in [cut_in_the_second_cpu, "flags : fpu hypervisor"] {
            assert_eq!(first_cpu_field(text, "flags").as_deref(), Some("fpu hypervisor"));
        }
        assert_eq!(first_cpu_field("\n\n:", "flags"), None);
    }
}
