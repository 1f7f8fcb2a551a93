//! Two runs of one test, side by side.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::run::{Figure, Run, grouped};
use crate::fact::Fact;

/// The same test run twice, where there are exactly two such runs.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Comparison {
    /// `FASTER and SLOWER`.
    pub name: String,
    /// The Gluster transport of the faster run where both name one, or else its name.
    pub faster: String,
    /// That of the slower.
    pub slower: String,
    /// The geometric mean of the ratios.
    pub ratio: Fact<f64>,
    /// As in `1.32 for write`, for each operation of both.
    pub ratios: Vec<String>,
    /// The faster ran over Gluster's tcp transport, and the slower over rdma.
    pub tcp_beats_rdma: Fact<bool>,
}

pub fn comparisons(runs: &[Run]) -> Vec<Comparison> {
    let alike = grouped(runs, |&run| (&run.title, &run.port, run.is_bidirectional, run.is_loopback));
    let pairs = alike.iter().filter_map(|alike| match alike[..] {
        [first, second] if !first.is_averaged => Some((first, second)),
        _ => None,
    });
    pairs
        .filter_map(|(first, second)| {
            Comparison::of(first, second)
                .filter(|found| found.ratio.get() >= Some(&1.0))
                .or_else(|| Comparison::of(second, first))
        })
        .collect()
}

impl Comparison {
    fn of(faster: &Run, slower: &Run) -> Option<Self> {
        let theirs: HashMap<&String, Figure> =
            slower.figures().into_iter().map(|figure| (&figure.best.operation, figure)).collect();
        let both = faster.figures().into_iter().filter_map(|ours| {
            let other = theirs
                .get(&ours.best.operation)
                .filter(|other| other.best.message_bytes == ours.best.message_bytes && other.bytes_per_second > 0.0)?;
            Some((ours.best, other.best, ours.bytes_per_second / other.bytes_per_second))
        });
        let both: Vec<_> = both.collect();
        let (ours, other, _) = both.first()?;
        let transports = faster.transport.clone().zip(slower.transport.clone()).filter(|(ours, theirs)| ours != theirs);
        let tcp_beats_rdma = match (&faster.transport, &slower.transport) {
            (Some(_), None) | (None, Some(_)) => Fact::undecided("only one of the two runs names its transport"),
            _ => Fact::known(transports == Some(("tcp".into(), "rdma".into()))),
        };
        let (faster, slower) = transports.unwrap_or((faster.name.clone(), slower.name.clone()));
        let mean = (both.iter().map(|(_, _, ratio)| ratio.ln()).sum::<f64>() / both.len() as f64).exp();
        Some(Self {
            name: format!("{faster} and {slower}"),
            ratio: Fact::known((mean * 100.0).round() / 100.0).citing([ours.evidence.clone(), other.evidence.clone()]),
            ratios: both.iter().map(|(ours, _, ratio)| format!("{ratio:.2} for {}", ours.operation)).collect(),
            tcp_beats_rdma,
            faster,
            slower,
        })
    }
}
