//! Splits a modprobe.d file into lines and directives exactly as kmod does, mistakes included.

use std::sync::Arc;

use crate::fact::Evidence;
use crate::text::{self, excerpt};

#[derive(Clone, Debug, PartialEq)]
pub enum Directive {
    Alias {
        pattern: String,
        module: String,
    },
    Options {
        module: String,
        text: String,
    },
    Install {
        pattern: String,
        command: String,
    },
    Remove {
        pattern: String,
    },
    Softdep {
        pattern: String,
        pre: Vec<String>,
        post: Vec<String>,
    },
    Blacklist {
        module: String,
    },
    /// A dropped line whose intent we cannot tell.
    Unintelligible,
}

/// What modprobe does with a line.
#[derive(Clone, Debug, PartialEq)]
pub enum Handling {
    Read,
    /// modprobe reads the file but rejects the line, for the reason given.
    Dropped(String),
    /// It continues a comment that ends in a backslash.
    Swallowed,
    /// The file at this path has the same name, and hides the line's file.
    Masked(Arc<str>),
    /// modprobe does not read the file, for the reason given.
    NeverRead(&'static str),
}

#[derive(Clone, Debug)]
pub struct Line {
    pub path: Arc<str>,
    /// The number of its first line in the file. `None` on the kernel command line.
    pub number: Option<usize>,
    pub text: String,
    /// For a dropped line, what its author meant.
    pub directive: Directive,
    pub handling: Handling,
}

impl Line {
    pub fn evidence(&self) -> Evidence {
        Evidence::new(&self.path, self.number, excerpt(&self.text, 400))
    }

    pub fn place(&self) -> String {
        self.evidence().place()
    }
}

const COMMANDS: [&str; 7] = ["alias", "blacklist", "install", "options", "remove", "softdep", "weakdep"];
/// No module has a longer name. Each line that continues an `options` line gets a copy of it.
const MAX_NAME_BYTES: usize = 255;
const BLANKS: [char; 2] = [' ', '\t'];

/// The lines that are not comments or blank.
pub fn parse_file(path: &str, bytes: &[u8]) -> Vec<Line> {
    if let Some(decoded) = text::utf16(bytes) {
        let dropped = Handling::Dropped("the file is saved as UTF-16".into());
        return parse_file(path, decoded.as_bytes())
            .into_iter()
            .map(|line| Line { handling: dropped.clone(), ..line })
            .collect();
    }
    let physical: Vec<&[u8]> = bytes.split(|&byte| byte == b'\n').collect();
    let mut file = ParsedFile { path: path.into(), physical, lines: Vec::new() };
    for (numbers, text) in logical_lines(bytes) {
        if text.trim_start_matches('\u{feff}').trim_start().starts_with('#') {
            file.add_lines_after_carriage_returns(numbers.start, &text);
        }
        if text.starts_with('#') {
            numbers.skip(1).for_each(|number| file.add_line_swallowed_by_comment(number));
        } else {
            file.add_line(numbers.start, &text);
        }
    }
    file.lines
}

struct ParsedFile<'a> {
    path: Arc<str>,
    /// The file's lines before continuations are joined.
    physical: Vec<&'a [u8]>,
    lines: Vec<Line>,
}

impl ParsedFile<'_> {
    fn push(&mut self, number: usize, text: &str, directive: Directive, handling: Handling) {
        self.lines.push(Line { path: self.path.clone(), number: Some(number), text: text.into(), directive, handling });
    }

    fn add_line(&mut self, number: usize, text: &str) {
        match parse_directive(text) {
            Ok(Some(directive)) => self.push(number, text, directive, Handling::Read),
            Ok(None) => {}
            Err(cause) => {
                let above = number.checked_sub(2).and_then(|index| self.physical.get(index));
                let follows_backslash = above.is_some_and(|above| above.trim_ascii_end().ends_with(b"\\"));
                if let Some((directive, cause)) = intended_directive(text, cause, self.lines.last(), follows_backslash)
                {
                    self.push(number, text, directive, Handling::Dropped(cause));
                }
            }
        }
    }

    fn add_lines_after_carriage_returns(&mut self, number: usize, comment: &str) {
        for text in comment.split('\r').skip(1) {
            if let Ok(Some(directive)) = parse_directive(text) {
                let cause = "a carriage return alone does not end the comment before it";
                self.push(number, text, directive, Handling::Dropped(cause.into()));
            }
        }
    }

    fn add_line_swallowed_by_comment(&mut self, number: usize) {
        let text = String::from_utf8_lossy(self.physical.get(number - 1).copied().unwrap_or_default());
        let text = text.trim_end_matches('\\');
        if let Ok(Some(directive)) = parse_directive(text) {
            self.push(number, text, directive, Handling::Swallowed);
        }
    }
}

/// Each line's physical line numbers, and its text with continuations joined.
fn logical_lines(bytes: &[u8]) -> Vec<(std::ops::Range<usize>, String)> {
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    let (mut first, mut current) = (1, 1);
    let mut bytes = bytes.iter().copied();
    loop {
        match bytes.next() {
            Some(b'\\') => match bytes.next() {
                Some(b'\n') => current += 1,
                // kmod stores EOF as a byte.
                escaped => line.push(escaped.unwrap_or(0xff)),
            },
            end @ (Some(b'\n') | None) => {
                let before_nul = line.split(|&byte| byte == 0).next().unwrap_or_default();
                lines.push((first..current + 1, String::from_utf8_lossy(before_nul).into()));
                if end.is_none() {
                    return lines;
                }
                line.clear();
                current += 1;
                first = current;
            }
            Some(byte) => line.push(byte),
        }
    }
}

/// Like `strtok`: the next word, and all that follows the one blank after it.
fn word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(BLANKS);
    text.split_once(BLANKS).unwrap_or((text, ""))
}

/// `None` for a line that has no effect on loading; an error says why kmod drops the line.
fn parse_directive(text: &str) -> Result<Option<Directive>, String> {
    let (command, rest) = word(text);
    let (name, rest) = word(rest);
    if command.is_empty() {
        return Ok(None);
    }
    if !COMMANDS.contains(&command) {
        return Err(format!(
            "`{}` is not a modprobe command{}",
            excerpt(command, 30),
            text::suggestion(command, COMMANDS)
        ));
    }
    let rest = if command == "alias" { word(rest).0 } else { rest };
    if name.is_empty() || (rest.is_empty() && command != "blacklist") {
        return Err(format!("the `{command}` line is incomplete"));
    }
    let normalized = |name: &str| underscores(name).ok_or_else(|| "a name has an unmatched bracket".to_owned());
    let name = normalized(name)?;
    Ok(Some(match command {
        "alias" => Directive::Alias { pattern: name, module: normalized(rest)? },
        "blacklist" => Directive::Blacklist { module: name },
        "install" => Directive::Install { pattern: name, command: rest.to_owned() },
        "options" => Directive::Options { module: name, text: rest.replace('\t', " ") },
        "remove" => Directive::Remove { pattern: name },
        "softdep" => parse_softdep(name, rest),
        _ => return Ok(None),
    }))
}

fn parse_softdep(pattern: String, words: &str) -> Directive {
    let (mut pre, mut post, mut in_post) = (Vec::new(), Vec::new(), None);
    for word in words.split(is_c_space).filter(|word| !word.is_empty()) {
        match (word, in_post) {
            ("pre:", _) => in_post = Some(false),
            ("post:", _) => in_post = Some(true),
            (_, Some(false)) => pre.push(word.to_owned()),
            (_, Some(true)) => post.push(word.to_owned()),
            (_, None) => {}
        }
    }
    Directive::Softdep { pattern, pre, post }
}

/// What a dropped line was meant to be, and why it was dropped. `None` if nothing is lost.
fn intended_directive(
    text: &str,
    cause: String,
    previous: Option<&Line>,
    follows_backslash: bool,
) -> Option<(Directive, String)> {
    let bare = text.trim_start_matches('\u{feff}').trim();
    let (command, rest) = word(bare);
    if bare.is_empty() || bare.starts_with('#') || (command == "options" && word(rest).1.is_empty()) {
        return None;
    }
    let (directive, cause) = match (parse_directive(bare), previous.map(|line| &line.directive)) {
        (Ok(directive), _) => (directive?, "a byte order mark or other invisible character comes before it".to_owned()),
        (_, Some(Directive::Options { module, .. })) if command.contains('=') && module.len() <= MAX_NAME_BYTES => {
            let cause = if follows_backslash {
                "a space or carriage return follows the backslash on the line above"
            } else {
                "it lacks `options` and the module's name"
            };
            (Directive::Options { module: module.clone(), text: bare.to_owned() }, cause.to_owned())
        }
        _ => {
            let repaired = text::nearest(command, COMMANDS)
                .and_then(|command| parse_directive(&format!("{command} {rest}")).ok()?);
            (repaired.unwrap_or(Directive::Unintelligible), cause)
        }
    };
    Some((directive, cause))
}

pub fn is_c_space(c: char) -> bool {
    c.is_ascii_whitespace() || c == '\x0b'
}

/// `-` becomes `_`, except within brackets. `None` if a bracket is unmatched.
pub fn underscores(name: &str) -> Option<String> {
    let mut in_brackets = false;
    let mut normalized = String::new();
    for c in name.chars() {
        match c {
            ']' if !in_brackets => return None,
            '[' | ']' => in_brackets = c == '[',
            _ => {}
        }
        normalized.push(if c == '-' && !in_brackets { '_' } else { c });
    }
    (!in_brackets).then_some(normalized)
}
