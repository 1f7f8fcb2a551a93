//! Matches all signatures against the kernel log in one pass, for a check and for a capture alike.

use std::collections::{BTreeMap, HashMap, HashSet};

use regex::RegexSetBuilder;

use super::declared::Signature;
use crate::fact::Gap;

/// Its file in cmd/ of a capture.
pub const KERNEL_LOG_NAME: &str = "dmesg.txt";
/// These lines repeat what someone typed, which may be a secret. Only that a rule's pattern matched one is kept.
const QUOTATIONS: [&str; 6] =
    ["ommand line", "BOOT_IMAGE", "or missing value", "CHAP secret", "audit: type=", "audit("];
/// Stands for such a line, also in a capture.
const LEFT_OUT_LINE: &str = "left-out";
/// The kernel's limit is a little lower.
const MAX_MODULE_NAME_BYTES: usize = 64;
const MAX_SYSLOG_PREFIX_BYTES: usize = 128;

/// Which of the lines that a node logged with some signature a source still has.
#[derive(Clone, Debug, PartialEq)]
pub enum LogCoverage {
    All,
    /// Some may have been left out.
    Unsure,
    /// All of them, at these positions. The signature may no longer match, since the capture changed their words.
    At(Vec<usize>),
}

/// A searched log. A line's position counts from 0.
pub struct Log {
    /// The lines that were looked for, by position. `LEFT_OUT_LINE` stands for one that quotes what someone typed.
    lines: HashMap<usize, String>,
    /// The positions of the lines that each pattern matches.
    matches: HashMap<String, Vec<usize>>,
    /// Likewise by pattern and module, so that a search for each of many modules stays cheap.
    matches_by_module: HashMap<(String, String), Vec<usize>>,
    /// The time of the last line that has one.
    pub newest_seconds: Option<f64>,
}

/// `[  57.065858] ...`, also after the level that `dmesg -r` or `-x` puts first.
pub fn seconds_since_boot(line: &str) -> Option<f64> {
    let (stamp, _) = split_stamp(without_level(line))?;
    stamp.trim().parse().ok().filter(|seconds: &f64| seconds.is_finite())
}

/// The kernel gives whatever a program writes to /dev/kmsg a facility other than its own, which is 0.
pub fn is_kernel_priority(priority: u32) -> bool {
    priority >> 3 == 0
}

/// Only `dmesg -r` and `-x` show who wrote a line.
fn is_from_program(line: &str) -> bool {
    let priority = line.strip_prefix('<').and_then(|rest| rest.split_once('>')?.0.parse().ok());
    priority.is_some_and(|priority| !is_kernel_priority(priority))
        || ["user  :", "daemon:", "syslog:", "auth  :"].iter().any(|facility| line.starts_with(facility))
}

/// A line without the level that `dmesg -r` or `-x` puts first, or the date and host that syslog does.
fn without_level(line: &str) -> &str {
    let has_date = |start: &str| start.len() < MAX_SYSLOG_PREFIX_BYTES && !start.contains(": ") && start.contains(':');
    match line.as_bytes() {
        [b'<', b'0'..=b'9', b'>', ..] => &line[3..],
        [b'[', ..] => line,
        _ if line.starts_with("kern  :") => line.splitn(3, ':').nth(2).unwrap_or(line).trim_start(),
        _ => line.split_once(" kernel: ").filter(|(start, _)| has_date(start)).map_or(line, |(_, rest)| rest),
    }
}

/// What is in the brackets at the start of a line, if that can be a time or a caller's id, and the rest.
fn split_stamp(line: &str) -> Option<(&str, &str)> {
    let (stamp, rest) = line.strip_prefix('[')?.split_once(']')?;
    stamp.contains(|c: char| c.is_ascii_digit()).then(|| (stamp, rest.strip_prefix(' ').unwrap_or(rest)))
}

/// A line without the level, the time and the caller (`[ T1234]`) that `dmesg` puts first.
pub fn message(line: &str) -> &str {
    let line = without_level(line);
    let Some((_, rest)) = split_stamp(line) else { return line };
    let is_caller = |stamp: &str| stamp.trim().strip_prefix(['T', 'C']).is_some_and(|id| id.parse::<u32>().is_ok());
    split_stamp(rest).filter(|(stamp, _)| is_caller(stamp)).map_or(rest, |(_, rest)| rest)
}

/// The names under which the module at the end of `text` is found. A build may put a prefix before a module's name,
/// so `in_kernel_a` is also found as `kernel_a` and as `a`.
fn module_names(text: &str) -> impl Iterator<Item = &str> {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let length = text.bytes().rev().take(MAX_MODULE_NAME_BYTES).take_while(is_in_name).count();
    std::iter::successors(Some(&text[text.len() - length..]), |name| Some(name.split_once('_')?.1))
}

impl Log {
    /// `coverages` are those of the signatures. The lines that they point to are kept, whether or not they still match.
    pub fn search(text: &str, signatures: &[Signature], coverages: &[LogCoverage]) -> Result<Self, Gap> {
        let mut pointed_to = HashSet::<usize>::new();
        for coverage in coverages {
            if let LogCoverage::At(positions) = coverage {
                pointed_to.extend(positions);
            }
        }
        // For each different pattern, the text that follows a module's name, if one of its signatures has that form.
        let mut patterns = BTreeMap::<String, Option<&str>>::new();
        let mut catalogues = Vec::new();
        for signature in signatures {
            if let Some(is_wanted) = signature.catalogue_test() {
                catalogues.push((signature.pattern(), is_wanted));
                continue;
            }
            let after_module = patterns.entry(signature.pattern()).or_default();
            *after_module = after_module.or(signature.text_after_module());
        }
        // Each pattern kept to the usual limit when it was loaded, but together they may exceed it.
        let set = RegexSetBuilder::new(patterns.keys()).size_limit(usize::MAX).build();
        let set = set.map_err(|cause| Gap::undecided(format!("cannot search the kernel log: {cause}")))?;
        let mut log = Self {
            lines: HashMap::new(),
            matches: signatures.iter().map(|signature| (signature.pattern(), Vec::new())).collect(),
            matches_by_module: HashMap::new(),
            newest_seconds: text.lines().rev().find_map(seconds_since_boot),
        };
        let patterns = Vec::from_iter(patterns);
        for (position, line) in text.lines().map(|line| line.trim_end_matches('\r')).enumerate() {
            let message = message(line);
            let is_searched = !message.is_empty() && !is_from_program(line);
            let is_match = is_searched && set.is_match(message);
            let mut is_kept = is_match || pointed_to.contains(&position);
            for (name, _) in catalogues.iter().filter(|(_, is_wanted)| is_searched && is_wanted(message)) {
                log.matches.entry(name.clone()).or_default().push(position);
                is_kept = true;
            }
            if is_kept {
                let is_quotation = QUOTATIONS.iter().any(|mark| line.contains(mark));
                log.lines.insert(position, if is_quotation { LEFT_OUT_LINE } else { line }.to_owned());
            }
            if !is_match {
                continue;
            }
            for (pattern, after_module) in set.matches(message).into_iter().map(|index| &patterns[index]) {
                log.matches.entry(pattern.clone()).or_default().push(position);
                let before = after_module.and_then(|text| message.split_once(text)).map(|(before, _)| before);
                for module in before.into_iter().flat_map(module_names) {
                    log.matches_by_module.entry((pattern.clone(), module.to_owned())).or_default().push(position);
                }
            }
        }
        Ok(log)
    }

    /// The positions of a signature's lines, oldest first; `None` if it was not searched for.
    /// A fixed text stands for an event, which a quotation is not. A rule's pattern may well be meant for one.
    pub fn positions(&self, signature: &Signature, coverage: &LogCoverage) -> Option<Vec<usize>> {
        let of_any_module = self.matches.get(&signature.pattern())?;
        let mut positions = match (coverage, signature.module()) {
            (LogCoverage::At(positions), _) => positions.clone(),
            (_, Some(module)) => {
                self.matches_by_module.get(&(signature.pattern(), module.to_owned())).cloned().unwrap_or_default()
            }
            (_, None) => of_any_module.clone(),
        };
        positions.retain(|&at| self.lines.contains_key(&at) && (signature.is_regex() || !self.is_left_out(at)));
        Some(positions)
    }

    /// Whether the line quotes what someone typed, so that its words are not kept.
    pub fn is_left_out(&self, position: usize) -> bool {
        self.line(position) == LEFT_OUT_LINE
    }

    pub fn line(&self, position: usize) -> &str {
        self.lines.get(&position).map_or("", String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str, signature: Signature) -> Vec<usize> {
        let others = [Signature::literal("SRP"), Signature::regex("a+b"), signature.clone()];
        Log::search(text, &others, &[]).unwrap().positions(&signature, &LogCoverage::All).unwrap()
    }

    #[test]
    fn what_a_program_wrote_or_the_kernel_only_quotes_is_no_event() {
        let log = "<12>[1.0] SRP abort called\nuser  :warn  : [2.0] SRP abort called\n\
                   [3.0] audit: type=1400 name=SRP abort called\n<3>[4.0] SRP abort called";
        assert_eq!(found(log, Signature::literal("SRP abort")), [3]);
    }

    #[test]
    fn a_pattern_is_matched_against_the_message_in_each_format_of_dmesg() {
        let log = "[  1.0] Xid 7\r\n<3>[2.0] Xid 7\nkern  :err   : [3.0] Xid 7\n[Tue Mar  4 10:00:00 2025] Xid 7\nXid 7\n\
                   [6.0] no Xid 7\n[drm] Xid 7";
        assert_eq!(found(log, Signature::regex(r"^Xid \d+$")), [0, 1, 2, 3, 4]);
    }

    #[test]
    fn only_a_stamp_at_the_start_is_a_time() {
        let lines = ["[ 1.5][ T12] a[0]: b", "<4>[1.5] a[0]: b", "Oct 16 08:06:18 n1 kernel: [1.5] a[0]: b", "a[0]: b"];
        assert_eq!(lines.map(seconds_since_boot), [Some(1.5), Some(1.5), Some(1.5), None]);
        assert_eq!(lines.map(message), ["a[0]: b"; 4]);
    }

    #[test]
    fn only_the_lines_that_were_looked_for_are_held() {
        let log = Log::search("a\nXid\nb\nc", &[Signature::regex("Xid")], &[LogCoverage::At(vec![3, 9])]).unwrap();
        assert_eq!(log.lines, HashMap::from([(1, "Xid".into()), (3, "c".into())]));
    }

    #[test]
    fn a_literal_is_no_pattern() {
        assert_eq!(found("a.b (c\naxb (c", Signature::literal("a.b (c")), [0]);
    }

    #[test]
    fn the_lines_of_one_module_are_told_from_those_of_others() {
        let log =
            "[1.0] lnet: unknown 'a'\n[2.0] vlnet: unknown 'b'\n[3.0] in_kernel_lnet: unknown 'c'\n[4.0] é: unknown";
        assert_eq!(found(log, Signature::after_module(": unknown").of_module("lnet")), [0, 2]);
    }
}
