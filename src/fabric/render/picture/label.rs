//! The words on a box and on a line.

use std::collections::BTreeMap;

use super::diagram::{Line, SwitchBox};
use super::marks::Mark;
use crate::text::counted;

const MAX_FINDINGS_IN_BOX: usize = 4;
const MAX_FINDINGS_ON_LINE: usize = 2;
const MAX_ROWS_FOR_ONE_TEXT: usize = 2;

/// One row of text in a box.
pub struct TextRow {
    /// Its CSS class.
    pub kind: &'static str,
    pub text: String,
    pub mark: Option<Mark>,
}

/// No row is wider than `columns` characters.
pub fn box_text(shown: &SwitchBox, columns: usize) -> Vec<TextRow> {
    let mut rows = vec![TextRow { kind: "name", text: shortened(&shown.name, columns), mark: None }];
    let mut add = |kind, text: &str, mark| {
        rows.extend(wrapped(text, columns).into_iter().map(|text| TextRow { kind, text, mark }));
    };
    if shown.switch_count > 1 {
        add("name", &format!("{} switches", shown.switch_count), None);
    }
    add("dim", &host_count(shown), None);
    add("dim", &shown.hosts, None);
    if !shown.servers.is_empty() {
        add("server", &format!("★ {}", shown.servers), None);
    }
    for host in &shown.path_ends {
        add("traced", &format!("⇄ {host}"), None);
    }
    for (mark, places) in shown.findings.iter().take(MAX_FINDINGS_IN_BOX) {
        let place = match places.as_slice() {
            [only] => only.clone(),
            several => format!("in {} places", several.len()),
        };
        add(mark.severity.name(), &format!("{mark} {place}"), Some(*mark));
    }
    if let Some(next) = shown.findings.keys().nth(MAX_FINDINGS_IN_BOX) {
        add(next.severity.name(), &format!("and {} more", shown.findings.len() - MAX_FINDINGS_IN_BOX), Some(*next));
    }
    rows
}

fn host_count(shown: &SwitchBox) -> String {
    match (shown.host_count, shown.unnamed_count) {
        (0, 0) => String::new(),
        (hosts, 0) => counted(hosts, "host"),
        (0, unnamed) => format!("{unnamed} unnamed"),
        (hosts, unnamed) => format!("{}, {unnamed} unnamed", counted(hosts, "host")),
    }
}

/// The commonest count of links among the lines that do not stand out.
pub fn usual_links<'a>(lines: impl Iterator<Item = &'a Line>) -> Option<usize> {
    let mut counts = BTreeMap::new();
    for line in lines.filter(|line| !line.stands_out()) {
        *counts.entry(line.links).or_insert(0) += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(links, _)| links)
}

/// As in `▲3 (2 of 3)`. It is empty for a plain line with the usual count of links.
pub fn line_text(line: &Line, usual_links: usize) -> String {
    let mut words = Vec::from_iter(line.findings.iter().take(MAX_FINDINGS_ON_LINE).map(Mark::to_string));
    if line.findings.len() > MAX_FINDINGS_ON_LINE {
        words.push("…".into());
    }
    if line.missing > 0 {
        words.push(format!("({} of {})", line.links, line.links + line.missing));
    } else if line.links != usual_links {
        words.push(format!("×{}", line.links));
    }
    match (line.there, line.back) {
        (true, true) => words.push("⇄ path".into()),
        (true, false) => words.push("path there".into()),
        (false, true) => words.push("path back".into()),
        (false, false) => {}
    }
    words.join(" ")
}

/// Leaves out the middle, since like names mostly differ at their ends.
fn shortened(text: &str, columns: usize) -> String {
    let chars = Vec::from_iter(text.chars());
    if chars.len() <= columns {
        return text.into();
    }
    let (head, tail) = ((columns - 1) / 2, columns / 2);
    chars[..head].iter().chain(&['…']).chain(&chars[chars.len() - tail..]).collect()
}

/// Breaks after a space or a comma, and in a word that is too long, after a hyphen.
fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let width = |text: &str| text.trim_end().chars().count();
    let mut rows: Vec<String> = Vec::new();
    let words = text.split_inclusive([' ', ',']);
    for word in words.flat_map(|word| word.split_inclusive(move |c| c == '-' && width(word) > columns)) {
        let is_full = rows.len() == MAX_ROWS_FOR_ONE_TEXT;
        match rows.last_mut() {
            // A sign stays with its word.
            Some(row) if row.chars().count() + width(word) <= columns || width(row) == 1 => *row += word,
            Some(row) if is_full => {
                *row = format!("{}…", row.trim_end());
                break;
            }
            _ => rows.push(word.into()),
        }
    }
    rows.iter().map(|row| shortened(row.trim_end(), columns)).collect()
}
