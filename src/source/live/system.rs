//! The node's memory, CPU model and distribution, as `key: value` lines. What is not known gets no line.

use sysinfo::{Cpu, CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

pub fn describe() -> String {
    // Listing the CPUs gives their model. Their clocks would take a read for each CPU.
    let memory = MemoryRefreshKind::nothing().with_ram();
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_memory(memory).with_cpu(CpuRefreshKind::nothing()));

    let mut lines = String::new();
    // sysinfo gives zero or an empty string for what it could not read.
    if system.total_memory() > 0 {
        lines += &format!("memory_kib: {}\n", system.total_memory() / 1024);
    }
    if let Some(model) = system.cpus().first().map(Cpu::brand).filter(|model| !model.is_empty()) {
        lines += &format!("cpu_model: {model}\n");
    }
    if let Some(name) = System::name() {
        let version = System::os_version().unwrap_or_default();
        // os-release may use single quotes, which sysinfo leaves in.
        lines += &format!("distribution: {} {}\n", name.trim_matches('\''), version.trim_matches('\''));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::describe;

    #[test]
    fn memory_is_the_kernels_total_in_kib() {
        let meminfo = std::fs::read_to_string("/proc/meminfo").unwrap();
        let total = crate::text::word_after(&meminfo, "MemTotal:").unwrap();
        assert!(describe().starts_with(&format!("memory_kib: {total}\n")));
    }
}
