//! The machine that runs the tests, whatever it has. tests/lab covers real RDMA devices.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::common::{BINARY, Output, Tree, advisor};

const NOBODY: u32 = 65534;

/// Runs a copy of the binary as an ordinary user, whoever runs the tests.
fn as_ordinary_user(tree: &Tree, arguments: &[&str]) -> Output {
    let copy = tree.beside("advisor");
    // A copy made by this process could still be open for writing in a child that another test is forking.
    assert_eq!(Output::of(Command::new("cp").args([BINARY, &copy])).status, 0);
    let mut command = Command::new(&copy);
    if fs::metadata(&copy).unwrap().uid() == 0 {
        command.uid(NOBODY).gid(NOBODY);
    }
    Output::of(command.args(arguments).current_dir("/"))
}

#[test]
fn this_machine_is_checked_with_and_without_privileges() {
    let arguments = ["check", "--format", "json"];
    let kernel = fs::read_to_string("/proc/sys/kernel/osrelease").unwrap();
    let online = Output::of(Command::new("getconf").arg("_NPROCESSORS_ONLN")).stdout;
    for output in [advisor(&arguments), as_ordinary_user(&Tree::new("/sys/"), &arguments)] {
        let report = output.json();
        assert_eq!((report["facts"]["host"]["kernel"].as_str(), output.stderr.as_str()), (Some(kernel.trim()), ""));
        let policies = report["facts"]["cpu"].as_array().unwrap();
        assert_eq!(policies.iter().map(|cpus| cpus["count"].as_u64().unwrap()).sum::<u64>().to_string(), online.trim());
        let expected =
            ["ok", "warning", "critical", "unknown"].iter().position(|status| report["status"] == *status).unwrap_or(0);
        assert_eq!(output.status, expected as i32);
    }
}

#[test]
fn what_is_denied_is_unknown_and_says_so() {
    let tree = Tree::new("use connectx3\n/sys/class/net/ib0/mtu = 2044");
    fs::set_permissions(tree.root.join("sys/class/net/ib0/mtu"), fs::Permissions::from_mode(0o000)).unwrap();
    let report = as_ordinary_user(&tree, &["check", "--format", "json", "--root", tree.root.to_str().unwrap()]).json();
    let unknown = report["unknown"]
        .as_array()
        .unwrap()
        .iter()
        .find(|unknown| unknown["rule"] == "ipoib-connected-small-mtu")
        .unwrap();
    assert_eq!([&unknown["subject"], &unknown["reason"]], ["ib0", "permission denied: /sys/class/net/ib0/mtu"]);
}
