//! `-v`, which adds lines to standard error and changes nothing else.

use crate::common::{Tree, advisor};

#[test]
fn twice_v_names_each_read_of_this_machine_with_its_time() {
    for arguments in [["-vv", "facts"], ["facts", "-vv"]] {
        let output = advisor(&arguments);
        assert!(output.json()["host"].is_object());
        let read = output.stderr.lines().find(|line| line.contains(" /proc/sys/kernel/osrelease "));
        assert!(read.is_some_and(|line| line.ends_with(" ms") || line.ends_with(" s")), "{}", output.stderr);
        assert!(output.stderr.lines().all(|line| line.starts_with("advisor: ")), "{}", output.stderr);
    }
    assert!(!advisor(&["facts", "-v"]).stderr.contains("trace: "));
    assert_eq!(advisor(&["facts"]).stderr, "");
}

#[test]
fn the_report_and_the_status_stay_the_same() {
    let tree = Tree::new("use lustre-half-speed");
    let (plain, logged) = (tree.check(), tree.run(&["check", "-vv"]));
    assert_eq!((plain.status, plain.stdout), (logged.status, logged.stdout));
}

#[test]
fn a_message_is_one_printable_line() {
    let output = advisor(&["check", "--root", "/nonexistent\n<0>forged\x1b[2J"]);
    assert_eq!(output.stderr, "advisor: /nonexistent\\n<0>forged\\u{1b}[2J: No such file or directory\n");
}
