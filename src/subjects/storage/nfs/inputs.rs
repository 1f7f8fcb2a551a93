//! What is read of NFS, and what a capture keeps of it.

use crate::source::Inputs;
use crate::source::declared::{Files, Keep, Watched, Watchlist};
use crate::source::filters::each_line;

pub const TCP_PORT: u16 = 2049;
pub const MOUNT_TYPES: &[&str] = &["nfs", "nfs4"];
pub const MOUNT_OPTIONS: &[&str] = &["proto", "addr", "clientaddr", "rsize", "wsize", "vers"];

pub const INPUTS: Inputs = Inputs {
    subject: "NFS",
    files: &[
        Files { folders: &["/proc/fs/nfsd"], names: &["portlist"], keep: Keep::WHOLE },
        Files { folders: &["/var/lib/nfs"], names: &["etab"], keep: Keep::text("the number of exports", exports) },
    ],
    watched: Watched {
        modules: &["rpcrdma", "svcrdma", "xprtrdma"],
        mount_kinds: MOUNT_TYPES,
        mount_options: MOUNT_OPTIONS,
        tcp_ports: &[TCP_PORT],
        services: &["nfs"],
        protected_words: &["nfs", "nfs0"],
        ..Watched::NOTHING
    },
    ..Inputs::NONE
};

fn exports(text: &str, _: &Watchlist) -> String {
    each_line(text, |line| (!line.trim().is_empty()).then(|| "/left-out".into()))
}
