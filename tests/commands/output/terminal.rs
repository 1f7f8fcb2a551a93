//! Progress is drawn on a terminal and erased, and never reaches a pipe or a file.

use std::fs;
use std::process::{Command, Stdio};

use crate::common::{BINARY, Output, Tree};

const ERASE_LINE: &str = "\x1b[2K";

/// All that a shell command writes to a pseudo-terminal. It finds the binary, a node and a free path in variables.
fn on_terminal(tree: &Tree, command: &str) -> String {
    let mut script = Command::new("script");
    script.args(["-qc", command, "/dev/null"]).stdin(Stdio::null()).env("SHELL", "/bin/sh").env("TERM", "xterm");
    Output::of(script.env("ADVISOR", BINARY).env("NODE", &tree.root).env("FILE", tree.beside("file"))).stdout
}

#[test]
fn a_sample_shows_a_bar_that_is_erased_before_the_report() {
    let tree = Tree::new("use connectx3");
    let screen = on_terminal(&tree, "stty cols 80 rows 24; $ADVISOR check --root $NODE --sample 2 --format line");
    let (drawn, left) = screen.rsplit_once(ERASE_LINE).unwrap_or_else(|| panic!("{screen:?}"));
    assert!(drawn.contains("% watching counters for 2 s"), "{screen:?}");
    assert!(left.starts_with("ok") && !left.contains("watching"), "{screen:?}");
}

#[test]
fn a_bar_fits_a_narrow_window_and_stays_out_of_standard_output() {
    let tree = Tree::new("use connectx3");
    let screen = on_terminal(&tree, "stty cols 32 rows 24; $ADVISOR check --root $NODE --sample 2 >$FILE");
    let frames = screen.replace(ERASE_LINE, "");
    assert!(frames.contains("% watching") && frames.split('\r').all(|frame| frame.len() <= 32), "{screen:?}");
    assert_eq!(fs::read_to_string(tree.beside("file")).unwrap(), tree.run(&["check", "--sample", "0.1"]).stdout);
}

#[test]
fn nothing_is_drawn_off_a_terminal() {
    let tree = Tree::new("use connectx3");
    let piped = tree.run(&["check", "--sample", "1"]);
    assert!(piped.stderr.is_empty() && !piped.stdout.contains(['\x1b', '\r']), "{:?}", piped.stderr);
    assert_eq!(tree.run(&["capture", "--sample", "1", "-o", &tree.beside("node.tar.gz")]).stderr, "");
    let screen = on_terminal(&tree, "$ADVISOR check --root $NODE --sample 1 --format line 2>$FILE");
    assert!(screen.starts_with("ok"), "{screen:?}");
    assert_eq!(fs::read_to_string(tree.beside("file")).unwrap(), "");
}
