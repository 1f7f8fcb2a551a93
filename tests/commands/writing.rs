//! `--output` and `capture -o` lose no file.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::process::Command;

use crate::common::{BINARY, Output, Tree, advisor};

fn shell(tree: &Tree, script: &str) -> Output {
    Output::of(Command::new("bash").args(["-c", script]).env("A", BINARY).current_dir(tree.beside("")))
}

fn names(tree: &Tree) -> Vec<String> {
    let entries = fs::read_dir(tree.beside("")).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_link_stays_and_its_target_is_replaced_whole_or_not_at_all() {
    let tree = Tree::new("use connectx3");
    let real = tree.write_beside("real.json", "old");
    symlink("real.json", tree.beside("link.json")).unwrap();
    let write = "$A check --root node --format json --output link.json";
    shell(&tree, &format!("trap '' XFSZ; ulimit -f 4; {write}")).refuses(&["link.json", "too large"]);
    assert_eq!(fs::read_to_string(&real).unwrap(), "old");
    assert_eq!(names(&tree), ["link.json", "node", "real.json"]);

    assert_eq!(shell(&tree, write).status, 0);
    assert!(fs::read_to_string(&real).unwrap().starts_with("{\"schema\""));
    assert!(fs::symlink_metadata(tree.beside("link.json")).unwrap().is_symlink());
}

#[test]
fn a_new_capture_is_private_behind_a_link_too() {
    let tree = Tree::new("use connectx3");
    symlink("today.tar.gz", tree.beside("latest.tar.gz")).unwrap();
    assert_eq!(shell(&tree, "umask 022; $A capture --root node -o latest.tar.gz").status, 0);
    assert_eq!(fs::metadata(tree.beside("today.tar.gz")).unwrap().mode() & 0o777, 0o600);
}

#[test]
fn a_replaced_file_keeps_its_owner_and_mode() {
    let tree = Tree::new("use connectx3");
    let file = tree.write_beside("node.prom", "");
    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    if chown(&file, Some(1234), Some(4321)).is_err() {
        eprintln!("SKIPPED in part: only root can give a file away");
    }
    let access = || fs::metadata(&file).map(|metadata| (metadata.uid(), metadata.gid(), metadata.mode())).unwrap();
    let before = access();
    assert_eq!(tree.run(&["check", "--format", "prometheus", "--output", &file]).status, 0);
    assert_eq!(access(), before);
    assert!(fs::read_to_string(&file).unwrap().contains("advisor_status"));
}

#[test]
fn standard_output_by_name_is_written_to_and_not_replaced() {
    let tree = Tree::new("use connectx3");
    shell(&tree, "echo first >log; $A check --root node --format line --output /dev/stdout >>log; cat log")
        .says(&["first\nok"]);
}

#[test]
fn no_input_is_written_over_under_any_name() {
    let tree = Tree::new("use lustre");
    let prepare = "$A capture --root node -o c.tar.gz; ln c.tar.gz hard; ln -s c.tar.gz soft; mkdir reports waivers
        $A check --root node --format json >reports/a.json; echo 'waivers: [waivers]' >c.yaml; echo [] >waivers/w.yaml
        echo 'use demo' >inner.node; echo 'use inner' >outer.node; : >node/real; ln -s ../../real node/etc/modprobe.d/b.conf";
    assert_eq!(shell(&tree, prepare).status, 0);
    fs::copy(crate::common::repository().join("testdata/results/lustre/ib_send_bw.txt"), tree.beside("bw.txt"))
        .unwrap();
    for (command, output) in [
        ("check --root c.tar.gz", "c.tar.gz"),
        ("check --root c.tar.gz", "hard"),
        ("check --root c.tar.gz", "soft"),
        ("check --root node", "node/proc/cmdline"),
        ("check --root node", "node/etc/modprobe.d/b.conf"),
        ("check --root outer.node", "inner.node"),
        ("check --root node --baseline reports/a.json", "reports/a.json"),
        ("check --root node --result bw.txt", "bw.txt"),
        ("check --root node --config c.yaml", "c.yaml"),
        ("check --root node --config c.yaml", "waivers/w.yaml"),
        ("capture --redact --root c.tar.gz", "c.tar.gz"),
        ("fleet reports", "reports/a.json"),
        ("fleet - <reports/a.json", "reports/a.json"),
    ] {
        let before = fs::read(tree.beside(output)).unwrap();
        shell(&tree, &format!("$A {command} --output {output}")).refuses(&[output, "is read as input"]);
        assert_eq!(fs::read(tree.beside(output)).unwrap(), before);
    }
    let beside_the_data = tree.root.join("report.json");
    for _ in 0..2 {
        let arguments = ["check", "--root", tree.root.to_str().unwrap(), "--output", beside_the_data.to_str().unwrap()];
        assert_eq!(advisor(&arguments).stderr, "");
    }
}
