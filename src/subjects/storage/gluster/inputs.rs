//! What is read of Gluster, and what a capture keeps of it.

use crate::source::Inputs;
use crate::source::declared::{
    Command, Files, Folders, InSosreport, Keep, Names, OnLiveNode, Program, Rerun, Watched, Watchlist,
};
use crate::source::filters::{keyfile, only};

pub const GLUSTERD_PORT: u16 = 24007;
pub const MOUNT_TYPES: &[&str] = &["fuse.glusterfs", "glusterfs"];
pub const MOUNT_OPTIONS: &[&str] = &["transport"];

pub const VERSION: Command = Command {
    line: "glusterfs --version",
    live: OnLiveNode::Run(Program {
        needs_root: false,
        needs_module: None,
        folder: None,
        rerun: Rerun::WhenFileChanges("/usr/sbin/glusterfs"),
    }),
    capture_name: Some("glusterfs-version.txt"),
    sosreport: InSosreport::NOWHERE,
    keep: Keep::VERSION,
};

/// As text or XML.
pub const VOLUME_INFO: Command = Command {
    line: "gluster volume info",
    live: OnLiveNode::Never("a server has the volumes' files"),
    capture_name: Some("gluster-volume-info.txt"),
    sosreport: InSosreport::Files(&["gluster/gluster_volume_info"]),
    keep: Keep::text("each volume's name, type, status, transport and number of bricks", volume_info),
};

const VOLUME_SETTINGS: &[&str] = &["type", "count", "status", "replica_count", "transport-type"];
#[rustfmt::skip]
const VOLUME_INFO_LABELS: [&str; 12] = [
    "No volumes present", "Volume Name:", "Type:", "Status:", "Number of Bricks:", "Transport-type:",
    "<count>0<", "<volume>", "<name>", "<statusStr>", "<replicaCount>", "<transport>",
];

pub const INPUTS: Inputs = Inputs {
    subject: "Gluster",
    files: &[Files {
        folders: &["/var/lib/glusterd/vols/*"],
        names: &["info"],
        keep: Keep::text("type, status, transport and number of bricks", |text, _| {
            keyfile::settings(text, VOLUME_SETTINGS)
        }),
    }],
    folders: &[Folders { paths: &["/var/lib/glusterd/vols"], keep: Names::All }],
    commands: &[VERSION, VOLUME_INFO],
    watched: Watched {
        mount_kinds: MOUNT_TYPES,
        mount_options: MOUNT_OPTIONS,
        tcp_ports: &[GLUSTERD_PORT],
        services: &["gluster"],
        protected_words: &["gluster", "glusterfs"],
        ..Watched::NOTHING
    },
    ..Inputs::NONE
};

fn volume_info(text: &str, _: &Watchlist) -> String {
    only(text, |line| VOLUME_INFO_LABELS.iter().any(|label| line.trim().starts_with(label)))
}
