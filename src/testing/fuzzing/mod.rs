//! Entry points to every parser, each with seeds and the properties that must hold for any input.
//! The targets in fuzz/ and the seeded property tests both run them (docs/limits.md).

#![allow(clippy::panic, clippy::unwrap_used, reason = "a panic is how a target reports")]

#[cfg(test)]
mod cut_fabric_tests;
mod fabric;
mod fixtures;
pub mod kernel;
mod node;
mod renderings;
mod reports;
mod results;
mod roots;
mod rules;
#[cfg(test)]
mod tests;

pub struct Target {
    /// Panics if a property does not hold.
    pub check: fn(&[u8]),
    seeds: fn() -> Vec<Vec<u8>>,
}

pub const NODE: Target = Target { check: node::check, seeds: || node::seeds(&["/"]) };
pub const MODPROBE: Target =
    Target { check: node::check, seeds: || node::seeds(&["modprobe", "modinfo", "/proc/cmdline"]) };
pub const LNET: Target = Target { check: node::check, seeds: || node::seeds(&["lnet", "ko2iblnd"]) };
pub const OPENSM: Target = Target { check: node::check, seeds: || node::seeds(&["opensm", "/proc/700/cmdline"]) };
pub const RESULTS: Target = Target { check: results::check, seeds: results::seeds };
pub const CONDITIONS: Target = Target { check: rules::check_expression, seeds: rules::expression_seeds };
pub const SITE: Target = Target { check: rules::check_site_file, seeds: rules::site_file_seeds };
pub const ARCHIVE: Target = Target { check: roots::check_archive, seeds: roots::archive_seeds };
pub const TREE: Target = Target { check: roots::check_manifest, seeds: roots::manifest_seeds };
pub const REPORTS: Target = Target { check: reports::check, seeds: reports::seeds };
pub const KERNEL: Target = Target { check: kernel::check, seeds: kernel::seeds };
pub const FABRIC: Target = Target { check: fabric::check, seeds: fabric::seeds };

#[cfg(fuzzing)]
impl Target {
    /// Into the folder that `SEED_FOLDER` names, before libFuzzer reads it.
    pub fn write_seeds(&self) {
        let Some(folder) = std::env::var_os("SEED_FOLDER") else { return };
        for (number, seed) in (self.seeds)().iter().enumerate() {
            fixtures::write(folder.as_ref(), &format!("seed-{number}"), seed);
        }
    }
}
