//! OpenSM's files, and what a capture keeps of them. Its options and arguments can hold the fabric's keys.

mod arguments;

use std::sync::LazyLock;

use regex::Regex;

use crate::source::Inputs;
use crate::source::declared::{Daemon, Files, Keep, NamedFile, Redact, Watched, Watchlist};
use crate::source::filters::{CommentStart, each_line, without_comments};
use crate::text::pattern;

const FOLDERS: &[&str] = &["/etc*", "/usr/local/etc/opensm"];
/// How the names of the options that a check uses start.
const KEPT_OPTIONS: [&str; 4] = ["qos", "max", "partition", "routing"];

/// OpenSM also takes a GUID in decimal or octal.
const PARTITIONS_OR_POLICY: Keep = Keep::text("all but comments and descriptions", partitions_or_policy)
    .redacting(Redact::EverythingAndLongNumbers)
    .with_host_fields(port_names);

pub const OPENSM_FILE: NamedFile = NamedFile {
    description: "the options, partitions and QoS policy that OpenSM's arguments or options name",
    keep: Keep::text("the same as of the usual file of its kind", any_file)
        .redacting(Redact::EverythingAndLongNumbers)
        .with_host_fields(port_names),
};

pub const INPUTS: Inputs = Inputs {
    subject: "OpenSM",
    files: &[
        Files {
            folders: FOLDERS,
            names: &["opensm*.conf"],
            keep: Keep::text("the options that start with `qos`, `max`, `partition` or `routing`", options),
        },
        Files { folders: FOLDERS, names: &["partitions*.conf", "qos-policy*.conf"], keep: PARTITIONS_OR_POLICY },
        Files {
            folders: &["/etc/sysconfig", "/etc/default"],
            names: &["opensm"],
            keep: Keep::text("the options in `OPTIONS`, and the files that they name", arguments::saved),
        },
    ],
    named_files: &[OPENSM_FILE],
    looked_up: &[
        "/etc/opensm",
        "/etc/opensm/opensm.conf",
        "/etc/rdma/opensm.conf",
        "/usr/local/etc/opensm/opensm.conf",
    ],
    watched: Watched {
        services: &["opensm"],
        daemons: &[Daemon { name: "opensm", used_value: arguments::used_value }],
        protected_words: &["opensm", "partitions", "policy", "qos"],
        ..Watched::NOTHING
    },
    ..Inputs::NONE
};

/// As in `m_key 0x1`, which no line of OpenSM's other files looks like.
static OPTION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^\W*(?:[a-z\d]+_[a-z\d_]+|guid|qos)[ \t]+[^\s=:,]|_key\b"));

fn any_file(text: &str, watchlist: &Watchlist) -> String {
    let has_options = OPTION.is_match(&without_comments(text, CommentStart::Anywhere));
    if has_options { options(text, watchlist) } else { partitions_or_policy(text, watchlist) }
}

fn options(text: &str, _: &Watchlist) -> String {
    let text = without_comments(text, CommentStart::Anywhere);
    // What is not text must not become a valid, empty file.
    if text.contains(|c: char| c.is_ascii_control() && !c.is_ascii_whitespace()) {
        return "\0".into();
    }
    let mut kept = String::new();
    for line in text.split_inclusive(['\n', '\r']) {
        let content = line.trim_end_matches(['\n', '\r']);
        let key = content.trim_start_matches(|c: char| !c.is_ascii_graphic()).to_lowercase();
        let is_kept = content.is_empty() || KEPT_OPTIONS.iter().any(|start| key.starts_with(start));
        kept.extend([if is_kept { content } else { "#" }, &line[content.len()..]]);
    }
    kept
}

/// In a QoS policy, `use:` starts a comment in all but name.
fn partitions_or_policy(text: &str, _: &Watchlist) -> String {
    each_line(&without_comments(text, CommentStart::Anywhere), |line| match line.split_once(':') {
        Some((tag, rest)) if tag.trim() == "use" && rest.contains(char::is_alphanumeric) && !rest.contains('\r') => {
            Some(format!("{tag}: left out"))
        }
        _ => Some(line.to_owned()),
    })
}

/// As in `port-name: oss01 HCA-1/P1` of a QoS policy.
fn port_names(line: &str) -> Vec<&str> {
    let Some((_, ports)) = line.split_once("port-name:") else { return Vec::new() };
    ports.split(',').filter_map(|port| port.trim().split([' ', '/']).next()).collect()
}
