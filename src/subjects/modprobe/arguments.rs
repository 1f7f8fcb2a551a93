//! Splits a module's option string as the kernel does.

use super::syntax::{Directive, Line, is_c_space};
use crate::fact::Evidence;

const LONG_LINE: usize = 100;

/// One `name=value` word.
#[derive(Clone, Debug)]
pub struct Argument<'a> {
    /// Dashes are underscores, as the kernel treats them alike.
    pub name: String,
    /// `None` for a bare name.
    pub value: Option<String>,
    pub line: &'a Line,
    /// After a `#` on its line, which the author took for a comment.
    pub follows_hash: bool,
    /// After a bare `--`, where the kernel stops reading.
    pub follows_double_dash: bool,
}

impl Argument<'_> {
    /// Its line, without the other options if they would bury it.
    pub fn evidence(&self) -> Evidence {
        let mut evidence = self.line.evidence();
        if evidence.value.len() > LONG_LINE && !self.follows_hash {
            let start: Vec<&str> = self.line.text.split_whitespace().take(2).collect();
            let value = self.value.as_ref().map(|value| format!("={value}")).unwrap_or_default();
            evidence.value = format!("{} ... {}{value} ...", start.join(" "), self.name);
        }
        evidence
    }
}

/// The words of `text` with their offsets. Double quotes group.
pub fn words(text: &str) -> Vec<(usize, &str)> {
    let (mut in_quotes, mut offset) = (false, 0);
    let pieces = text.split(|c| {
        in_quotes ^= c == '"';
        is_c_space(c) && !in_quotes
    });
    let located = pieces.map(|word| {
        offset += word.len() + 1;
        (offset - word.len() - 1, word)
    });
    located.filter(|(_, word)| !word.is_empty()).collect()
}

/// The arguments of `options` lines that are passed together. An unclosed quote runs on into the next line.
pub fn parse<'a>(lines: &[&'a Line]) -> Vec<Argument<'a>> {
    let (mut joined, mut starts) = (String::new(), Vec::new());
    for line in lines {
        starts.push(joined.len());
        if let Directive::Options { text, .. } = &line.directive {
            joined.extend([text, " "]);
        }
    }
    let (mut arguments, mut line_with_hash, mut follows_double_dash) = (Vec::new(), None, false);
    let mut is_detached_value = false;
    for (offset, word) in words(joined.strip_suffix(' ').unwrap_or(&joined)) {
        let index = starts.partition_point(|&start| start <= offset) - 1;
        if word.starts_with('#') {
            line_with_hash = Some(index);
        }
        follows_double_dash |= word == "--";
        // In `a = 1` the bare `a` is the mistake; the other two words add nothing.
        if !std::mem::replace(&mut is_detached_value, word == "=") && !word.starts_with(['#', '=']) && word != "--" {
            let (name, value) = split(word);
            arguments.push(Argument {
                name,
                value,
                line: lines[index],
                follows_hash: line_with_hash == Some(index),
                follows_double_dash,
            });
        }
    }
    arguments
}

fn split(word: &str) -> (String, Option<String>) {
    fn unquoted(text: &str) -> &str {
        text.strip_prefix('"').map_or(text, |inner| inner.strip_suffix('"').unwrap_or(inner))
    }
    let word = unquoted(word);
    let (name, value) =
        word.split_once('=').map_or((word, None), |(name, value)| (name, Some(unquoted(value).to_owned())));
    (name.replace('-', "_"), value)
}
