//! What a rule reads beyond the facts: a file under /sys, a sysctl, a module or the kernel log.

use crate::engine::{Read, Rule, sysctl};

/// The files that these rules add to the inputs of a check.
pub fn files(rules: &[Rule]) -> Vec<String> {
    let mut files = Vec::new();
    for read in rules.iter().flat_map(|rule| rule.reads.values()) {
        match read {
            Read::File(path) => files.push(path.clone()),
            Read::Sysctl(key) => files.push(sysctl::file(key)),
            Read::Module(_) => files.extend(["/proc/modules", "/lib/modules/*/modules.builtin"].map(String::from)),
            Read::Log(_) => {}
        }
    }
    files
}

/// The regular expressions that these rules look for in the kernel log.
pub fn log_patterns(rules: &[Rule]) -> Vec<String> {
    let reads = rules.iter().flat_map(|rule| rule.reads.values());
    reads.filter(|read| matches!(read, Read::Log(_))).map(|read| read.written().to_owned()).collect()
}
