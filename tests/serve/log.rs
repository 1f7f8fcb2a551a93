//! The daemon's log: its priorities under systemd, and what `-v` adds.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::process::Command;

use crate::common::{BINARY, Output, Tree};
use crate::daemon::{Process, curl, eventually, set};

/// A daemon whose standard error is a file.
struct Logged {
    process: Process,
    file: String,
}

impl Logged {
    /// With `is_journal`, the file stands in for systemd's journal. Otherwise the variable names another stream.
    fn start(tree: &Tree, arguments: &[&str], is_journal: bool) -> Self {
        let config = tree.write_beside("advisor.yaml", "interval_seconds: 1\nstate_directory: state");
        let file = tree.beside("log");
        let stream = File::create(&file).unwrap();
        let journal = fs::metadata(if is_journal { &file } else { &config }).unwrap();
        let mut command = Command::new(BINARY);
        command.args(["serve", "--listen", "127.0.0.1:0", "--config", &config]).args(arguments);
        command.env("JOURNAL_STREAM", format!("{}:{}", journal.dev(), journal.ino()));
        Self { process: Process(command.stderr(stream).spawn().unwrap()), file }
    }

    /// Waits for a whole line that starts with `start`, and gives the rest of it.
    #[track_caller]
    fn await_line(&self, start: &str) -> String {
        let find = || {
            let log = fs::read_to_string(&self.file).unwrap();
            log.split_inclusive('\n').find_map(|line| Some(line.strip_prefix(start)?.strip_suffix('\n')?.to_owned()))
        };
        eventually(&format!("it logs {start:?}"), || find().is_some());
        find().unwrap()
    }
}

#[test]
fn the_journal_gets_a_priority_with_each_line() {
    let tree = Tree::new("use connectx3\n/sys/class/net/ib0/mtu = 2044");
    let daemon = Logged::start(&tree, &["-v", "--root", tree.root.to_str().unwrap()], true);
    daemon.await_line("<6>advisor: serving http://");
    daemon.await_line("<4>advisor: warning ipoib-connected-small-mtu (ib0)");
    daemon.await_line("<7>advisor: debug: check 1 took ");
    set(&tree, "/sys/class/net/ib0/mtu", 65520);
    daemon.await_line("<6>advisor: cleared ipoib-connected-small-mtu (ib0)");
    set(&tree, "/sys/class/infiniband/mlx4_0/ports/1/phys_state", "2: Polling");
    set(&tree, "/sys/class/infiniband/mlx4_0/ports/1/state", "1: DOWN");
    daemon.await_line("<3>advisor: critical port-down (mlx4_0/1)");
}

#[test]
fn a_redirected_log_has_no_priorities_and_twice_v_adds_requests() {
    let tree = Tree::new("use roce");
    let daemon = Logged::start(&tree, &["-vv", "--root", tree.root.to_str().unwrap()], false);
    let url = daemon.await_line("advisor: serving ");
    assert_eq!(curl(&format!("{url}?token=secret"), &[]).status, 200);
    assert_eq!(daemon.await_line("advisor: trace: GET "), "/report: 200 OK");
}

/// The id of the process that reads this machine for `parent`.
fn reader_of(parent: &Process) -> String {
    let status_line = format!("\nPPid:\t{}\n", parent.0.id());
    let mut processes = fs::read_dir("/proc").unwrap().flatten();
    let reader = processes
        .find(|entry| fs::read_to_string(entry.path().join("status")).is_ok_and(|text| text.contains(&status_line)));
    reader.unwrap().file_name().into_string().unwrap()
}

#[test]
fn v_names_a_read_that_hangs_and_its_time() {
    let tree = Tree::new("/sys/");
    let daemon = Logged::start(&tree, &["-v"], false);
    daemon.await_line("advisor: debug: check 1 took ");
    // A stopped reader is as silent as one that is stuck in a driver. The daemon kills it.
    let stop = format!("kill -STOP {}", reader_of(&daemon.process));
    assert_eq!(Output::of(Command::new("sh").args(["-c", &stop])).status, 0);
    let line = daemon.await_line("advisor: debug: gave up on ");
    let (_, time) = line.rsplit_once(" after ").unwrap();
    assert!(time.strip_suffix(" s").unwrap().parse::<f64>().unwrap() >= 1.9, "{line}");
}
