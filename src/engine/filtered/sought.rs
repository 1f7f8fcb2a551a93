//! The name, or the kind of name, that a rule looks for in a list.

use regex::Regex;
use regex_syntax::hir::Look;
use regex_syntax::hir::literal::Extractor;

use crate::engine::pattern;

#[derive(Clone, Debug)]
pub enum Sought {
    Name(String),
    /// The names that hold `part` and match `regex`.
    Pattern {
        regex: Regex,
        part: String,
    },
    /// The rule computes it in a way that we cannot follow.
    Unknown,
}

impl Sought {
    /// One for each alternative of the pattern, so that `mlx5|nvidia` is not settled by finding mlx5_core.
    pub(super) fn by_pattern(written: &str) -> Vec<Self> {
        let Ok(regex) = pattern::compile(written) else { return Vec::new() };
        let Ok(syntax) = regex_syntax::parse(regex.as_str()) else { return vec![Self::Unknown] };
        let anchors = syntax.properties();
        let is_whole = anchors.look_set_prefix().contains(Look::Start) && anchors.look_set_suffix().contains(Look::End);
        let beginnings = Extractor::new().extract(&syntax);
        let Some(beginnings) = beginnings.literals() else {
            return vec![Self::Pattern { regex, part: String::new() }];
        };
        let mut alternatives = Vec::new();
        for beginning in beginnings {
            let part = String::from_utf8_lossy(beginning.as_bytes()).into_owned();
            alternatives.push(match is_whole && beginning.is_exact() {
                true => Self::Name(part),
                false => Self::Pattern { regex: regex.clone(), part },
            });
        }
        alternatives
    }

    pub fn matches(&self, name: &str) -> bool {
        match self {
            Self::Name(sought) => sought == name,
            Self::Pattern { regex, part, .. } => name.contains(part) && regex.is_match(name),
            Self::Unknown => false,
        }
    }

    /// Whether what is sought passes `test`, which goes by whole names and by their beginnings.
    pub fn is_within(&self, test: impl Fn(&str) -> bool) -> bool {
        match self {
            Self::Name(name) => test(name),
            // Whoever looks for `ib_srp` within names means that module. `lnet_.+` means longer names.
            Self::Pattern { part, regex } => test(part) && (regex.is_match(part) || test(&format!("{part}_and_more"))),
            Self::Unknown => false,
        }
    }

    /// A name that matches, if we know one.
    pub(super) fn example(&self) -> Option<&str> {
        match self {
            Self::Name(name) => Some(name),
            Self::Pattern { regex, part, .. } => regex.is_match(part).then_some(part),
            Self::Unknown => None,
        }
    }

    /// For a message.
    pub(super) fn description(&self) -> String {
        match self {
            Self::Name(name) => format!("`{name}`"),
            Self::Pattern { part, .. } if !part.is_empty() => format!("a name with `{part}`"),
            _ => "what the rule looks for".into(),
        }
    }
}
