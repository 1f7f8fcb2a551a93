//! Splits qos-policy.conf into tokens. As in OpenSM, a keyword counts wherever it starts, even inside a name.

use crate::subjects::opensm::reading::leading_number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    /// Opens a section or a block.
    Start(&'static str),
    End(&'static str),
    /// A name and its colon.
    Tag(&'static str),
    /// A protocol, and the criterion after its comma; without one, its colon.
    Protocol(&'static str, Option<&'static str>),
    Number(u64),
    Mark(char),
    /// One character of a name or a description.
    Text(char),
}

const BLOCKS: [&str; 8] = [
    "qos-ulps",
    "qos-setup",
    "port-groups",
    "port-group",
    "qos-levels",
    "qos-level",
    "qos-match-rules",
    "qos-match-rule",
];
const NAME_TAGS: [&str; 7] = ["name", "port-name", "partition", "source", "destination", "qos-level-name", "node-type"];
const OTHER_TAGS: [&str; 10] = [
    "use",
    "port-guid",
    "pkey",
    "sl",
    "mtu-limit",
    "rate-limit",
    "packet-life",
    "path-bits",
    "qos-class",
    "service-id",
];
/// Each with whether it may stand alone, and its criteria.
const PROTOCOLS: [(&str, bool, &[&str]); 7] = [
    ("default", true, &[]),
    ("ipoib", true, &["pkey"]),
    ("iser", true, &["port-num"]),
    ("sdp", true, &["port-num"]),
    ("rds", true, &["port-num"]),
    ("srp", false, &["target-port-guid"]),
    ("any", false, &["service-id", "pkey", "target-port-guid", "source-port-guid", "source-target-port-guid"]),
];
const BLANKS: [char; 2] = [' ', '\t'];

fn after(text: &str, mark: char) -> Option<&str> {
    Some(text.trim_start_matches(BLANKS).strip_prefix(mark)?.trim_start_matches(BLANKS))
}

/// The longest one at the start of `text`, and the rest.
fn keyword(text: &str) -> Option<(Token, &str)> {
    let starts = BLOCKS.iter().filter_map(|name| Some((Token::Start(name), text.strip_prefix(name)?)));
    let ends =
        BLOCKS.iter().filter_map(|name| Some((Token::End(name), text.strip_prefix("end-")?.strip_prefix(name)?)));
    let tags = NAME_TAGS.iter().chain(&OTHER_TAGS);
    let tags = tags.filter_map(|name| Some((Token::Tag(name), after(text.strip_prefix(name)?, ':')?)));
    let protocols = PROTOCOLS.iter().filter_map(|&(name, may_stand_alone, criteria)| {
        let (_, rest) = text.split_at_checked(name.len()).filter(|(word, _)| word.eq_ignore_ascii_case(name))?;
        let alone = after(rest, ':').filter(|_| may_stand_alone).map(|rest| (Token::Protocol(name, None), rest));
        let with = |criterion: &&'static str| {
            Some((Token::Protocol(name, Some(criterion)), after(rest, ',')?.strip_prefix(criterion)?))
        };
        alone.or(criteria.iter().find_map(with))
    });
    starts.chain(ends).chain(tags).chain(protocols).min_by_key(|(_, rest)| rest.len())
}

/// Each with the number of its line.
pub fn split(text: &str) -> Vec<(usize, Token)> {
    let mut tokens = Vec::new();
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let (mut rest, mut is_name, mut is_description) = (line, false, false);
        while let Some(first) = rest.chars().next() {
            let quoted = rest.strip_prefix('"').and_then(|rest| rest.split_once('"'));
            let mut next = &rest[first.len_utf8()..];
            match (first, quoted, keyword(rest).filter(|_| !is_description)) {
                // A comment needs its newline.
                ('#', ..) if line.ends_with('\n') => break,
                (' ' | '\t' | '\n', ..) => {}
                (_, Some((inside, after)), _) => {
                    tokens.extend(inside.chars().map(|c| (number, Token::Text(c))));
                    next = after;
                }
                (_, _, Some((token, after))) => {
                    is_description = token == Token::Tag("use");
                    is_name |= matches!(token, Token::Tag(tag) if NAME_TAGS.contains(&tag));
                    tokens.push((number, token));
                    next = after;
                }
                (',', ..) if !is_description => tokens.push((number, Token::Mark(first))),
                _ if is_name || is_description => tokens.push((number, Token::Text(first))),
                ('-' | ':', ..) => tokens.push((number, Token::Mark(first))),
                ('0'..='9', ..) => {
                    let (value, after) = leading_number(rest.as_bytes());
                    tokens.push((number, Token::Number(value)));
                    next = rest[rest.len() - after.len()..].trim_start_matches(|c: char| c.is_ascii_digit());
                }
                _ => tokens.push((number, Token::Text(first))),
            }
            rest = next;
        }
    }
    tokens
}
