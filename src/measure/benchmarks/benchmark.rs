//! The facts by which rules judge a benchmark before they judge the system.

use schemars::JsonSchema;
use serde::Serialize;

use super::paths::{Paths, is_path};
use super::run::{LstTest, MIB, Run, Shown, Tool};
use crate::fact::Fact;

/// One run of a benchmark, from `advisor results` or `--result`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Benchmark {
    /// Its file, with what tells it from other runs there.
    pub name: String,
    /// What printed it.
    pub tool: Tool,
    /// Its best bandwidth.
    pub mib_per_second: Fact<f64>,
    /// The message or block size of that figure.
    pub message_bytes: Fact<f64>,
    /// How many messages perftest sent of each size.
    pub messages: Fact<f64>,
    /// perftest warned that the CPU clock changed.
    pub clock_was_unsteady: Fact<bool>,
    /// An obdfilter-survey phase was too brief to be sampled.
    pub has_short_phase: Fact<bool>,
    /// fio or iozone kept the page cache out of it.
    pub is_direct: Fact<bool>,
    /// It measured one of several paths to storage, at least twice.
    pub is_one_of_several_paths: bool,
    /// Its mean, as a share of the best such path's.
    pub percent_of_best_path: Fact<f64>,
    /// The port that it ran over.
    pub port: Fact<String>,
    /// As in `mlx5_0 give 76% of those over mlx4_0`, where the best path is on another card; or else the empty string.
    pub card_against_best: String,
    /// A node of an lst group carried under 1% of the busiest one's traffic throughout.
    pub has_idle_node: Fact<bool>,
    pub lst: Lst,
}

/// What `lst add_test` lines, in any of the files, say of an lst run.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Lst {
    /// The fewest requests that a test kept in flight.
    pub concurrency: Fact<f64>,
    /// A test had `check=full`.
    pub checks_all_data: Fact<bool>,
    /// The smallest request size.
    pub size_bytes: Fact<f64>,
    /// The clients' group, or `clients`.
    pub from: String,
    /// The servers' group, or `servers`.
    pub to: String,
    /// The clients' NIDs, or `CLIENT_NIDS` where no `lst add_group` line gives them.
    pub from_nids: String,
    /// The servers', or `SERVER_NIDS`.
    pub to_nids: String,
    /// How many servers each client must talk to for none to be idle, going by Max over Avg.
    pub servers: f64,
}

fn shown<T: Clone>(shown: &Shown<T>, otherwise: impl FnOnce() -> String) -> Fact<T> {
    shown.as_ref().map_or_else(
        || Fact::undecided(otherwise()),
        |(value, evidence)| Fact::known(value.clone()).citing([evidence.clone()]),
    )
}

pub fn is_direct(run: &Run) -> Fact<bool> {
    shown(&run.is_direct, || {
        format!(
            "{} does not show whether the I/O was direct; add the command line, or set direct in each job",
            run.start.path
        )
    })
}

/// The name of a group, if it is fit for a printed command. A script's `$CLIENTS` is not.
fn plain_name(name: &str) -> Option<&str> {
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c));
    is_plain.then_some(name)
}

impl Benchmark {
    pub fn of(run: &Run, paths: Option<&Paths>) -> Self {
        let best = run.best();
        let rate = best.as_ref().map(|best| (best.bytes_per_second, best.best.evidence.clone()));
        let rate = shown(&rate, || format!("{} holds no bandwidth", run.name));
        let lacking = |what: &str| format!("{} does not show {what}", run.name);
        let fastest = paths.and_then(|paths| paths.fastest.as_ref());
        let fastest = shown(&fastest.map(|best| (best.bytes_per_second, best.best.evidence.clone())), || {
            lacking("several paths")
        });

        Self {
            name: run.name.clone(),
            tool: run.tool,
            mib_per_second: rate.map(|rate| (rate / MIB).round()),
            message_bytes: best
                .map(|best| best.best)
                .or(run.measurements.last())
                .and_then(|best| best.message_bytes)
                .map_or_else(|| Fact::undecided(lacking("its message size")), Fact::known),
            messages: run.messages.map_or_else(|| Fact::undecided(lacking("its number of messages")), Fact::known),
            clock_was_unsteady: shown(&run.has_unsteady_clock, || lacking("perftest's warnings")),
            has_short_phase: shown(&run.has_short_phase, || lacking("every phase")),
            is_direct: is_direct(run),
            is_one_of_several_paths: is_path(run) && paths.is_some_and(|paths| paths.count > 1),
            percent_of_best_path: rate.zip(&fastest, |ours, best| (ours * 100.0 / best).round()),
            port: run.port.clone().map_or_else(|| Fact::undecided(lacking("its port")), Fact::known),
            card_against_best: paths.and_then(|paths| paths.card_against_best(run)).unwrap_or_default(),
            has_idle_node: shown(&run.idle_node, || lacking("Min and Max")).map(Option::is_some),
            lst: Lst::of(run),
        }
    }
}

impl Lst {
    pub fn of(run: &Run) -> Self {
        let worst = |value: fn(&LstTest) -> f64| {
            let test = run.lst_tests.iter().min_by(|a, b| value(a).total_cmp(&value(b)));
            shown(&test.map(|test| (value(test), test.evidence.clone())), || {
                "how lst was run is not shown; add its `lst add_test` lines".into()
            })
        };
        let idle = run.idle_node.as_ref().and_then(|(idle, _)| idle.as_ref());
        let first = run.lst_tests.first();
        Self {
            concurrency: worst(|test| test.concurrency),
            checks_all_data: worst(|test| if test.checks_all_data { 0.0 } else { 1.0 }).is(0.0),
            size_bytes: worst(|test| test.size_bytes),
            from: first.and_then(|test| plain_name(&test.from)).unwrap_or("clients").to_owned(),
            to: first
                .map(|test| &test.to)
                .or(idle.map(|(group, _)| group))
                .and_then(|name| plain_name(name))
                .unwrap_or("servers")
                .to_owned(),
            from_nids: first.and_then(|test| test.from_nids.clone()).unwrap_or("CLIENT_NIDS".into()),
            to_nids: first.and_then(|test| test.to_nids.clone()).unwrap_or("SERVER_NIDS".into()),
            servers: idle.map_or(1.0, |(_, spread)| spread.round().max(2.0)),
        }
    }
}
