//! The connections that show which interfaces storage uses, and what a capture keeps of them.

use crate::source::Inputs;
use crate::source::declared::{Command, Files, InSosreport, Keep, OnLiveNode, Query, Redact, Watchlist};
use crate::source::filters::without_other_lines;

pub const RDMA_CONNECTIONS: Command = Command {
    line: "rdma resource show cm_id",
    live: OnLiveNode::Ask(Query::RdmaConnections),
    capture_name: Some("rdma-resource-cm_id.txt"),
    sosreport: InSosreport::NOWHERE,
    keep: Keep::text("the kernel's own connections", kernel_connections),
};

pub const INPUTS: Inputs = Inputs {
    subject: "Connections",
    files: &[Files {
        folders: &["/proc*/net"],
        names: &["tcp", "tcp6"],
        keep: Keep::text("the ends and the state of connections to watched TCP ports", storage_connections)
            .redacting(Redact::SocketTable),
    }],
    commands: &[RDMA_CONNECTIONS],
    ..Inputs::NONE
};

/// These have their module in brackets, where others have a program.
fn kernel_connections(text: &str, _: &Watchlist) -> String {
    without_other_lines(text, |line| !line.contains(" comm ") || line.contains(" comm ["))
}

fn storage_connections(table: &str, watchlist: &Watchlist) -> String {
    let has_watched_port = |end: &str| {
        let port = end.rsplit_once(':').and_then(|(_, port)| u16::from_str_radix(port, 16).ok());
        port.is_some_and(|port| watchlist.has_tcp_port(port))
    };
    let mut kept = String::new();
    for line in table.lines() {
        let cells: Vec<&str> = line.split_whitespace().take(4).collect();
        if cells.iter().skip(1).any(|cell| has_watched_port(cell)) {
            kept += &(cells.join(" ") + "\n");
        }
    }
    if table.is_empty() { kept } else { format!("sl local_address rem_address st\n{kept}") }
}
