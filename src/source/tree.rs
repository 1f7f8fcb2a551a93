//! A captured tree as a [`Source`]: resolves links inside it, and tells absent from never captured.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;

use super::{Answer, Liveness, Observation, Observed, Source, Stat};
use crate::fact::Cause;
use crate::text::{file_name, parent};

/// What is at one path, without following links.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    File,
    Folder,
    Link(String),
    /// A device, FIFO or socket. Never opened.
    Special,
}

/// Holds a tree. Its paths contain no links, and the root is the empty string.
pub trait Store {
    fn entry(&self, path: &str) -> Answer<Entry>;
    fn content(&self, path: &str) -> Answer<Vec<u8>>;
    fn names(&self, path: &str) -> Answer<Vec<String>>;

    fn modified_unix_seconds(&self, _path: &str) -> Option<i64> {
        None
    }

    fn liveness(&self) -> Liveness {
        Liveness::Frozen
    }
}

/// Names that mark the root of a node, as opposed to a folder wrapped around one.
const ROOT_FOLDERS: &[&str] = &["sys", "proc", "etc", "sos_commands"];

/// The node's root within `store`: single top folders are stepped into.
pub fn top_folder(store: &impl Store) -> String {
    let mut top = String::new();
    for _ in 0..8 {
        let mut names = store.names(&top).content().unwrap_or_default();
        // Such as the `._name` files that macOS adds to archives.
        names.retain(|name| !name.starts_with('.'));
        match &names[..] {
            [only] if !ROOT_FOLDERS.contains(&only.as_str()) => {
                let inner = format!("{top}/{only}");
                if store.entry(&inner) != Answer::Content(Entry::Folder) {
                    break;
                }
                top = inner;
            }
            _ => break,
        }
    }
    top
}

/// What a missing path means.
#[derive(Clone, Copy, PartialEq)]
enum Coverage {
    Complete,
    CutDown,
    Sosreport,
}

/// sos copies neighbours of these, but of these nothing or only parts.
const NOT_IN_SOSREPORTS: &[&str] = &[
    "/sys/class/infiniband",
    "/sys/class/net/",
    "/sys/class/scsi_host",
    "/sys/class/iscsi_",
    "/sys/class/srp_",
    "/sys/class/nvme",
    "/sys/block",
    "/proc/fs/beegfs",
    "/sys/bus/pci",
    "/etc/infiniband",
    "/boot/",
    "/bin/",
    "/sbin/",
    "/usr/bin/",
    "/usr/sbin/",
];

/// A copy without one of these has left it out.
const ON_EVERY_NODE: &[&str] =
    &["/etc/modprobe.d", "/sys/module", "/sys/block", "/sys/class/net", "/sys/devices/system/cpu"];

/// The kernel's own limit.
const MAX_LINKS: usize = 40;

pub struct Tree<S> {
    store: S,
    top: String,
    coverage: Coverage,
    /// The folders of earlier questions. Most paths are beside or below one of them.
    folders: RefCell<HashMap<String, KnownFolder>>,
    /// Whether a folder in the store holds anything.
    is_filled: RefCell<HashMap<String, bool>>,
}

struct KnownFolder {
    stored: String,
    /// The first question found something in it, which spares listing it to see that it is filled.
    had_entry: bool,
}

impl<S: Store> Tree<S> {
    /// A tree in which whatever is missing is absent from the node.
    pub fn complete(store: S) -> Self {
        Self::new(store, String::new(), Coverage::Complete)
    }

    /// A tree that someone copied from a node, perhaps in part.
    pub fn captured(store: S) -> Self {
        let top = top_folder(&store);
        let is_sosreport = store.entry(&format!("{top}/sos_commands")) == Answer::Content(Entry::Folder);
        Self::new(store, top, if is_sosreport { Coverage::Sosreport } else { Coverage::CutDown })
    }

    fn new(store: S, top: String, coverage: Coverage) -> Self {
        Self { store, top, coverage, folders: RefCell::default(), is_filled: RefCell::default() }
    }

    pub fn is_sosreport(&self) -> bool {
        self.coverage == Coverage::Sosreport
    }

    /// The path in the store that `path` leads to, and what is there.
    fn walk(&self, path: &str, follow_last: bool) -> Answer<(String, Entry)> {
        let (start, mut at) = self.nearest_known_folder(path);
        let mut pending: Vec<Cow<str>> = components(&path[start.len()..]).map(Cow::Borrowed).collect();
        let (mut entry, mut links, mut is_link_target) = (Entry::Folder, 0, false);
        while let Some(name) = pending.pop() {
            if entry != Entry::Folder {
                return self.missing(path, None, false);
            }
            if name == ".." {
                // As at a real root, `..` leads nowhere.
                at.truncate(parent(&at).len().max(self.top.len()));
                continue;
            }
            let folder = at.len();
            at.extend(["/", &name]);
            let answer = self.store.entry(&at);
            if pending.is_empty() && !is_link_target && name == file_name(path) && start != parent(path) {
                let known =
                    KnownFolder { stored: at[..folder].into(), had_entry: matches!(answer, Answer::Content(_)) };
                self.folders.borrow_mut().insert(parent(path).to_owned(), known);
            }
            match answer {
                Answer::Content(Entry::Link(target)) if follow_last || !pending.is_empty() => {
                    links += 1;
                    if links > MAX_LINKS {
                        return Answer::unknown(Cause::Refused, format!("{path} (links form a loop)"));
                    }
                    at.truncate(if target.starts_with('/') { self.top.len() } else { folder });
                    is_link_target |= pending.is_empty();
                    pending.extend(components(&target).map(|name| Cow::Owned(name.to_owned())));
                }
                Answer::Content(found) => entry = found,
                // A link whose target was left out of the capture says nothing about the node.
                Answer::Absent if is_link_target => return self.missing(path, None, false),
                Answer::Absent => return self.missing(path, Some(&at[..folder]), pending.is_empty()),
                Answer::Unknown(gap) => return self.on_node(path, &at, Answer::Unknown(gap)),
            }
        }
        Answer::Content((at, entry))
    }

    /// A start of `path`, and where it lies in the store, with room for the rest.
    fn nearest_known_folder<'p>(&self, path: &'p str) -> (&'p str, String) {
        let folders = self.folders.borrow();
        // In `link/.` the link is the last name, which may not be followed.
        let most = if matches!(file_name(path), "" | ".") { 0 } else { 3 };
        let mut starts = std::iter::successors(Some(parent(path)), |folder| Some(parent(folder))).take(most);
        let (start, stored) =
            starts.find_map(|start| Some((start, &folders.get(start)?.stored))).unwrap_or(("", &self.top));
        (start, String::with_capacity(stored.len() + path.len()) + stored)
    }

    /// `folder` is the deepest one on the way that exists, and `is_parent` says that it would hold `path` itself.
    fn missing<T>(&self, path: &str, folder: Option<&str>, is_parent: bool) -> Answer<T> {
        let is_absent = match self.coverage {
            Coverage::Complete => true,
            _ if ON_EVERY_NODE.contains(&path) => false,
            Coverage::Sosreport if NOT_IN_SOSREPORTS.iter().any(|prefix| path.starts_with(prefix)) => false,
            // Without /etc/netplan there is nothing in it either. Cut-down /sys and /usr trees lack whole branches.
            Coverage::CutDown | Coverage::Sosreport => folder.is_some_and(|folder| {
                folder != self.top && (is_parent || path.starts_with("/etc/")) && self.is_filled(folder, path)
            }),
        };
        if is_absent { Answer::Absent } else { Answer::unknown(Cause::NotCaptured, path) }
    }

    fn is_filled(&self, folder: &str, asked: &str) -> bool {
        if self.folders.borrow().get(parent(asked)).is_some_and(|known| known.had_entry && known.stored == folder) {
            return true;
        }
        let list = || self.store.names(folder).content().is_some_and(|names| !names.is_empty());
        *self.is_filled.borrow_mut().entry(folder.to_owned()).or_insert_with(list)
    }

    /// Makes a failure name the path that was asked for, not the one in the store.
    fn on_node<T>(&self, path: &str, stored: &str, answer: Answer<T>) -> Answer<T> {
        match answer {
            Answer::Unknown(gap) => Answer::unknown(gap.cause, gap.detail.replacen(stored, path, 1)),
            other => other,
        }
    }
}

/// In reverse, to be popped.
fn components(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit('/').filter(|name| !matches!(*name, "" | "."))
}

impl<S: Store> Source for Tree<S> {
    fn read(&self, path: &str) -> Answer<Vec<u8>> {
        self.walk(path, true).and_then(|(stored, entry)| match entry {
            Entry::File => self.on_node(path, &stored, self.store.content(&stored)),
            _ => Answer::unknown(Cause::Refused, format!("{path} (not a regular file)")),
        })
    }

    fn list(&self, path: &str) -> Answer<Vec<String>> {
        self.walk(path, true).and_then(|(stored, entry)| match entry {
            Entry::Folder => self.on_node(path, &stored, self.store.names(&stored)),
            _ => Answer::Absent,
        })
    }

    fn link(&self, path: &str) -> Answer<String> {
        self.walk(path, false).and_then(|(_, entry)| match entry {
            Entry::Link(target) => Answer::Content(target),
            _ => Answer::Absent,
        })
    }

    fn resolve(&self, path: &str) -> Answer<String> {
        self.walk(path, true).map(|(stored, _)| stored[self.top.len()..].to_owned())
    }

    fn stat(&self, path: &str) -> Answer<Stat> {
        self.walk(path, true).map(|(stored, entry)| Stat {
            is_folder: entry == Entry::Folder,
            modified_unix_seconds: self.store.modified_unix_seconds(&stored),
            is_writable: None,
        })
    }

    fn observe(&self, what: &Observation) -> Answer<Observed> {
        let was_captured = |answer: &Answer<Vec<u8>>| match answer {
            Answer::Content(_) => true,
            Answer::Absent => false,
            Answer::Unknown(gap) => gap.cause != Cause::NotCaptured,
        };
        match what.captured_at().iter().map(|path| self.read(path)).find(was_captured) {
            Some(answer) => answer.and_then(|bytes| {
                let text = String::from_utf8_lossy(&bytes).into_owned();
                if matches!(what, Observation::KernelLog) && self.coverage != Coverage::Complete && is_no_log(&text) {
                    return Answer::unknown(Cause::Refused, "dmesg (it printed no log)");
                }
                Answer::Content(Observed { origin: what.origin(), text })
            }),
            None => Answer::unknown(Cause::NotCaptured, what.origin()),
        }
    }

    fn liveness(&self) -> Liveness {
        self.store.liveness()
    }
}

/// Without root `dmesg` prints nothing, or a complaint that has its name, as the shell's and `timeout`'s have.
fn is_no_log(text: &str) -> bool {
    text.lines().all(|line| line.trim().is_empty() || line.contains("dmesg"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::constructed::Constructed;

    fn captured(manifest: &str) -> impl Source {
        Tree::captured(Constructed::from_text(manifest).into_store())
    }

    fn is_uncaptured<T>(answer: Answer<T>) -> bool {
        matches!(answer, Answer::Unknown(gap) if gap.cause == Cause::NotCaptured)
    }

    #[test]
    fn a_missing_file_is_absent_only_beside_other_entries() {
        let tree = captured("/sys/class/net/ib0/mtu = 2044\n/sys/class/net/ib1/");
        assert_eq!(tree.read("/sys/class/net/ib0/mode"), Answer::Absent);
        assert!(is_uncaptured(tree.read("/sys/class/net/ib1/mode")));
        assert!(is_uncaptured(tree.list("/sys/bus/pci/devices")));
        assert!(is_uncaptured(tree.stat("/usr/sbin/ko2iblnd-probe")));
    }

    #[test]
    fn a_folder_that_every_node_has_is_never_absent() {
        let tree = captured("/etc/hosts = x\n/sys/class/dmi/id = x\n/sys/devices/system/node/online = 0");
        for folder in ON_EVERY_NODE {
            assert!(is_uncaptured(tree.list(folder)), "{folder}");
        }
        assert_eq!(tree.list("/sys/class/nvme"), Answer::Absent);
    }

    #[test]
    fn a_dmesg_that_failed_is_no_clean_log() {
        let log =
            |text| captured(&format!("/sys/\n/cmd/dmesg.txt = {text}")).observe(&Observation::KernelLog).content();
        for failure in ["\"\"", "dmesg: read kernel buffer failed", "timeout: failed to run command 'dmesg'"] {
            assert!(log(failure).is_none(), "{failure}");
        }
        assert!(log("[0.0] Linux version 5.14.0").is_some());
    }

    #[test]
    fn a_sosreport_never_proves_that_there_is_no_rdma_device() {
        let tree = captured("/sys/class/net/eth0/flags = 0x1003\n/sos_commands/pci/");
        assert!(is_uncaptured(tree.list("/sys/class/infiniband")));
    }

    #[test]
    fn an_answer_does_not_depend_on_what_was_asked_before() {
        let manifest = "/sys/real/a/{x,y} = 1\n/sys/real/x = 2\n/sys/real/a/up -> ..\n/sys/class/a -> ../real/a\n\
                        /sys/class/x -> a/x\n/sys/class/gone -> nowhere";
        let names = ["a", "x", "up", "gone", "..", ".", ""];
        let paths = names.map(|a| names.map(|b| names.map(|c| format!("/sys/class/{a}/{b}/{c}"))));
        let answers =
            |tree: &dyn Source, path: &str| (tree.read(path), tree.list(path), tree.link(path), tree.resolve(path));
        let used = captured(manifest);
        for path in paths.as_flattened().as_flattened() {
            for path in [path, parent(path), parent(parent(path))] {
                assert_eq!(answers(&used, path), answers(&captured(manifest), path), "{path}");
            }
        }
    }

    #[test]
    fn links_stay_inside_the_top_folder() {
        let tree = captured(
            "/top/etc/a = inside\n/top/sys/absolute -> /etc/a\n/top/sys/climbing -> ../../../../etc/a\n\
             /top/sys/loop -> loop\n/top/sys/dangling -> gone",
        );
        assert_eq!(tree.read("/sys/absolute"), Answer::Content(b"inside\n".into()));
        assert_eq!(tree.resolve("/sys/climbing"), Answer::Content("/etc/a".into()));
        assert_eq!(tree.read("/sys/loop"), Answer::unknown(Cause::Refused, "/sys/loop (links form a loop)"));
        assert!(is_uncaptured(tree.read("/sys/dangling")));
    }
}
