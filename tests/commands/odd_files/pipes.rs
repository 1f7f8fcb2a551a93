//! Pipes and devices, where a file is expected and as the output.

use std::process::Command;
use std::thread;

use super::{capped, check};
use crate::common::{BINARY, Output, Tree, rates, repository};

/// `$0` is the binary, and `$1` a file of results.
fn in_bash(script: &str) -> Output {
    let mut bash = Command::new("timeout");
    bash.args(["120", "bash", "-c", script, BINARY, "testdata/results/lustre/lst-after.txt"]);
    Output::of(bash.current_dir(repository()))
}

#[test]
fn a_fifo_without_a_writer_or_a_device_is_refused() {
    let tree = &Tree::new("use demo");
    let (rules, fifo) = (tree.beside("rules"), tree.beside("rules/a.yaml"));
    std::fs::create_dir(&rules).unwrap();
    assert_eq!(Output::of(Command::new("mkfifo").arg(&fifo)).status, 0);
    thread::scope(|scope| {
        for (file, cause) in [(&*fifo, "a pipe that nothing writes to"), ("/dev/zero", "a device or socket")] {
            for flag in ["--config", "--result", "--baseline"] {
                scope.spawn(move || check(tree, &[flag, file]).refuses(&[cause]));
            }
            for command in ["qos", "fleet"] {
                scope.spawn(move || capped(&[command, file]).refuses(&[cause]));
            }
            capped(&["check", "--root", file]).refuses(&["neither a directory nor a regular file"]);
        }
        check(tree, &["--rules", &rules]).refuses(&["a.yaml: a pipe that nothing writes to"]);
    });
}

#[test]
fn a_pipe_with_a_writer_is_read_however_slow() {
    for script in [
        r#""$0" results --format json <(sleep 4; cat "$1")"#,
        r#"cat "$1" | "$0" results --format json - --config <(true)"#,
        r#""$0" results --format json - --config /dev/null <"$1""#,
    ] {
        assert_eq!(rates(&in_bash(script).json()), [1_312_355_779.0, 2_173_317_065.0], "{script}");
    }
    let diff = in_bash(r#""$0" diff --format json <("$0" demo --format json) testdata/nodes/lustre.node"#).json();
    assert_eq!(diff["old_host"], "sample");
}

#[test]
fn an_endless_pipe_is_refused() {
    in_bash(r#"yes | "$0" results -"#).refuses(&["larger than 16 MiB"]);
}

#[test]
fn a_closed_pipe_changes_no_commands_status() {
    let tree = Tree::new("");
    let capture = format!("capture --root nodes/demo.node -o {}", tree.write_beside("a.tar.gz", ""));
    for (command, status) in [
        ("--help", 0),
        ("--version", 0),
        ("nonsense", 3),
        ("check --root nodes/demo.node", 1),
        ("check --root nodes/demo.node --output /dev/stdout", 1),
        ("check --root nowhere --format nagios", 3),
        ("explain ib-link-narrow --root nodes/demo.node", 0),
        ("facts --root nodes/demo.node", 0),
        ("fix --root nodes/demo.node", 0),
        (&capture, 0),
        ("diff nodes/lustre.node nodes/demo.node", 1),
        ("fleet --test-rules", 0),
        ("fleet formats/1/report.json --fail-on never", 0),
        ("qos --want 1=70% --root nodes/demo.node", 0),
        ("probe --help", 0),
        ("results results/lustre/obdfilter-survey.txt", 0),
        ("rules list", 0),
        ("rules test ib-link-narrow", 0),
        ("serve --config nowhere", 3),
        ("demo", 0),
    ] {
        let (_, writer) = std::io::pipe().unwrap();
        let mut advisor = Command::new(BINARY);
        advisor.args(command.split(' ')).current_dir(repository().join("testdata"));
        let ended = advisor.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{command}");
    }
}
