use clap::Command;

use super::arguments::{calls, parse};
use crate::common::advisor;

/// `path` holds the words after `advisor`.
fn check(command: &Command, path: &[&str]) {
    let help = advisor(&[path, &["--help"]].concat());
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let examples = Vec::from_iter(text.lines().skip_while(|line| !line.starts_with("Example")).skip(1));
    // One that the help wraps cannot be copied.
    help.says(&examples);
    examples.iter().for_each(|line| parse(line).unwrap_or_else(|error| panic!("{line}: {error}")));
    let is_own = |call: Vec<String>| call.iter().skip(1).take(path.len()).eq(path);
    assert!(examples.iter().flat_map(|line| calls(line)).any(is_own), "{path:?} has no example");
    assert!(command.get_about().is_some(), "{path:?} does not say what it does");
    for argument in command.get_arguments() {
        assert!(argument.get_help().is_some(), "{path:?} does not explain {}", argument.get_id());
    }
    command.get_subcommands().for_each(|inner| check(inner, &[path, &[inner.get_name()]].concat()));
}

#[test]
fn every_command_explains_its_arguments_and_has_an_example_that_parses() {
    check(&rdma_advisor::command(), &[]);
}
