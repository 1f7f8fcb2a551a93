//! What a capture keeps of each file. A dropped line leaves an empty one or a `#`, so line numbers hold.

mod command_line;
mod comments;
mod keyfile;
mod listings;
pub mod modprobe;
mod prose;
mod yaml;

use std::cell::{OnceCell, RefCell, RefMut};
use std::sync::LazyLock;

use regex::Regex;

use crate::source::scope::{MOUNT_KINDS, is_watched_module, mount_options};
use crate::source::{Source, paths};
use crate::text::{file_name, pattern, utf16};
use command_line::{daemon_arguments, kernel_arguments};
use comments::{CommentStart, without_comments};
use modprobe::Modprobe;

const OPENSM_KEYS: [&str; 4] = ["qos", "max", "partition", "routing"];
const GLUSTER_KEYS: [&str; 12] = [
    "No volumes present",
    "<count>0<",
    "Volume Name:",
    "Type:",
    "Status:",
    "Number of Bricks:",
    "Transport-type:",
    "<volume>",
    "<name>",
    "<statusStr>",
    "<replicaCount>",
    "<transport>",
];
const SCALE_TRAILER: &str = "File systems in cluster";
/// What fstab says of a mount beyond the options that the kernel shows.
const FSTAB_FLAGS: [&str; 3] = ["rdma", "noauto", "x-systemd.automount"];
/// LNet, Storage Scale, NFS, iSCSI, NVMe, BeeGFS and Gluster.
const STORAGE_PORTS: [u16; 8] = [988, 1191, 2049, 3260, 4420, 8003, 8005, 24007];
/// The one thing that is looked for in a card's product data, which also has its serial number.
const NVSWITCH_MARK: &str = "SMDL=SW_MNG";

/// As in `m_key 0x1`, which no line of OpenSM's other files or of srp_daemon's looks like.
static OPENSM_OPTION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^\W*(?:[a-z\d]+_[a-z\d_]+|guid|qos)[ \t]+[^\s=:,]|_key\b"));

pub struct AllowList<'a> {
    source: &'a dyn Source,
    modprobe: OnceCell<RefCell<Modprobe<'a>>>,
}

impl<'a> AllowList<'a> {
    pub fn new(source: &'a dyn Source) -> Self {
        Self { source, modprobe: OnceCell::new() }
    }

    fn modprobe(&self) -> RefMut<'_, Modprobe<'a>> {
        self.modprobe.get_or_init(|| Modprobe::read(self.source).into()).borrow_mut()
    }

    /// For when all of modprobe's files have been read. `command_line` is the kernel's.
    pub fn kept_of_log(&self, excerpt: &str, command_line: &str) -> String {
        self.modprobe().prose.removed_from_log(excerpt, command_line)
    }

    pub fn kept(&self, path: &str, content: Vec<u8>) -> Vec<u8> {
        if path.starts_with("/sys/") || path.starts_with("/samples/") {
            return of_sysfs(path, content);
        }
        let kept = |text: &str| match path {
            _ if modprobe::is_configuration(path) => self.modprobe().kept(path, text),
            _ if path.starts_with("/proc/") => of_proc(path, text),
            _ if path.starts_with("/cmd/") => of_command(file_name(path), text),
            _ => of_settings(path, text),
        };
        match utf16(&content) {
            Some(text) => format!("\u{feff}{}", kept(&text)).encode_utf16().flat_map(u16::to_le_bytes).collect(),
            None => kept(&String::from_utf8_lossy(&content)).into(),
        }
    }
}

fn of_sysfs(path: &str, content: Vec<u8>) -> Vec<u8> {
    match file_name(path) {
        "vpd" if memchr::memmem::find(&content, NVSWITCH_MARK.as_bytes()).is_some() => NVSWITCH_MARK.into(),
        "vpd" => "left out".into(),
        // The kind of a mapped disk comes before its identifier.
        "uuid" if path.ends_with("/dm/uuid") => {
            content.split_inclusive(|byte| *byte == b'-').next().unwrap_or_default().into()
        }
        _ => content,
    }
}

fn of_proc(path: &str, text: &str) -> String {
    if let Some(kept) = keyfile::kept(path, text) {
        return kept;
    }
    match file_name(path) {
        "mounts" => mounts(text, false),
        "cmdline" if path == "/proc/cmdline" => kernel_arguments(text),
        "cmdline" => daemon_arguments(text.split(['\0', ' ', '\n']).filter(|word| !word.is_empty())).join("\0"),
        "status" => only(text, |line| ["Name:", "Uid:", "CapEff:"].iter().any(|label| line.starts_with(label))),
        // The other groups are named for users and their jobs.
        "cgroup" => only(text, |line| line.contains("/system.slice/") && line.ends_with(".service")),
        "tcp" | "tcp6" => storage_connections(text),
        _ => text.to_owned(),
    }
}

fn of_command(name: &str, text: &str) -> String {
    let lines = |keep: fn(&str) -> bool| text.split_inclusive('\n').filter(|line| keep(line)).collect();
    match name {
        "mmlsconfig.txt" | "mmdiag-config.txt" => scale_settings(text),
        "gluster-volume-info.txt" => only(text, |line| GLUSTER_KEYS.iter().any(|key| line.trim().starts_with(key))),
        "lnetctl-net-show-v.txt" if text.lines().any(|line| line.trim().starts_with("net:")) => {
            yaml::without_auth_keys(text)
        }
        // Of a failure, only its number matters.
        "lnetctl-net-show-v.txt" => only(text, |line| line.contains("errno:")),
        "lsinitrd.txt" => lines(|line| {
            file_name(line).split_once(".ko").is_some_and(|(module, _)| is_watched_module(&module.replace('-', "_")))
        }),
        "lspci.txt" => listings::pci_devices(text),
        "ip-address.txt" => listings::addresses(text),
        _ if name.starts_with("modinfo-") => listings::module_info(text),
        // The kernel's own connections have their module in brackets.
        "rdma-resource-cm_id.txt" => lines(|line| !line.contains(" comm ") || line.contains(" comm [")),
        _ => text.to_owned(),
    }
}

/// A file that people edit. One that has no entry here still loses its comments.
fn of_settings(path: &str, text: &str) -> String {
    if let Some(kept) = keyfile::kept(path, text) {
        return kept;
    }
    match file_name(path) {
        "fstab" => mounts(text, true),
        "etab" => each_line(text, |line| (!line.trim().is_empty()).then(|| "/left-out".into())),
        "lnet.conf" => yaml::lnet_conf(text),
        "mmsdrfs" | "mmfsNodeData" => only(text, |line| line.contains(":20_MEMBER_NODE:")),
        "mmfs.cfg" => scale_settings(text),
        "opensm" => each_line(text, |line| {
            let words = shlex::split(line.trim().strip_prefix("OPTIONS=")?)?.join(" ");
            let kept = daemon_arguments(["opensm"].into_iter().chain(words.split_whitespace()));
            Some(format!("OPTIONS={}", shlex::try_quote(&kept[1..].join(" ")).ok()?))
        }),
        name if name == "sysctl.conf" || path.contains("/sysctl.d/") => sysctl_settings(text),
        _ if path.contains("/netplan/") => yaml::netplan(text),
        name => {
            let text = without_comments(text, CommentStart::Anywhere);
            // OpenSM's options can be in a file of any name.
            let is_named = name.starts_with("opensm") && paths::is_readable(path);
            if is_named || (!paths::is_readable(path) && OPENSM_OPTION.is_match(&text)) {
                opensm_options(&text)
            } else {
                without_descriptions(&text)
            }
        }
    }
}

/// `keep` sees each line with its carriage return, if it has one.
fn each_line(text: &str, keep: impl Fn(&str) -> Option<String>) -> String {
    let kept = |line: &str| match line.strip_suffix('\n') {
        Some(line) => keep(line).unwrap_or_default() + "\n",
        None => keep(line).unwrap_or_default(),
    };
    text.split_inclusive('\n').map(kept).collect()
}

fn only(text: &str, keep: impl Fn(&str) -> bool) -> String {
    each_line(text, |line| Some(if keep(line) { line } else { "#" }.to_owned()))
}

fn mounts(text: &str, is_fstab: bool) -> String {
    let is_wanted = |kind: &str| MOUNT_KINDS.contains(&kind) || (is_fstab && kind == "lustre");
    each_line(text, |line| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [source, target, kind, options, ..] if is_wanted(kind) && !source.starts_with('#') => {
            let flags = options.split(',').filter(|option| FSTAB_FLAGS.contains(option));
            let options: Vec<&str> = ["rw"].into_iter().chain(flags).chain(mount_options(options)).collect();
            Some(format!("{source} {target} {kind} {}", options.join(",")))
        }
        // A table with a short line counts as damaged.
        ref short if short.len() < 4 && !is_fstab => Some("#".into()),
        _ => Some("# left out - -".into()),
    })
}

fn storage_connections(table: &str) -> String {
    let has_storage_port = |end: &str| {
        let port = end.rsplit_once(':').and_then(|(_, port)| u16::from_str_radix(port, 16).ok());
        port.is_some_and(|port| STORAGE_PORTS.contains(&port))
    };
    let mut kept = String::new();
    for line in table.lines() {
        let cells: Vec<&str> = line.split_whitespace().take(4).collect();
        if cells.iter().skip(1).any(|cell| has_storage_port(cell)) {
            kept += &(cells.join(" ") + "\n");
        }
    }
    if table.is_empty() { kept } else { format!("sl local_address rem_address st\n{kept}") }
}

fn sysctl_settings(text: &str) -> String {
    let up_to_comment = |line: &str| line.split_inclusive(['#', ';']).next().map(str::to_owned);
    only(&each_line(text, up_to_comment), |line| {
        let key = line.split('=').next().unwrap_or_default().trim().trim_start_matches('-');
        // Such as net.ipv4.tcp_fastopen_key.
        let is_secret = key.ends_with("_key") || key.ends_with("_secret");
        ["vm.", "vm/", "net.", "net/"].iter().any(|start| key.starts_with(start)) && !is_secret
    })
}

fn opensm_options(text: &str) -> String {
    // What is not text must not become a valid, empty file.
    if text.contains(|c: char| c.is_ascii_control() && !c.is_ascii_whitespace()) {
        return "\0".into();
    }
    let mut kept = String::new();
    for line in text.split_inclusive(['\n', '\r']) {
        let content = line.trim_end_matches(['\n', '\r']);
        let key = content.trim_start_matches(|c: char| !c.is_ascii_graphic()).to_lowercase();
        let is_kept = content.is_empty() || OPENSM_KEYS.iter().any(|start| key.starts_with(start));
        kept.extend([if is_kept { content } else { "#" }, &line[content.len()..]]);
    }
    kept
}

/// In a QoS policy, `use:` starts a comment in all but name.
fn without_descriptions(text: &str) -> String {
    each_line(text, |line| match line.split_once(':') {
        Some((tag, rest)) if tag.trim() == "use" && rest.contains(char::is_alphanumeric) && !rest.contains('\r') => {
            Some(format!("{tag}: left out"))
        }
        _ => Some(line.to_owned()),
    })
}

fn scale_settings(text: &str) -> String {
    each_line(&without_comments(text, CommentStart::AtWord), scale_setting)
}

/// Other settings keep their names, so that the listing is still seen to be one.
fn scale_setting(line: &str) -> Option<String> {
    let plain = line.trim().trim_start_matches(['!', '*']).trim_start();
    let fields: Vec<&str> = plain.split(':').collect();
    let is_row = fields.len() > 7 && fields[0].starts_with("mm");
    let key = if is_row { fields[6] } else { plain.split_whitespace().next()? };
    let is_structure = plain.starts_with('[') || fields.get(2) == Some(&"HEADER");
    match () {
        () if plain.starts_with(SCALE_TRAILER) => Some(SCALE_TRAILER.into()),
        () if is_structure || key.to_lowercase().starts_with("verbs") => Some(line.to_owned()),
        () if is_row => Some(format!("{}:::", fields[..7].join(":"))),
        () => key.bytes().all(|byte| byte.is_ascii_alphanumeric()).then(|| key.to_owned()),
    }
}
