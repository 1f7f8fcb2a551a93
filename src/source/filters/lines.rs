//! Filters a text line by line.

use crate::text::utf16;

/// The text of a file that may have been saved as UTF-16.
pub fn decoded(content: &[u8]) -> String {
    utf16(content).unwrap_or_else(|| String::from_utf8_lossy(content).into())
}

/// Changes a file's text. One that was saved as UTF-16 stays so, since that can be the very fault.
pub fn in_same_encoding(content: &[u8], change: impl FnOnce(&str) -> String) -> Vec<u8> {
    match utf16(content) {
        Some(text) => format!("\u{feff}{}", change(&text)).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        None => change(&String::from_utf8_lossy(content)).into(),
    }
}

/// `keep` sees each line with its carriage return, if it has one. A line that it drops leaves an empty one.
pub fn each_line(text: &str, keep: impl Fn(&str) -> Option<String>) -> String {
    let kept = |line: &str| match line.strip_suffix('\n') {
        Some(line) => keep(line).unwrap_or_default() + "\n",
        None => keep(line).unwrap_or_default(),
    };
    text.split_inclusive('\n').map(kept).collect()
}

/// Every other line becomes a `#`, so that line numbers hold.
pub fn only(text: &str, keep: impl Fn(&str) -> bool) -> String {
    each_line(text, |line| Some(if keep(line) { line } else { "#" }.to_owned()))
}

/// For long output whose line numbers nothing cites.
pub fn without_other_lines(text: &str, keep: impl Fn(&str) -> bool) -> String {
    text.split_inclusive('\n').filter(|line| keep(line)).collect()
}
