//! When a reading was taken. The tools print no time, so it comes from a line above their output, or from the file.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};

use crate::survey::line::{Line, SavedFile};
use crate::text::file_name;

/// Files that were written closer together than this were more likely copied together.
const LEAST_SECONDS_BETWEEN_FILES: i64 = 30;
const MAX_TIME_LINE_BYTES: usize = 64;
const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const UTC: &str = "UTC";

/// A time that is written in a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    /// Since 1970 began in `zone`.
    seconds: i64,
    /// An abbreviation can stand for several offsets, so only times with the same one are compared.
    zone: String,
}

impl Stamp {
    /// A line that holds only a time: `# saved 2026-12-31T08:00:00Z`, or what `date` prints.
    fn parse(line: &str) -> Option<Self> {
        let text = line.trim_matches(['#', '=', '-', ' ', '\t']);
        let text = text.strip_prefix("saved").unwrap_or(text).trim_start();
        let year_at_start = text.starts_with("20");
        if text.len() == 10 && text.starts_with(['1', '2']) && !text.contains('-') {
            Some(Self { seconds: text.parse().ok()?, zone: UTC.into() })
        } else if !text.contains(':') {
            None
        } else if year_at_start && let Ok(time) = text.parse::<Timestamp>() {
            Some(Self { seconds: time.as_second(), zone: UTC.into() })
        } else if year_at_start || WEEKDAYS.iter().any(|day| text.starts_with(day)) {
            Self::of_words(text)
        } else {
            None
        }
    }

    /// Locales put the words of `date` in different orders.
    fn of_words(text: &str) -> Option<Self> {
        let (mut year, mut month, mut day, mut time) = (None, None, None, None);
        let (mut half_day, mut zone) = (None, "");
        for word in text.split([' ', ',']).filter(|word| !word.is_empty() && !WEEKDAYS.contains(word)) {
            if let Some(index) = MONTHS.iter().position(|name| *name == word) {
                month = Some(index as i8 + 1);
            } else if let Ok(written) = word.parse::<DateTime>() {
                (year, month, day) = (Some(written.year()), Some(written.month()), Some(written.day()));
                time = time.or(word.contains(':').then(|| written.time()));
            } else if word.eq_ignore_ascii_case("AM") || word.eq_ignore_ascii_case("PM") {
                half_day = Some(if word.eq_ignore_ascii_case("PM") { 12 } else { 0 });
            } else if word.starts_with(['+', '-']) || word.bytes().all(|byte| byte.is_ascii_uppercase()) {
                zone = word;
            } else if word.contains(':') {
                time = Some(word.parse::<Time>().ok()?);
            } else if word.len() == 4 {
                year = Some(word.parse().ok()?);
            } else {
                day = Some(word.parse().ok()?);
            }
        }
        let time = time?;
        let time = time.with().hour(half_day.map_or(time.hour(), |half| time.hour() % 12 + half)).build().ok()?;
        let written = Date::new(year?, month?, day?).ok()?.to_datetime(time);
        let is_offset = zone.starts_with(['+', '-']);
        let instant: Timestamp = format!("{written}{}", if is_offset { zone } else { "Z" }).parse().ok()?;
        Some(Self { seconds: instant.as_second(), zone: if is_offset || zone == "GMT" { UTC } else { zone }.into() })
    }
}

/// The time between two readings.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub seconds: u64,
    /// It is from times in the files, and not from when they were modified.
    pub is_written: bool,
}

/// Where and when a reading starts.
#[derive(Clone, Debug)]
pub struct Origin {
    pub file: Arc<SavedFile>,
    pub line: usize,
    stamp: Option<Stamp>,
    /// Its file reads some port twice, so the file's own time may not be this reading's.
    pub shares_file: bool,
}

/// What is the same when one file is given twice.
#[derive(PartialEq, Eq, Hash)]
pub enum Occasion {
    Written(Stamp),
    Place { name: String, line: usize, modified: Option<Timestamp> },
}

impl Origin {
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.name, self.line)
    }

    pub fn occasion(&self) -> Occasion {
        let name = file_name(&self.file.name).into();
        let place = Occasion::Place { name, line: self.line, modified: self.file.modified };
        self.stamp.clone().map_or(place, Occasion::Written)
    }

    /// Negative if `other` came first.
    pub fn written_seconds_until(&self, other: &Self) -> Option<i64> {
        let (own, other) = (self.stamp.as_ref()?, other.stamp.as_ref()?);
        (own.zone == other.zone).then(|| other.seconds - own.seconds)
    }

    /// Negative if `other` came first. `None` unless the files were modified well apart.
    pub fn modified_seconds_until(&self, other: &Self) -> Option<i64> {
        let seconds = other.file.modified?.as_second() - self.file.modified?.as_second();
        (seconds.abs() >= LEAST_SECONDS_BETWEEN_FILES).then_some(seconds)
    }

    pub fn interval_until(&self, later: &Self) -> Option<Interval> {
        let written = self.written_seconds_until(later);
        let modified = self.modified_seconds_until(later).filter(|_| !self.shares_file && !later.shares_file);
        let seconds = u64::try_from(written.or(modified)?).ok().filter(|seconds| *seconds > 0)?;
        Some(Interval { seconds, is_written: written.is_some() })
    }
}

/// Follows the times in one file. `K` tells apart what is read: a time is good for only one reading of each.
pub struct Clock<K> {
    stamp: Option<Stamp>,
    stamp_line: usize,
    /// The `stamp_line` at the latest reading of each.
    seen: HashMap<K, usize>,
    pub has_repeats: bool,
}

impl<K> Default for Clock<K> {
    fn default() -> Self {
        Self { stamp: None, stamp_line: 0, seen: HashMap::new(), has_repeats: false }
    }
}

impl<K: Eq + std::hash::Hash> Clock<K> {
    /// Whether the line is a time.
    pub fn read(&mut self, line: &Line) -> bool {
        let Some(stamp) = Some(line.text).filter(|text| text.len() <= MAX_TIME_LINE_BYTES).and_then(Stamp::parse)
        else {
            return false;
        };
        (self.stamp, self.stamp_line) = (Some(stamp), line.number);
        true
    }

    pub fn start_reading(&mut self, what: K, line: &Line) -> Origin {
        let previous = self.seen.insert(what, self.stamp_line);
        self.has_repeats |= previous.is_some();
        let stamp = self.stamp.clone().filter(|_| previous != Some(self.stamp_line));
        Origin { file: line.file.clone(), line: line.number, stamp, shares_file: false }
    }
}
