//! One capture for each of the last few boots, so that an upgrade can be examined without forethought.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::capture;
use crate::engine::Rule;
use crate::error::{Error, Result};
use crate::inputs;
use crate::source::Source;
use crate::source::public::{Permissions, Remembered};
use crate::user_file;

const BOOT_ID: &str = "/proc/sys/kernel/random/boot_id";
const DEVICES: &str = "/sys/class/infiniband";
const MAX_BOOTS: usize = 10;
const SUFFIX: &str = ".tar.gz";

/// Files are named `NUMBER-BOOT_ID-NODE.tar.gz`, since nodes may share the folder; up to 0.3.0 they lacked the node.
/// The number orders them, since a node's clock can be wrong at boot.
pub struct History {
    folder: PathBuf,
}

struct Entry {
    number: u64,
    boot: String,
    node: Option<String>,
    file: PathBuf,
}

fn text_of(source: &dyn Source, path: &str) -> Option<String> {
    source.read(path).content().map(|bytes| String::from_utf8_lossy(&bytes).trim().to_lowercase())
}

fn is_boot_id(id: &str) -> bool {
    id.len() == 32 && id.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn boot_of(source: &dyn Source) -> Result<String> {
    let id = text_of(source, BOOT_ID).map(|id| id.replace('-', "")).filter(|id| is_boot_id(id));
    id.ok_or_else(|| Error::in_file(BOOT_ID, "cannot be read, so boots cannot be told apart"))
}

pub fn has_boot_id(source: &dyn Source) -> bool {
    boot_of(source).is_ok()
}

/// The host name, fit for a file's name. Nodes that their image leaves without one are told apart by a GUID.
fn node_of(source: &dyn Source) -> String {
    let is_own = |name: &String| !matches!(name.split('.').next(), Some("" | "localhost" | "(none)"));
    let guid = || {
        let devices = source.list(DEVICES).content()?;
        devices.iter().filter_map(|device| text_of(source, &format!("{DEVICES}/{device}/node_guid"))).min()
    };
    let name = text_of(source, "/proc/sys/kernel/hostname").filter(is_own).or_else(guid);
    let plain = |c: char| if c.is_ascii_alphanumeric() || ".-".contains(c) { c } else { '_' };
    name.as_deref().unwrap_or("localhost").chars().take(128).map(plain).collect()
}

/// A host name may have its domain at one boot and lack it at another.
fn is_same_node(one: &str, other: &str) -> bool {
    one == other || one.split('.').next() == Some(other) || other.split('.').next() == Some(one)
}

impl Entry {
    /// `None` for a name that we would not have given.
    fn named(name: &str, file: PathBuf) -> Option<Self> {
        let mut parts = name.strip_suffix(SUFFIX)?.splitn(3, '-');
        let (digits, boot) = (parts.next()?, parts.next().filter(|boot| is_boot_id(boot))?);
        let number = digits.parse().ok().filter(|number: &u64| format!("{number:06}") == digits)?;
        Some(Self { number, boot: boot.to_owned(), node: parts.next().map(str::to_owned), file })
    }

    fn is_of(&self, node: &str) -> bool {
        if let Some(named) = &self.node {
            // What looks like a domain may be a person's addition to the name of a copy.
            let is_as_named = || inputs::open(Some(&self.file), &[]).is_ok_and(|capture| node_of(&*capture) == *named);
            return is_same_node(named, node) && (named.len() <= node.len() || is_as_named());
        }
        match inputs::open(Some(&self.file), &[]) {
            Ok(capture) => is_same_node(&node_of(&*capture), node),
            // A damaged file is of no use to another node, but one that we may not read can be.
            Err(_) => self.file.is_file() && File::open(&self.file).is_ok(),
        }
    }
}

impl History {
    pub fn new(state: &Path) -> Self {
        Self { folder: state.join("history") }
    }

    fn names(&self) -> Result<Vec<String>> {
        let name = |entry: fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
        match fs::read_dir(&self.folder).and_then(|entries| entries.map(|entry| entry.map(name)).collect()) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            names => names.map_err(|cause| Error::in_file(&self.folder, cause)),
        }
    }

    /// Oldest first.
    fn entries_of(&self, node: &str) -> Result<Vec<Entry>> {
        let all = self.names()?.into_iter().filter_map(|name| Entry::named(&name, self.folder.join(&name)));
        let mut entries: Vec<Entry> = all.filter(|entry| entry.is_of(node)).collect();
        entries.sort_by_key(|entry| entry.number);
        Ok(entries)
    }

    /// Writes or refreshes this boot's capture. Nothing is removed until the new one is safely on disk.
    pub fn record(&self, source: &dyn Source, rules: &[Rule], permissions: &Permissions) -> Result<()> {
        let (boot, node) = (boot_of(source)?, node_of(source));
        let mut others = self.entries_of(&node)?;
        let next = others.last().map_or(1, |last| last.number.saturating_add(1));
        let earlier = others.iter().position(|entry| entry.boot == boot).map(|at| others.remove(at));
        let number = earlier.as_ref().map_or(next, |entry| entry.number);
        let file = self.folder.join(format!("{number:06}-{boot}-{node}{SUFFIX}"));
        fs::create_dir_all(&self.folder).map_err(|cause| Error::in_file(&self.folder, cause))?;
        self.remove_drafts(&node, &boot)?;

        let source = Remembered::new(source);
        let mut capture = capture::record(&source, rules, None);
        capture.note_private(source.private_sources(permissions));
        let packed = capture.pack().map_err(|cause| Error::in_file(&file, cause))?;
        // It may hold what only root could read, and a file that is replaced keeps its mode.
        let _ = fs::set_permissions(&file, fs::Permissions::from_mode(0o600));
        user_file::replace(&file, &packed, 0o600)?;
        // The node may have gained or lost its domain since.
        let renamed = earlier.iter().filter(|entry| entry.file != file);
        for old in others.iter().rev().skip(MAX_BOOTS - 1).chain(renamed) {
            fs::remove_file(&old.file).map_err(|cause| Error::in_file(&old.file, cause))?;
        }
        Ok(())
    }

    /// Those that a killed daemon left behind. Another node may be writing its own just now.
    fn remove_drafts(&self, node: &str, boot: &str) -> Result<()> {
        for name in self.names()? {
            let meant = name.strip_prefix('.').and_then(|name| Some(name.rsplit_once('.')?.0));
            let Some(meant) = meant.and_then(|meant| Entry::named(meant, self.folder.join(meant))) else { continue };
            if meant.boot == boot || meant.is_of(node) {
                let _ = fs::remove_file(self.folder.join(name));
            }
        }
        Ok(())
    }

    /// This node's newest capture of another boot that opens. `warn` hears of each newer one that does not.
    pub fn last_sound_boot(&self, source: &dyn Source, warn: impl Fn(&str)) -> Result<Option<PathBuf>> {
        let boot = boot_of(source)?;
        let mut first_failure = None;
        for entry in self.entries_of(&node_of(source))?.into_iter().rev().filter(|entry| entry.boot != boot) {
            match inputs::open(Some(&entry.file), &[]) {
                Ok(_) => return Ok(Some(entry.file)),
                Err(error) => {
                    warn(&format!("passing over the capture of an earlier boot: {error}"));
                    first_failure.get_or_insert(error);
                }
            }
        }
        first_failure.map_or(Ok(None), Err)
    }
}
