//! Parts a line of OpenSM's log, or one that it sent to syslog, into its origin, time and message.

use jiff::civil::Date;

const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const DAY: u32 = 24 * 3600;
const LEAP_YEAR: i16 = 2000;
pub const YEAR: u32 = 366 * DAY;

/// Seconds from the start of a year, since the log gives none.
pub type LogTime = u32;

pub struct LogLine<'a> {
    /// The host that syslog or `clush` names. It is empty in OpenSM's own file.
    pub host: &'a str,
    pub time: Option<LogTime>,
    pub message: &'a str,
}

impl<'a> LogLine<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let Some(outer) = Self::of_syslog(text) else { return Self::of_file(text) };
        // With `-f stdout`, the journal holds the lines of the file.
        let message = Self::of_file(outer.message).map_or(outer.message, |inner| inner.message);
        Some(Self { message, ..outer })
    }

    /// `Dec 29 08:59:03 160141 [C9EC8740] 0x02 -> MESSAGE`
    fn of_file(text: &'a str) -> Option<Self> {
        let (head, message) = text.split_once(" ->")?;
        let mut words = head.split_whitespace().rev();
        let (level, thread, _microseconds) = (words.next()?, words.next()?, words.next()?);
        if !level.starts_with("0x") || !thread.starts_with('[') || !thread.ends_with(']') {
            return None;
        }
        let (clock, day, month) = (words.next()?, words.next()?, words.next()?);
        let time = named_time(month, day, clock)?;
        let host = words.next().and_then(|word| word.strip_suffix(':')).unwrap_or_default();
        Some(Self { host, time: Some(time), message: message.trim_start() })
    }

    /// `TIME HOST OpenSM[812]: MESSAGE`, or with the name of the program whose output the journal took.
    fn of_syslog(text: &'a str) -> Option<Self> {
        let (head, message) = text.split_once("]: ")?;
        let mut words = head.split_whitespace().rev();
        let (program, _process) = words.next()?.split_once('[')?;
        program.get(..6).filter(|start| start.eq_ignore_ascii_case("opensm"))?;
        Some(Self { host: words.next()?, time: syslog_time(text), message: message.trim_start() })
    }
}

/// Of any program's line, as in `Dec 29 08:59:03 ...` or `2026-12-29T08:59:03+01:00 ...`.
pub fn syslog_time(text: &str) -> Option<LogTime> {
    let mut words = text.split_whitespace();
    let first = words.next()?;
    match first.split_once('T') {
        Some((date, clock)) => time(date.get(5..7)?.parse().ok()?, date.get(8..)?, clock),
        None => named_time(first, words.next()?, words.next()?),
    }
}

/// `grep` may have put a file's name before the month.
fn named_time(month: &str, day: &str, clock: &str) -> Option<LogTime> {
    let (number, _) = (1..).zip(MONTHS).find(|(_, name)| month.ends_with(name))?;
    time(number, day, clock)
}

fn time(month: i8, day: &str, clock: &str) -> Option<LogTime> {
    let day = Date::new(LEAP_YEAR, month, day.parse().ok()?).ok()?.day_of_year();
    let mut seconds = 0;
    for part in clock.get(..8)?.splitn(3, ':') {
        seconds = seconds * 60 + u32::from(part.parse::<u8>().ok()?);
    }
    Some((u32::try_from(day - 1).ok()? * DAY + seconds) % YEAR)
}

/// Across a new year too. It is 0 if `later` is in fact earlier, or if either is not known.
pub fn seconds_between(earlier: Option<LogTime>, later: Option<LogTime>) -> u32 {
    let seconds = earlier.zip(later).map(|(earlier, later)| (later + YEAR - earlier) % YEAR);
    seconds.filter(|seconds| *seconds < YEAR - DAY).unwrap_or(0)
}
