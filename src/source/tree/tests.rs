//! Links, and missing files, in constructed trees.

use super::coverage::ON_EVERY_NODE;
use super::*;
use crate::reader::inputs::KERNEL_LOG;
use crate::source::constructed::Constructed;

fn captured(manifest: &str) -> impl Source {
    Tree::copied(Constructed::from_text(manifest).into_store(), crate::inputs::of(&[]).not_in_sosreports())
}

fn is_uncaptured<T>(answer: Answer<T>) -> bool {
    matches!(answer, Answer::Unknown(gap) if gap.cause == Cause::NotCaptured)
}

#[test]
fn a_missing_file_is_absent_only_beside_other_entries() {
    let tree = captured("/sys/class/net/ib0/mtu = 2044\n/sys/class/net/ib1/");
    assert_eq!(tree.read("/sys/class/net/ib0/mode"), Answer::Absent);
    assert!(is_uncaptured(tree.read("/sys/class/net/ib1/mode")));
    assert!(is_uncaptured(tree.list("/sys/bus/pci/devices")));
    assert!(is_uncaptured(tree.stat("/usr/sbin/ko2iblnd-probe")));
}

#[test]
fn a_folder_that_every_node_has_is_never_absent() {
    let tree = captured("/etc/hosts = x\n/sys/class/dmi/id = x\n/sys/devices/system/node/online = 0");
    for folder in ON_EVERY_NODE {
        assert!(is_uncaptured(tree.list(folder)), "{folder}");
    }
    assert_eq!(tree.list("/sys/class/nvme"), Answer::Absent);
}

#[test]
fn a_dmesg_that_failed_is_no_clean_log() {
    let log = |text| {
        captured(&format!("/sys/\n/cmd/dmesg.txt = {text}"))
            .observe(&Observation::new(&KERNEL_LOG, &[""; 0]).unwrap())
            .content()
    };
    for failure in ["\"\"", "dmesg: read kernel buffer failed", "timeout: failed to run command 'dmesg'"] {
        assert!(log(failure).is_none(), "{failure}");
    }
    assert!(log("[0.0] Linux version 5.14.0").is_some());
}

#[test]
fn a_sosreport_never_proves_that_there_is_no_rdma_device() {
    let tree = captured("/sys/class/net/eth0/flags = 0x1003\n/sos_commands/pci/");
    assert!(is_uncaptured(tree.list("/sys/class/infiniband")));
}

#[test]
fn an_answer_does_not_depend_on_what_was_asked_before() {
    let manifest = "/sys/real/a/{x,y} = 1\n/sys/real/x = 2\n/sys/real/a/up -> ..\n/sys/class/a -> ../real/a\n\
                        /sys/class/x -> a/x\n/sys/class/gone -> nowhere";
    let names = ["a", "x", "up", "gone", "..", ".", ""];
    let paths = names.map(|a| names.map(|b| names.map(|c| format!("/sys/class/{a}/{b}/{c}"))));
    let answers =
        |tree: &dyn Source, path: &str| (tree.read(path), tree.list(path), tree.link(path), tree.resolve(path));
    let used = captured(manifest);
    for path in paths.as_flattened().as_flattened() {
        for path in [path, parent(path), parent(parent(path))] {
            assert_eq!(answers(&used, path), answers(&captured(manifest), path), "{path}");
        }
    }
}

#[test]
fn links_stay_inside_the_top_folder() {
    let tree = captured(
        "/top/etc/a = inside\n/top/sys/absolute -> /etc/a\n/top/sys/climbing -> ../../../../etc/a\n\
             /top/sys/loop -> loop\n/top/sys/dangling -> gone",
    );
    assert_eq!(tree.read("/sys/absolute"), Answer::Content(b"inside\n".into()));
    assert_eq!(tree.resolve("/sys/climbing"), Answer::Content("/etc/a".into()));
    assert_eq!(tree.read("/sys/loop"), Answer::unknown(Cause::Refused, "/sys/loop (links form a loop)"));
    assert!(is_uncaptured(tree.read("/sys/dangling")));
}
