//! Filters YAML by its keys. Lines stay where they are, unless the file's style forbids it.

use serde_yaml::Value;

use super::comments::{CommentStart, without_comments};
use crate::text::yaml;

pub const NOT_YAML: &str = "[left out, since it is not YAML\n";

/// Says whether to keep a key, given the keys that lead to it and then itself.
type Wanted = fn(&[&str]) -> bool;

pub fn only(text: &str, is_wanted: Wanted) -> String {
    let Ok(whole @ (Value::Mapping(_) | Value::Null)) = yaml::parse::<Value>(text) else { return NOT_YAML.into() };
    let wanted = pruned(&whole, &mut Vec::new(), is_wanted);
    let by_line = wanted_lines(&without_comments(text, CommentStart::AtWord), is_wanted);
    let is_same = yaml::parse::<Value>(&by_line).is_ok_and(|kept| is_alike(&kept, &wanted));
    if is_same { by_line } else { serde_yaml::to_string(&wanted).unwrap_or_default() }
}

fn pruned<'a>(value: &'a Value, keys: &mut Vec<&'a str>, is_wanted: Wanted) -> Value {
    match value {
        Value::Sequence(items) => items.iter().map(|item| pruned(item, keys, is_wanted)).collect(),
        Value::Mapping(entries) => {
            let mut kept = serde_yaml::Mapping::new();
            for (key, inner) in entries {
                keys.push(key.as_str().unwrap_or_default());
                if is_wanted(keys) {
                    kept.insert(key.clone(), pruned(inner, keys, is_wanted));
                }
                keys.pop();
            }
            Value::Mapping(kept)
        }
        other => other.clone(),
    }
}

/// A mapping that lost all its lines reads as null.
fn is_alike(kept: &Value, wanted: &Value) -> bool {
    match (kept, wanted) {
        (Value::Null, Value::Mapping(entries)) => entries.is_empty(),
        (Value::Mapping(kept), Value::Mapping(wanted)) => {
            kept.len() == wanted.len()
                && wanted.iter().all(|(key, value)| kept.get(key).is_some_and(|kept| is_alike(kept, value)))
        }
        _ => kept == wanted,
    }
}

/// Tells each line's keys by its indentation.
fn wanted_lines(text: &str, is_wanted: Wanted) -> String {
    let (mut indents, mut keys) = (Vec::<usize>::new(), Vec::new());
    let mut kept = String::new();
    for line in text.split_inclusive('\n') {
        let content = line.trim_start_matches([' ', '-', '\u{feff}']);
        let indent = line.len() - content.len();
        let plain = content.trim_end();
        let is_blank = plain.is_empty() || plain == "#";
        if !is_blank {
            let depth = indents.partition_point(|outer| *outer < indent);
            indents.truncate(depth);
            keys.truncate(depth);
            if let Some(key) = plain.split_once(": ").map(|(key, _)| key).or(plain.strip_suffix(':')) {
                indents.push(indent);
                keys.push(key.trim_matches(['"', '\'']));
            }
        }
        if is_blank || is_wanted(&keys) {
            kept += line;
        } else if line.ends_with('\n') {
            kept.push('\n');
        }
    }
    kept
}
