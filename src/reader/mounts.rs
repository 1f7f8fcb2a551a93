//! The node's mounts. Nothing here touches a mounted file system, which could hang.

use super::{Node, garbled};
use crate::fact::{Cause, Evidence, Fact, Gap};
use crate::source::scope::{MOUNT_KINDS, mount_options};

/// A sandboxed service has mounts of its own, so those of PID 1 come first.
const PATHS: [&str; 3] = ["/proc/1/mounts", "/proc/mounts", "/proc/self/mounts"];
const MAX_MOUNTS: usize = 16_384;
/// Only a few kinds are kept, so more are repeats.
const MAX_OPTIONS: usize = 32;

pub struct Mount {
    pub source: String,
    pub target: String,
    pub kind: String,
    options: Vec<String>,
    pub evidence: Evidence,
}

impl Mount {
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().find_map(|option| option.strip_prefix(name)?.strip_prefix('='))
    }
}

/// Those of the storage stacks that we know.
pub fn read(node: &Node) -> Fact<Vec<Mount>> {
    let table = |path: &str| {
        node.required_bytes(path).and_then(|bytes| {
            let text = String::from_utf8_lossy(bytes);
            let is_table = !text.is_empty() && text.lines().all(|line| line.split(' ').count() >= 4);
            if is_table { parse(path, &text) } else { garbled(path, "no table of mounts") }
        })
    };
    table(PATHS[0]).or_on_any_gap(|| table(PATHS[1])).or_else(|| table(PATHS[2]))
}

/// Reads fstab too.
pub fn parse(path: &str, text: &str) -> Fact<Vec<Mount>> {
    let mount = |(number, line): (usize, &str)| match line.split_whitespace().take(4).collect::<Vec<_>>()[..] {
        [source, target, kind, options] if MOUNT_KINDS.contains(&kind) && !source.starts_with('#') => {
            // Other options may hold secrets.
            let options: Vec<String> = mount_options(options).take(MAX_OPTIONS).map(str::to_owned).collect();
            Some(Mount {
                evidence: Evidence::new(path, Some(number), format!("{source} {target} {kind} {}", options.join(","))),
                source: source.to_owned(),
                target: target.replace("\\040", " "),
                kind: kind.to_owned(),
                options,
            })
        }
        _ => None,
    };
    let mounts: Vec<Mount> = (1..).zip(text.lines()).filter_map(mount).take(MAX_MOUNTS + 1).collect();
    if mounts.len() > MAX_MOUNTS {
        return Fact::unknown(Gap::new(
            Cause::Garbled,
            format!("{path} has more than 16,384 mounts of network storage"),
        ));
    }
    Fact::known(mounts)
}
