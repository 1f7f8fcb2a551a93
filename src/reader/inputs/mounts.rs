//! What a capture keeps of the table of mounts and of fstab.

use crate::source::declared::{Keep, Watchlist};
use crate::source::filters::each_line;

/// The options without a value that a check reads.
const FLAGS: [&str; 3] = ["rdma", "noauto", "x-systemd.automount"];

pub const CURRENT: Keep =
    Keep::text("of mounts of a watched type: server, export, mount point and the watched options", current)
        .with_host_fields(servers);
pub const FSTAB: Keep =
    Keep::text("the same as of `mounts`, and the flags `rdma`, `noauto` and `x-systemd.automount`", fstab)
        .with_host_fields(servers);

fn current(text: &str, watchlist: &Watchlist) -> String {
    each_line(text, |line| match line.split_whitespace().count() {
        // A table with a short line counts as damaged.
        ..4 => Some("#".into()),
        _ => Some(kept_entry(line, watchlist, Watchlist::has_mount_kind)),
    })
}

fn fstab(text: &str, watchlist: &Watchlist) -> String {
    each_line(text, |line| Some(kept_entry(line, watchlist, Watchlist::has_fstab_kind)))
}

fn kept_entry(line: &str, watchlist: &Watchlist, is_watched: fn(&Watchlist, &str) -> bool) -> String {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [source, target, kind, options, ..] if is_watched(watchlist, kind) && !source.starts_with('#') => {
            let flags = options.split(',').filter(|option| FLAGS.contains(option));
            let options: Vec<&str> = ["rw"].into_iter().chain(flags).chain(watchlist.mount_options(options)).collect();
            format!("{source} {target} {kind} {}", options.join(","))
        }
        _ => "# left out - -".into(),
    }
}

/// As in `a:/export` and `a@net,b@net:c@net:/name`.
fn servers(line: &str) -> Vec<&str> {
    let Some((hosts, _)) = line.split_once(":/").or(line.split_once(':')) else { return Vec::new() };
    hosts.split([',', ':']).filter_map(|host| host.split('@').next()).collect()
}
