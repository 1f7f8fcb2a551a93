//! Entry points to every parser, each with seeds and the properties that must hold for any input.
//! The targets in fuzz/ and the seeded property tests both run them (docs/limits.md).

#![allow(clippy::panic, clippy::unwrap_used, reason = "a panic is how a target reports")]

pub mod kernel;
mod node;
mod reports;
mod results;
mod roots;
mod rules;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::check::{Exit, load_rules};
use crate::engine::Rules;
use crate::fix;
use crate::report::{Layout, Report, html, line, nagios, prometheus, text};
use crate::source::Source;
use crate::source::constructed::Constructed;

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

static RULES: LazyLock<Rules> = LazyLock::new(|| load_rules(&[]).unwrap());

#[cfg(feature = "fuzzing")]
impl Target {
    /// Into the folder that `SEED_FOLDER` names, before libFuzzer reads it.
    pub fn write_seeds(&self) {
        let Some(folder) = std::env::var_os("SEED_FOLDER") else { return };
        for (number, seed) in (self.seeds)().iter().enumerate() {
            write(Path::new(&folder), &format!("seed-{number}"), seed);
        }
    }
}

fn write(folder: &Path, name: &str, content: &[u8]) -> PathBuf {
    let file = folder.join(name);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, content).unwrap();
    file
}

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The content of a file of the repository, or of each file below a folder, in order of name.
fn stored(path: impl AsRef<Path>) -> Vec<Vec<u8>> {
    let path = repository("").join(path);
    let Ok(entries) = fs::read_dir(&path) else { return vec![fs::read(path).unwrap()] };
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.sort();
    paths.into_iter().flat_map(stored).collect()
}

fn built_in(name: &str) -> impl Source + use<> {
    Constructed::from_text(&format!("use {name}")).into_source()
}

/// No input may drive the terminal, forge a line, or break a format.
fn check_renderings(report: &Report) {
    check_printable(&text::render(report, Layout::new(Some(100))));
    for one_line in [line::render(report), report.json()] {
        assert_eq!(one_line.matches('\n').count(), 1, "{one_line}");
    }
    check_printable(&nagios::render(report, Exit::Ok));
    assert!(prometheus::render(report).lines().all(|line| line.starts_with(['#', 'a']) || line.starts_with("rdma_")));
    assert!(html::render(report).trim_end().ends_with("</html>"));
    assert!(fix::render(report, &[], None).is_none_or(|script| script.starts_with("#!")));
}

fn check_printable(styled: &str) {
    // Our own styles are the only escape sequences.
    let is_style = |rest: &str| {
        rest.strip_prefix('[')
            .is_some_and(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').starts_with('m'))
    };
    assert!(styled.split('\x1b').skip(1).all(is_style), "{styled:?}");
    assert!(!styled.contains(|c: char| c.is_control() && !"\n\x1b".contains(c)), "{styled:?}");
}
