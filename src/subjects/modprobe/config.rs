//! Finds modprobe's configuration files, masks and orders them, and keeps those that it ignores.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::cmdline;
use super::limits::{self, ConfigSize};
use super::syntax::{Directive, Handling, Line};
use crate::fact::{Cause, Fact, Gap, List};
use crate::reader::Node;
use crate::source::declared::Watchlist;
use crate::text::{compare_versions, file_name, utf16};

/// Part of the name of each file that a script from `advisor fix` writes.
pub const DROP_IN_NAME: &str = "advisor";
/// Highest priority first.
const FOLDERS: [&str; 5] =
    ["/etc/modprobe.d", "/run/modprobe.d", LOCAL_FOLDER, "/usr/lib/modprobe.d", "/lib/modprobe.d"];
const LOCAL_FOLDER: &str = "/usr/local/lib/modprobe.d";
const MAX_CMDLINE_BYTES: usize = 32 << 10;
const LEGACY_FILE: &str = "/etc/modprobe.conf";

#[derive(Clone, Debug, Default)]
pub struct Config {
    /// The lines of all files. Those that modprobe reads are in its order. The gap says why some may be missing.
    pub lines: List<Line>,
    /// Files that mask another and are empty or /dev/null, so that masking is their purpose.
    pub deliberate_masks: HashSet<Arc<str>>,
    /// Names a file that modprobe takes nothing from and that we cannot read either, so that its purpose is unknown.
    pub garbled: Option<Gap>,
    /// The modules that the kernel itself refuses.
    pub kernel_blacklist: Vec<String>,
    size: ConfigSize,
}

/// What the node's modprobe reads. Its version is not asked for, but inferred from the kernel's release.
#[derive(Clone, Copy)]
struct ModprobeVersion {
    /// module-init-tools read /etc/modprobe.conf, and files of any name.
    predates_kmod: bool,
    /// /usr/local/lib came with kmod 29; Enterprise Linux 9 has kmod 28.
    reads_local_folder: bool,
    /// kmod 33, which came out after Linux 6.10, reads only `*.conf`. Some releases pair new kernels with an older one.
    reads_alias_files: bool,
}

impl ModprobeVersion {
    fn of_kernel(release: &str) -> Self {
        Self {
            predates_kmod: compare_versions(release, "3.0").is_some_and(|order| order.is_lt()),
            reads_local_folder: ![".el7", ".el8", ".el9"].iter().any(|tag| release.contains(tag)),
            reads_alias_files: compare_versions(release, "6.11").is_none_or(|order| order.is_lt())
                || [".el", ".amzn", "deb12", "bpo12"].iter().any(|tag| release.contains(tag)),
        }
    }
}

impl Config {
    pub fn read(node: &Node, kernel: &Fact<String>) -> Self {
        let version = ModprobeVersion::of_kernel(kernel.get().map_or("", String::as_str));
        let version_gap = kernel.gap().filter(|gap| !gap.is_omission());
        let mut config = Self::default();
        // The files that modprobe never reads, each with the reason.
        let mut ignored = Vec::new();
        let mut files = config.find_files(node, version, &mut ignored);
        if let Some(gap) = version_gap {
            let depends_on_version = |path: &String| path.ends_with(".alias") || path.starts_with(LOCAL_FOLDER);
            let count = files.len();
            files.retain(|_, paths| !paths.iter().any(depends_on_version));
            config.lines.add_gap(Some(gap).filter(|_| files.len() < count));
        }

        if version.predates_kmod {
            config.add(node, LEGACY_FILE, None);
        } else {
            ignored.push((LEGACY_FILE.to_owned(), "kmod does not read /etc/modprobe.conf"));
        }
        for (winner, masked) in files.values().filter_map(|paths| paths.split_first()) {
            if config.add(node, winner, None) == Some(0) {
                config.deliberate_masks.insert(winner.as_str().into());
            }
            for path in masked {
                config.add(node, path, Some(Handling::Masked(winner.as_str().into())));
            }
        }
        config.add_kernel_command_line(node);

        ignored.extend(
            files_in(node, "/etc/modprobe").map(|path| (path, "modprobe reads /etc/modprobe.d, not /etc/modprobe")),
        );
        for (path, cause) in ignored.into_iter().filter(|(path, _)| !is_backup(path)) {
            config.add(node, &path, Some(Handling::NeverRead(cause)));
        }
        if let Some(gap) = version_gap {
            config.drop_lines_that_depend_on_the_version(gap);
        }
        config
    }

    fn add_kernel_command_line(&mut self, node: &Node) {
        let cmdline = node.text_or_empty(cmdline::PATH).assume_if_absent(String::new());
        let Some(text) = self.lines.needs(&cmdline) else { return };
        if text.len() > MAX_CMDLINE_BYTES {
            self.lines.add_gap(Some(&limits::exceeded(cmdline::PATH, "is larger than 32 KiB")));
            return;
        }
        self.lines.items.extend(cmdline::parse(text));
        self.kernel_blacklist = cmdline::kernel_blacklist(text);
    }

    fn drop_lines_that_depend_on_the_version(&mut self, gap: &Gap) {
        let count = self.lines.items.len();
        self.lines
            .items
            .retain(|line| !matches!(line.handling, Handling::NeverRead(_)) && !line.path.starts_with(LOCAL_FOLDER));
        if self.lines.items.len() < count {
            self.lines.add_gap(Some(gap));
        }
    }

    /// The paths that have each file name, highest priority first. The names sort bytewise, across folders.
    fn find_files(
        &mut self,
        node: &Node,
        version: ModprobeVersion,
        ignored: &mut Vec<(String, &'static str)>,
    ) -> BTreeMap<String, Vec<String>> {
        let mut files = BTreeMap::<String, Vec<String>>::new();
        let mut seen = HashSet::new();
        for folder in FOLDERS {
            let names = node.names(folder);
            // Captures seldom hold more than /etc, and the other folders seldom hold anything for RDMA.
            let names = if folder == FOLDERS[0] { names } else { names.assume_if_absent(Vec::new()) };
            // An unlisted folder may mask anything below it.
            let Some(names) = self.lines.needs(&names) else { break };
            // /lib is usually a link to /usr/lib.
            if names.is_empty() || !seen.insert(node.resolve(folder).get().cloned()) {
                continue;
            }
            for name in names.iter().filter(|name| !name.starts_with('.')) {
                let path = format!("{folder}/{name}");
                if node.stat(&path).get().is_some_and(|stat| stat.is_folder) {
                    ignored.extend(files_in(node, &path).map(|path| (path, "modprobe does not look into subfolders")));
                } else if folder == LOCAL_FOLDER && !version.reads_local_folder {
                    ignored.push((path, "this release's modprobe does not read /usr/local/lib"));
                } else if name.ends_with(".conf")
                    || (version.reads_alias_files && name.ends_with(".alias"))
                    || (version.predates_kmod && !is_backup(name))
                {
                    files.entry(name.clone()).or_default().push(path);
                } else {
                    ignored.push((path, "its name does not end in .conf"));
                }
            }
        }
        files
    }

    /// Adds a file's lines, and returns their number if it could be read. `handling` is for a file that modprobe skips.
    fn add(&mut self, node: &Node, path: &str, handling: Option<Handling>) -> Option<usize> {
        let bytes = node.required_bytes(path);
        let mut lines = match bytes.value() {
            Ok(bytes) => {
                if handling.is_none() && is_garbled(bytes) {
                    self.garbled = Some(Gap::new(Cause::Garbled, format!("{path} is not text")));
                }
                match self.size.parse_within_limits(path, bytes) {
                    Ok(lines) => lines.into_iter().map(|line| without_file_suffix(line, node.watchlist())).collect(),
                    // A file that modprobe does not read changes no value.
                    Err(gap) if handling.is_some() => {
                        self.garbled = Some(gap);
                        return None;
                    }
                    Err(gap) => {
                        self.lines.add_gap(Some(&gap));
                        return None;
                    }
                }
            }
            // A dangling link: modprobe reads nothing either.
            Err(Gap { cause: Cause::Missing, .. }) => Vec::new(),
            Err(_) if handling.is_some() && bytes.is_omitted() => Vec::new(),
            Err(gap) => {
                self.lines.add_gap(Some(&gap));
                return None;
            }
        };
        if let Some(handling) = handling {
            lines.retain(|line| line.handling == Handling::Read);
            lines.iter_mut().for_each(|line| line.handling = handling.clone());
        }
        let count = lines.len();
        self.lines.items.extend(lines);
        Some(count)
    }

    /// The lines that modprobe acts on, in its order.
    pub fn active(&self) -> impl Iterator<Item = &Line> {
        self.lines.items.iter().filter(|line| line.handling == Handling::Read)
    }

    pub fn blacklisting(&self, name: &str) -> Option<&Line> {
        self.active().find(|line| matches!(&line.directive, Directive::Blacklist { module } if module == name))
    }

    /// `fact` if every file was read. Otherwise unknown, since an unread file could overturn it.
    pub fn if_complete<T>(&self, fact: Fact<T>) -> Fact<T> {
        self.lines.gap.clone().map_or(fact, Fact::unknown)
    }
}

fn is_garbled(bytes: &[u8]) -> bool {
    let control = bytes.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    utf16(bytes).is_none() && control > 1 && control * 25 > bytes.len()
}

/// kmod takes `options ko2iblnd.ko` without complaint, and never finds a module of that name.
fn without_file_suffix(mut line: Line, watchlist: &Watchlist) -> Line {
    if let Directive::Options { module, .. } | Directive::Blacklist { module } = &mut line.directive
        && let Some((name, _)) =
            module.split_once(".ko").filter(|(name, _)| watchlist.has_module(name) && line.handling == Handling::Read)
    {
        line.handling = Handling::Dropped(format!("`{module}` is a file's name, and the module is `{name}`"));
        *module = name.to_owned();
    }
    line
}

fn files_in(node: &Node, folder: &str) -> impl Iterator<Item = String> {
    let names = node.names(folder).get().cloned().unwrap_or_default();
    let paths = names.into_iter().map(move |name| format!("{folder}/{name}"));
    paths.filter(|path| !node.stat(path).get().is_some_and(|stat| stat.is_folder))
}

/// Whether someone, or a package manager, set this file aside on purpose.
fn is_backup(path: &str) -> bool {
    const MARKS: [&str; 14] = [
        "bak", "backup", "backups", "disabled", "dist", "example", "off", "old", "orig", "readme", "sample", "save",
        "saved", "unused",
    ];
    let name = file_name(path);
    // As in .conf.rpmnew, .conf.dpkg-old, .conf~ and .conf.20240101.
    let has_extra_suffix = name.split_once(".conf").is_some_and(|(_, extra)| !matches!(extra, "" | "ig" | ".txt"));
    has_extra_suffix
        || name.starts_with('.')
        || name.ends_with('~')
        || path.to_lowercase().split(['/', '.', '-', '_']).any(|word| MARKS.contains(&word))
}
