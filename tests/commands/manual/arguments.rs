//! Finds the calls of `advisor` in a line of shell, and puts them to the real parser.

use clap::error::ErrorKind;

use super::page::Page;

const OPERATORS: [&str; 8] = ["|", "||", "&", "&&", ";", ">", "<", "2>&1"];

/// Each begins with `advisor`.
pub fn calls(line: &str) -> Vec<Vec<String>> {
    let words = shlex::split(line).unwrap_or_else(|| panic!("unbalanced quotes in: {line}"));
    let call = |command: &[String]| {
        let start = command.iter().position(|word| word == "advisor")?;
        let is_run = start == 0 || command[..start] == ["sudo"] || ["clush", "pdsh"].contains(&command[0].as_str());
        is_run.then(|| command[start..].to_vec())
    };
    words.split(|word| OPERATORS.contains(&word.as_str())).filter_map(call).collect()
}

pub fn parse(line: &str) -> Result<(), clap::Error> {
    calls(line).iter().try_for_each(|call| match rdma_advisor::command().try_get_matches_from(call) {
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
