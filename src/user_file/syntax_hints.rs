//! Explains common mistakes in YAML, for which the parser's own message is of no help.

use crate::text::excerpt;

/// The line at fault, and the cause. The parser gave up at line `failed`.
pub fn in_yaml(text: &str, failed: usize) -> Option<(usize, String)> {
    let line = text.lines().nth(failed.checked_sub(1)?).unwrap_or_default();
    if line.trim_start_matches(' ').starts_with('\t') {
        return Some((failed, "indented with a tab; YAML needs spaces".into()));
    }
    let syntax = line.split(": ").next().unwrap_or_default();
    if syntax.contains('\u{a0}') || line.contains(": \u{a0}") {
        return Some((failed, "holds a no-break space, as text from a web page does; type a plain space".into()));
    }
    let mut lines = (1..).zip(text.lines().map(str::trim));
    let (number, first) =
        lines.find(|(_, line)| !line.is_empty() && !line.starts_with(['#', '%']) && *line != "---")?;
    let is_data = first.starts_with(['-', '[', '{', '&', '!', '?']) || first.contains(": ") || first.ends_with(':');
    let cause = format!("`{}` is neither `key: value` nor `- item`; a title needs a # before it", excerpt(first, 40));
    (!is_data && !first.contains(":\t")).then_some((number, cause))
}
