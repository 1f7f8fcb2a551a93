//! Filters files of `key=value` lines, such as network profiles.

use super::comments::{CommentStart, without_comments};
use super::lines::each_line;

/// Keeps the headings of sections, and the settings with these keys.
pub fn settings(text: &str, keys: &[&str]) -> String {
    filtered(text, |line| match section(line) {
        // As in `[wireguard-peer.KEY]`.
        Some(_) => Some("[left-out]".into()),
        // Other settings may follow a lone carriage return.
        None => line.split_inclusive('\r').next().filter(|line| has_key(line, keys)).map(without_remark),
    })
}

/// Keeps a shell script's assignments to these variables.
pub fn variables(text: &str, keys: &[&str]) -> String {
    filtered(text, |line| assignments(line, |setting| has_key(setting, keys)))
}

/// `keep` sees each line but a plain heading.
fn filtered(text: &str, keep: impl Fn(&str) -> Option<String>) -> String {
    each_line(&without_comments(text, CommentStart::AtWord), |line| match section(line) {
        Some(name) if name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') => Some(line.to_owned()),
        _ => Some(keep(line).unwrap_or_else(|| "#".into())),
    })
}

fn section(line: &str) -> Option<&str> {
    line.trim().strip_prefix('[')?.strip_suffix(']')
}

fn has_key(setting: &str, keys: &[&str]) -> bool {
    setting.split_once('=').is_some_and(|(key, _)| keys.contains(&key.trim()))
}

/// People take a semicolon to start a comment there too.
fn without_remark(line: &str) -> String {
    let is_mark = |at: &usize| line[..*at].ends_with([' ', '\t']) || line[at + 1..].starts_with([' ', '\t']);
    line.match_indices(';').map(|(at, _)| at).find(is_mark).map_or(line, |at| &line[..=at]).to_owned()
}

/// A line of a script may have several, and a command after them.
fn assignments(line: &str, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
    let words = shlex::split(line)?;
    let words = words.iter().flat_map(|word| word.split(';')).filter(|word| !["", "export"].contains(word));
    if words.clone().all(&is_wanted) {
        return Some(line.to_owned());
    }
    let wanted = words.take_while(|word| word.contains('=')).filter(|word| is_wanted(word));
    let quoted = |(key, value)| Some(format!("{key}={}", shlex::try_quote(value).ok()?));
    let kept: Vec<String> = wanted.filter_map(|word| quoted(word.split_once('=')?)).collect();
    (!kept.is_empty()).then(|| kept.join(" "))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_line_of_a_script_keeps_only_its_wanted_assignments() {
        let script = "[ -f a ]\nexport MTU=\"2044\" # a\nKEY=a DEVICE=ib0; run a\nKEY=a\n";
        assert_eq!(super::variables(script, &["MTU", "DEVICE"]), "#\nexport MTU=\"2044\" #\nDEVICE=ib0\n#\n");
    }
}
