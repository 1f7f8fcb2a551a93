//! iperf3's text: rows for each stream and interval, then each stream's closing rows, then those of their sum.

use std::collections::{BTreeMap, HashSet};
use std::net::IpAddr;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::clients::Clients;
use super::direction::{Direction, says_peer_ended};
use crate::error::Result;
use crate::measure::benchmarks::matches::{group, named, number, start};
use crate::measure::benchmarks::result_file::ResultFile;
use crate::measure::benchmarks::run::{KIB, Run, Tool};
use crate::measure::benchmarks::tools::output::{ToolOutput, unclear};
use crate::text::pattern;

static PARTS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?:(?<title>[\w.-]+): )?(?:(?<opening>Connecting to host(?: (?<host>\S+), port (?<port>\d+))?|Accepted connection from)",
        r"|\[ ?(?<stream>SUM|\d+)\](?<tag>\[[A-Z-]+\])? (?<from>[\d.,]+)-(?<to>[\d.,]+) sec \S+ \w?Bytes ",
        r"(?<rate>\S+) (?<prefix>[KMGT]?)(?<unit>bits|Bytes)/sec(?:(?<rest>[^\[]{0,48}?)(?<role>sender|receiver|\(omitted\)))?)",
        r"|connected to (?<peer>\S+) port",
    ))
});

struct Row<'t> {
    offset: usize,
    source: &'t str,
    stream: &'t str,
    /// Empty for an interval.
    role: &'t str,
    is_udp: bool,
    bytes_per_second: Option<f64>,
    seconds: f64,
}

/// One test, or several that ran at once under titles of their own (`-T`), as is done to fill a fast link.
#[derive(Default)]
struct Test<'t> {
    address: Option<IpAddr>,
    clients: Clients<'t>,
    /// By the direction's tag of `--bidir`, and then by title.
    rows: BTreeMap<&'t str, BTreeMap<&'t str, Vec<Row<'t>>>>,
    /// The title, tag, stream and role of each closing row.
    closed: HashSet<[&'t str; 4]>,
    has_omitted_rows: bool,
    /// Where it was joined by a test that only seems to have run at the same time.
    joined_at: Option<usize>,
}

struct Reader<'t, 'f> {
    text: &'t ResultFile,
    found: &'f mut ToolOutput,
    /// iperf3 says so on standard error, which may land anywhere in the file.
    has_lost_a_peer: bool,
    test: Test<'t>,
    /// Held back, since `test` may turn out to have run beside it.
    previous: Test<'t>,
}

pub fn read(text: &ResultFile, found: &mut ToolOutput) -> Result<()> {
    let has_lost_a_peer = says_peer_ended(&text.joined);
    let mut reader = Reader { text, found, has_lost_a_peer, test: Test::default(), previous: Test::default() };
    let (mut titles, mut last_end) = (HashSet::new(), 0);
    for part in PARTS.captures_iter(&text.joined) {
        if part.name("opening").is_some() {
            let title = named(&part, "title");
            if !reader.test.closed.is_empty() || !reader.test.clients.has_room_for(title) {
                reader.end_test()?;
            }
            reader.test.clients.add(text, &part, &text.joined[last_end..start(&part)]);
            titles.insert(title);
        } else if part.name("peer").is_some() {
            reader.test.address = reader.test.address.or(named(&part, "peer").parse().ok());
        } else if named(&part, "role") == "(omitted)" {
            reader.test.has_omitted_rows = true;
        } else {
            // Any other word before a row is the writer's own.
            let title = titles.get(named(&part, "title")).copied().unwrap_or_default();
            reader.add_row(title, named(&part, "tag"), Row::of(&part))?;
        }
        last_end = start(&part) + group(&part, 0).len();
    }
    reader.end_test()?;
    reader.previous.add_run(text, has_lost_a_peer, reader.found)
}

impl<'t> Reader<'t, '_> {
    fn add_row(&mut self, title: &'t str, tag: &'t str, row: Row<'t>) -> Result<()> {
        let has = |role| self.test.closed.contains(&[title, tag, row.stream, role]);
        if has("receiver") || (has("sender") && row.role != "receiver") {
            self.end_test()?;
        }
        if !row.role.is_empty() {
            self.test.closed.insert([title, tag, row.stream, row.role]);
            self.test.clients.seconds = row.seconds;
        }
        self.test.rows.entry(tag).or_default().entry(title).or_default().push(row);
        Ok(())
    }

    fn end_test(&mut self) -> Result<()> {
        let test = std::mem::take(&mut self.test);
        if !self.previous.clients.seem_to_run_beside(&test.clients) {
            return std::mem::replace(&mut self.previous, test).add_run(self.text, self.has_lost_a_peer, self.found);
        }
        self.previous.joined_at = self.previous.joined_at.or(test.first_offset());
        self.previous.clients.extend(test.clients);
        for (tag, titles) in test.rows {
            self.previous.rows.entry(tag).or_default().extend(titles);
        }
        Ok(())
    }
}

impl<'t> Row<'t> {
    fn of(part: &Captures<'t>) -> Self {
        let power =
            ["", "K", "M", "G", "T"].iter().position(|prefix| *prefix == named(part, "prefix")).unwrap_or(0) as i32;
        // Its bits are decimal, and its bytes binary.
        let unit = if named(part, "unit") == "bits" { 1000_f64.powi(power) / 8.0 } else { KIB.powi(power) };
        Self {
            offset: part.name("stream").map_or(start(part), |stream| stream.start()),
            source: group(part, 0),
            stream: named(part, "stream"),
            role: named(part, "role"),
            is_udp: named(part, "rest").contains(" ms "),
            bytes_per_second: number(named(part, "rate")).map(|value| value * unit),
            seconds: number(named(part, "to")).zip(number(named(part, "from"))).map_or(0.0, |(to, from)| to - from),
        }
    }
}

impl Test<'_> {
    fn first_offset(&self) -> Option<usize> {
        self.rows.values().flat_map(BTreeMap::values).map(|rows| rows[0].offset).min()
    }

    fn add_run(self, text: &ResultFile, has_lost_a_peer: bool, found: &mut ToolOutput) -> Result<()> {
        let Some(first) = self.first_offset() else { return Ok(()) };
        if let Some(offset) = self.joined_at {
            let note = "iperf3 tests with titles, to different ports of one host, are added up as having run at once; if they ran in turn, give them in separate files";
            found.note(text, offset, note);
        }
        let mut run = Run { address: self.address, ..Run::new(Tool::Iperf3, "iperf3", text.evidence(first, "iperf3")) };
        for (tag, titles) in &self.rows {
            let mut figures = Vec::new();
            for rows in titles.values() {
                let (mut direction, row) = direction(text, rows)?;
                // A server that ends while it is still omitting intervals has lost its client, whether or not it says so.
                let is_server = direction.sent.is_none() || direction.received.is_none();
                let ends_early = is_server && self.has_omitted_rows && direction.interval_seconds == 0.0;
                direction.may_have_lost_peer = has_lost_a_peer || ends_early;
                figures.push(direction.rate(text, row.offset, found).map(|rate| (rate, row)));
            }
            let Some(figures) = figures.into_iter().collect::<Option<Vec<_>>>() else { continue };
            let (total, row) = (figures.iter().map(|(rate, _)| rate).sum(), figures[0].1);
            let operation = format!("{} {tag}", if row.is_udp { "UDP" } else { "TCP" });
            let measurement = run.add(operation.trim(), Some(total), text.evidence(row.offset, row.source));
            measurement.subject = (figures.len() > 1).then(|| format!("{} tests at once", figures.len()));
        }
        found.add_run(text, run)
    }
}

/// The figures of all streams together, and the closing row that stands for them.
fn direction<'r, 't>(text: &ResultFile, rows: &'r [Row<'t>]) -> Result<(Direction, &'r Row<'t>)> {
    let has_several_streams = rows.iter().any(|row| row.stream != rows[0].stream);
    let (mut direction, mut closing) = (Direction::default(), None);
    for row in rows.iter().filter(|row| !has_several_streams || row.stream == "SUM") {
        match (row.role, row.bytes_per_second) {
            ("", rate) => direction.add_interval(rate.unwrap_or(0.0), row.seconds),
            (_, None) => return unclear(text, row.offset, "the rate in this iperf3 row is not a number"),
            (role, Some(rate)) => {
                *if role == "sender" { &mut direction.sent } else { &mut direction.received } = Some(rate);
                (direction.is_udp, direction.seconds) = (row.is_udp, row.seconds);
                closing = if rate > 0.0 { Some(row) } else { closing.or(Some(row)) };
            }
        }
    }
    match closing {
        Some(row) => Ok((direction, row)),
        None if has_several_streams => {
            unclear(text, rows[0].offset, "this iperf output has several streams, and lacks its closing `[SUM]` lines")
        }
        None => unclear(text, rows[0].offset, "this iperf output lacks its closing `sender` and `receiver` lines"),
    }
}
