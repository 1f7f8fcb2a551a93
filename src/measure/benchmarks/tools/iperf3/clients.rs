//! Whether iperf3 clients with titles (`-T`) ran at once.
//!
//! On a terminal their rows alternate. Into a file or a pipe each writes its whole output as it ends, just as if they had run
//! in turn. But a server takes one test at a time, so clients that run at once need a port each.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::measure::benchmarks::matches::{group, named, number, start};
use crate::measure::benchmarks::result_file::ResultFile;
use crate::text::pattern;

static TIME_OF_DAY: LazyLock<Regex> = LazyLock::new(|| pattern(r" (\d\d):(\d\d):(\d\d) "));

/// The clients of one test.
#[derive(Default)]
pub struct Clients<'t> {
    titles: HashSet<&'t str>,
    ports: HashSet<&'t str>,
    /// Of the first client, as are the next two.
    host: &'t str,
    /// In seconds of the day, where `--timestamps` or `-V` shows it.
    started: Option<f64>,
    follows_a_command: bool,
    /// How long the test took.
    pub seconds: f64,
}

impl<'t> Clients<'t> {
    pub fn has_room_for(&self, title: &str) -> bool {
        !title.is_empty() && !self.titles.is_empty() && !self.titles.contains("") && !self.titles.contains(title)
    }

    /// From a client's first line, and the text between that and the last row above it.
    pub fn add(&mut self, text: &ResultFile, opening: &Captures<'t>, text_above: &str) {
        if self.titles.is_empty() {
            self.host = named(opening, "host");
            self.started = time_above(text, start(opening));
            self.follows_a_command = text_above.contains("iperf3 -");
        }
        self.titles.insert(named(opening, "title"));
        self.ports.insert(named(opening, "port"));
    }

    pub fn seem_to_run_beside(&self, next: &Self) -> bool {
        let margin = (0.1 * self.seconds).max(1.0);
        let start_apart = self.started.zip(next.started).is_some_and(|(ours, theirs)| (ours - theirs).abs() > margin);
        !next.titles.is_empty()
            && next.titles.iter().all(|title| self.has_room_for(title))
            && self.host == next.host
            && self.ports.is_disjoint(&next.ports)
            && (self.seconds - next.seconds).abs() <= margin
            && !start_apart
            && !next.follows_a_command
    }

    pub fn extend(&mut self, others: Self) {
        self.titles.extend(others.titles);
        self.ports.extend(others.ports);
    }
}

fn time_above(text: &ResultFile, offset: usize) -> Option<f64> {
    let time = text.last_above(offset, &TIME_OF_DAY)?;
    (1..=3).try_fold(0.0, |total, index| Some(total * 60.0 + number(group(&time, index))?))
}
