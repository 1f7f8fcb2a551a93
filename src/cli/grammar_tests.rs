//! Puts each call of `advisor` in the manual and in `--help` to the real parser.

#[path = "../../tests/common/manual_page.rs"]
mod manual_page;

use clap::error::ErrorKind;
use clap::{Command, CommandFactory};

use super::Cli;
use manual_page::Page;

const OPERATORS: [&str; 8] = ["|", "||", "&", "&&", ";", ">", "<", "2>&1"];

/// The calls of `advisor` in a line of shell.
fn calls(line: &str) -> Vec<Vec<String>> {
    let words = shlex::split(line).unwrap_or_else(|| panic!("unbalanced quotes in: {line}"));
    let call = |command: &[String]| {
        let start = command.iter().position(|word| word == "advisor")?;
        let is_run = start == 0 || command[..start] == ["sudo"] || ["clush", "pdsh"].contains(&command[0].as_str());
        is_run.then(|| command[start..].to_vec())
    };
    words.split(|word| OPERATORS.contains(&word.as_str())).filter_map(call).collect()
}

fn parse(line: &str) -> Result<(), clap::Error> {
    calls(line).iter().try_for_each(|call| match Cli::command().try_get_matches_from(call) {
        Err(error) if error.use_stderr() => Err(error),
        _ => Ok(()),
    })
}

/// A sentence may leave arguments out, or put a placeholder for a value.
#[test]
fn commands_and_options_that_the_prose_names_exist() {
    let is_unknown = |span: &str| {
        parse(span)
            .is_err_and(|error| matches!(error.kind(), ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand))
    };
    for page in Page::all() {
        for span in page.code_spans.iter().filter(|span| span.starts_with("advisor ")) {
            assert!(!is_unknown(span), "{}: {span}", page.path);
        }
    }
    assert!(is_unknown("advisor check --no-such") && is_unknown("advisor rules show"));
}

#[test]
fn every_example_in_the_manual_parses_even_if_it_is_not_run() {
    for page in Page::all() {
        for (line, _) in page.blocks.iter().filter_map(|block| block.commands()).flatten() {
            parse(line).unwrap_or_else(|error| panic!("{}: {line}: {error}", page.path));
        }
    }
    assert!(parse("clush -a advisor check --no-such | less").is_err());
}

/// `path` holds the words after `advisor`.
fn check_help(command: &Command, path: &[&str]) {
    let help = command.clone().term_width(100).render_long_help().to_string();
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let examples = Vec::from_iter(text.lines().skip_while(|line| !line.starts_with("Example")).skip(1));
    for line in &examples {
        assert!(help.contains(line), "the help wraps this, so it cannot be copied: {line}");
        parse(line).unwrap_or_else(|error| panic!("{line}: {error}"));
    }
    let is_own = |call: Vec<String>| call.iter().skip(1).take(path.len()).eq(path);
    assert!(examples.iter().flat_map(|line| calls(line)).any(is_own), "{path:?} has no example");
    assert!(command.get_about().is_some(), "{path:?} does not say what it does");
    for argument in command.get_arguments() {
        assert!(argument.get_help().is_some(), "{path:?} does not explain {}", argument.get_id());
    }
    command.get_subcommands().for_each(|inner| check_help(inner, &[path, &[inner.get_name()]].concat()));
}

#[test]
fn every_command_explains_its_arguments_and_has_an_example_that_parses() {
    check_help(&Cli::command(), &[]);
}
