//! Picks the run that stands for each layer.

use super::steps::LayerRate;
use crate::fact::Fact;
use crate::measure::benchmarks::run::{Figure, Layer, Run, Tool};

/// Smaller messages measure the message rate, not the path.
const LARGE_MESSAGE_BYTES: f64 = 4096.0;

/// The fastest run of one kind.
#[derive(Clone)]
pub struct BestRun<'r> {
    pub run: Option<&'r Run>,
    /// Unknown if there is no such run.
    pub bytes_per_second: Fact<f64>,
}

pub struct BestRuns<'r> {
    pub verbs: BestRun<'r>,
    pub lnet: BestRun<'r>,
    /// The network that storage runs over: LNet, or TCP.
    pub network: BestRun<'r>,
    pub storage: BestRun<'r>,
    pub disks: BestRun<'r>,
}

/// Whether the figure shows what its layer carries in one direction between two nodes, so that others compare with it.
pub fn is_comparable(run: &Run, figure: &Figure) -> bool {
    let has_small_messages = figure.best.message_bytes.is_some_and(|bytes| bytes < LARGE_MESSAGE_BYTES);
    run.layer != Layer::Verbs || !(run.is_loopback || run.is_bidirectional || has_small_messages)
}

impl<'r> BestRun<'r> {
    /// `what` names the kind of run, for the reason that there is none.
    fn among(runs: &[&'r Run], what: &str, is_wanted: impl Fn(&Run) -> bool) -> Self {
        let mut best =
            Self { run: None, bytes_per_second: Fact::undecided(format!("there is no measurement of {what}")) };
        for &run in runs.iter().filter(|run| is_wanted(run)) {
            if let Some(figure) = run.best().filter(|figure| is_comparable(run, figure))
                && Some(&figure.bytes_per_second) >= best.bytes_per_second.get()
            {
                best = Self { run: Some(run), bytes_per_second: figure.rate() };
            }
        }
        best
    }
}

impl<'r> BestRuns<'r> {
    pub fn among(runs: &[&'r Run]) -> Self {
        let lnet = BestRun::among(runs, "LNet", |run| run.tool == Tool::Lst);
        let storage = BestRun::among(runs, "the file system", |run| run.layer == Layer::FileSystem);
        // Where lst ran, TCP is not the storage network. Otherwise it is, unless storage ran without saying that it used TCP.
        let is_over_tcp = lnet.run.is_none() && storage.run.is_none_or(|run| run.transport.as_deref() == Some("tcp"));
        let tcp = || BestRun::among(runs, "TCP", |run| run.layer == Layer::StorageNetwork);
        Self {
            verbs: BestRun::among(runs, "verbs between two nodes", |run| run.layer == Layer::Verbs),
            network: if is_over_tcp { tcp() } else { lnet.clone() },
            disks: BestRun::among(runs, "the disks", |run| run.layer == Layer::Disks),
            lnet,
            storage,
        }
    }

    /// Of the layers that storage traffic passes through, from the top down.
    pub fn on_the_path(&self) -> impl Iterator<Item = &BestRun<'r>> {
        [&self.verbs, &self.network, &self.storage].into_iter()
    }

    /// Those of them that were measured.
    pub fn layers(&self) -> impl Iterator<Item = LayerRate> {
        self.on_the_path().filter_map(|best| {
            Some(LayerRate { layer: best.run?.layer, bytes_per_second: best.bytes_per_second.clone() })
        })
    }
}
