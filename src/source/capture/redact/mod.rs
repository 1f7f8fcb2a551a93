//! Replaces host names, addresses and GUIDs throughout a capture, so that what matched before still does.

mod addresses;
mod names;
mod spellings;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::net::Ipv4Addr;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Capture, Manifest};
use crate::source::{Answer, Observation, paths};
use crate::text::{file_name, pattern, utf16};
use addresses::Addresses;
use names::Names;

/// Four dotted numbers in these are a version.
const WITHOUT_ADDRESSES: [&str; 8] =
    ["lspci.txt", "fw_ver", "version", "osrelease", "glusterfs-version.txt", "lsinitrd.txt", "cpuinfo", "interrupts"];
/// The values under /sys that can name a host, a target or an interface. The others are the kernel's own words.
const NAMING_VALUES: [&str; 7] =
    ["address", "parent", "persistent_address", "slaves", "subsysnqn", "targetname", "uevent"];
const NAMING_FOLDERS: [&str; 3] = ["/lnet/", "/ndevs/", "/parameters/"];
/// A node has few addresses that LNet could use, and each pattern is tested against all.
const MAX_OWN_ADDRESSES: usize = 256;

/// Only for the kernel log: elsewhere such a word is a counter or a mask.
static BARE_GUID: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b[0-9A-Fa-f]{16}\b"));
/// OpenSM also takes a GUID in decimal or octal.
static LONG_NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b\d{12,23}\b"));
static IN_PROC: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b([0-9A-F]{32}|[0-9A-F]{8}):([0-9A-F]{4})\b"));

struct Redactor {
    addresses: Addresses,
    names: Names,
    own_addresses: Vec<Ipv4Addr>,
    interfaces: HashSet<String>,
}

impl Capture {
    /// `None` if the system has no random numbers for a key. The key is kept nowhere.
    pub fn try_redacted(&self) -> Option<Self> {
        let interfaces = self.manifest.lists.get("/sys/class/net").cloned().and_then(Answer::content);
        let redactor = Redactor {
            addresses: Addresses::with_random_key()?,
            names: Names::find(&self.files),
            own_addresses: self.own_addresses(),
            interfaces: interfaces.into_iter().flatten().collect(),
        };
        let files = self.files.iter().map(|(path, content)| (redactor.path(path), redactor.file(path, content)));
        Some(Self { files: files.collect(), manifest: redactor.manifest(&self.manifest) })
    }

    #[cfg(any(test, feature = "fuzzing"))]
    pub fn redacted(&self) -> Self {
        self.try_redacted().unwrap_or_default()
    }

    fn own_addresses(&self) -> Vec<Ipv4Addr> {
        let listing = self.files.get(&Observation::Addresses.captured_as()).map(|text| String::from_utf8_lossy(text));
        let address = |rest: &str| rest.split(['/', ' ', '\n']).next()?.parse().ok();
        listing.unwrap_or_default().split("inet ").filter_map(address).take(MAX_OWN_ADDRESSES).collect()
    }
}

fn has_no_names(path: &str) -> bool {
    let is_sysfs = path.starts_with("/sys/") || (path.starts_with("/samples/") && path.contains("/sys/"));
    is_sysfs && !NAMING_VALUES.contains(&file_name(path)) && !NAMING_FOLDERS.iter().any(|folder| path.contains(folder))
}

fn in_hexadecimal(digits: &str) -> String {
    let number = u64::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 });
    number.map_or_else(|_| digits.to_owned(), |number| format!("0x{number:016x}"))
}

impl Redactor {
    fn file(&self, path: &str, content: &[u8]) -> Vec<u8> {
        let name = file_name(path);
        if path.contains("/sys/") && matches!(name, "config" | "vpd") {
            return content.to_vec();
        }
        if let Some(text) = utf16(content) {
            return format!("\u{feff}{}", self.text(&text)).encode_utf16().flat_map(u16::to_le_bytes).collect();
        }
        let text = &*String::from_utf8_lossy(content);
        match name {
            _ if WITHOUT_ADDRESSES.contains(&name) || name.starts_with("modinfo-") => self.hardware_in_names(text),
            "node_desc" if !["rxe", "Software iWARP stack"].contains(&text.trim()) => "redacted\n".into(),
            "uname.txt" => self.names.replace(text),
            "dmesg.txt" => self.log(text),
            "route" => text.lines().map(|line| self.route(line) + "\n").collect(),
            "tcp" | "tcp6" => IN_PROC
                .replace_all(text, |found: &Captures| format!("{}:{}", self.proc_address(&found[1]), &found[2]))
                .into(),
            _ if has_no_names(path) => self.replace(text, spellings::IN_VALUES, &str::to_owned),
            "status" => self.names.replace(text),
            _ if name.starts_with("partitions") || name.starts_with("qos-policy") || !paths::is_readable(path) => {
                self.text(&LONG_NUMBER.replace_all(text, |found: &Captures| in_hexadecimal(&found[0])))
            }
            _ => self.text(text),
        }
        .into()
    }

    fn log(&self, text: &str) -> String {
        self.text(&BARE_GUID.replace_all(text, "0x$0"))
    }

    fn manifest(&self, old: &Manifest) -> Manifest {
        let each = |folder: &str, names: Vec<String>| names.iter().map(|name| self.beside(folder, name)).collect();
        Manifest {
            format: old.format,
            made_by: old.made_by.clone(),
            unix_seconds: old.unix_seconds,
            is_redacted: true,
            private: BTreeSet::new(),
            reads: self.table(&old.reads, |_, ()| ()),
            lists: self.table(&old.lists, each),
            links: self.table(&old.links, |path, target| self.beside(path, &target)),
            links_in_folders: self.table(&old.links_in_folders, each),
            resolved: self.table(&old.resolved, |_, real| self.path(&real)),
            stats: self.table(&old.stats, |_, stat| stat),
            cut_lists: old.cut_lists.iter().map(|folder| self.path(folder)).collect(),
            log_texts: old.log_texts.as_ref().map(|texts| texts.iter().map(|text| self.log(text)).collect()),
        }
    }

    fn table<T: Clone>(
        &self,
        old: &BTreeMap<String, Answer<T>>,
        redact: impl Fn(&str, T) -> T,
    ) -> BTreeMap<String, Answer<T>> {
        let answer = |path: &str, answer: &Answer<T>| match answer {
            Answer::Unknown(gap) => Answer::unknown(gap.cause, self.beside(path, &gap.detail)),
            known => known.clone().map(|content| redact(path, content)),
        };
        old.iter().map(|(path, old)| (self.path(path), answer(path, old))).collect()
    }

    fn path(&self, path: &str) -> String {
        self.beside(path, path)
    }

    /// Redacts a path, or a part of one, that belongs to `place`.
    fn beside(&self, place: &str, text: &str) -> String {
        // The kernel's own names, such as `node1`, may be a host's too. BeeGFS names a folder for the host.
        let is_kernels = ["/sys", "/proc", "/samples", "/boot", "/cmd"].iter().any(|top| place.starts_with(top));
        if !is_kernels || place.starts_with("/proc/fs/beegfs") {
            return self.text(text);
        }
        let name = |name: &str| {
            let interface = name.trim_start_matches("upper_").trim_start_matches("lower_");
            if self.interfaces.contains(interface) { self.text(name) } else { self.hardware_in_names(name) }
        };
        Vec::from_iter(text.split('/').map(name)).join("/")
    }

    fn text(&self, text: &str) -> String {
        self.replace(text, spellings::ALL, &|rest| self.names.replace(rest))
    }

    fn hardware_in_names(&self, text: &str) -> String {
        self.replace(text, spellings::IN_DEVICE_NAMES, &str::to_owned)
    }

    /// /proc/net prints each 32 bits as a little-endian number.
    fn proc_address(&self, hex: &str) -> String {
        let words = hex
            .as_bytes()
            .chunks(8)
            .map(|word| u32::from_str_radix(&String::from_utf8_lossy(word), 16).unwrap_or_default());
        let number = words.fold(0, |number: u128, word| number << 32 | u128::from(word.swap_bytes()));
        let number = if hex.len() == 8 {
            self.addresses.ipv4((number as u32).into()).to_bits().into()
        } else {
            self.addresses.gid(number)
        };
        (0..hex.len() / 8).rev().map(|at| format!("{:08X}", ((number >> (32 * at)) as u32).swap_bytes())).collect()
    }

    fn route(&self, line: &str) -> String {
        let mut cells: Vec<String> = line.split_whitespace().map(str::to_owned).collect();
        let number = |hex: &str| u32::from_str_radix(hex, 16).ok().filter(|_| hex.len() == 8);
        if let [_, destination, gateway, _, _, _, _, mask, ..] = &mut cells[..]
            && let Some(mask) = number(mask)
        {
            // What is no address stays none, but may be most of one.
            let redacted = |hex: &str, mask: u32| {
                let address = number(hex).and_then(|_| number(&self.proc_address(hex)));
                address.map_or_else(|| "garbled".into(), |address| format!("{:08X}", address & mask))
            };
            (*destination, *gateway) = (redacted(destination, mask), redacted(gateway, u32::MAX));
        }
        if let Some(interface) = cells.first_mut() {
            *interface = self.text(interface);
        }
        cells.join("\t")
    }
}
