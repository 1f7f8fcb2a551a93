//! The layers of one path, each with its share of the one above, and the step that loses most.

pub mod hardware;

use schemars::JsonSchema;
use serde::Serialize;

use super::benchmarks::benchmark::{self, Lst};
use super::benchmarks::run::{Figure, GIGABIT, Layer, MIB, Run, Tool, grouped};
use crate::fact::{Evidence, Fact};
use crate::text::thousands;
use hardware::Hardware;

/// Smaller messages measure the message rate, not the path.
const LARGE_MESSAGE_BYTES: f64 = 4096.0;
/// The data rates of four lanes, in Gb/s.
const INFINIBAND_RATES: [(&str, f64); 8] = [
    ("SDR", 8.0),
    ("DDR", 16.0),
    ("QDR", 32.0),
    ("FDR10", 40.0),
    ("FDR", 54.5),
    ("EDR", 100.0),
    ("HDR", 200.0),
    ("NDR", 400.0),
];

/// One bar of a ladder.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Rung {
    /// What was measured.
    pub name: String,
    /// The layer that it belongs to.
    pub layer: Layer,
    /// Its bandwidth.
    pub bytes_per_second: f64,
    /// Its share of the nearest layer above that is known.
    pub percent: Fact<f64>,
    /// That layer.
    pub percent_of: Fact<Layer>,
    /// What else a reader must know of it, or the empty string.
    pub note: String,
}

/// From the link down to the disks, for one port or for all results together.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Ladder {
    /// The port, or `results`.
    pub name: String,
    /// From the top down.
    pub rungs: Vec<Rung>,
    /// As in `from verbs to the storage network`, or the empty string.
    pub worst_step: String,
    /// The share that is left after that step.
    pub worst_step_percent: Fact<f64>,
    /// The command that would fill the most useful gap, or the empty string.
    pub next_test: String,
    /// perftest measured verbs between two nodes.
    pub has_perftest: bool,
    /// Verbs between two nodes, as a share of the lower of link and PCIe.
    pub verbs_percent: Fact<f64>,
    /// The link's rate is known, and verbs stay below 85% of it.
    pub verbs_fall_short: bool,
    /// There is an lst run.
    pub has_lnet: bool,
    /// Its busiest node, as a share of verbs.
    pub lnet_percent: Fact<f64>,
    pub lst: Lst,
    /// There is an fio or iozone run.
    pub has_storage: bool,
    /// The best of them, as a share of verbs.
    pub storage_percent: Fact<f64>,
    /// It kept the page cache out.
    pub storage_is_direct: Fact<bool>,
    /// Its block size.
    pub storage_block_bytes: Fact<f64>,
    /// It is known to have kept fewer than 4 requests in flight.
    pub storage_is_shallow: bool,
    /// The disks or the storage network were measured, and were themselves below 70% of verbs, and storage reaches 70% of them.
    pub storage_has_other_limit: bool,
}

pub fn ladders(runs: &[Run], hardware: &Hardware) -> Vec<Ladder> {
    let runs: Vec<&Run> = runs.iter().filter(|run| run.best().is_some()).collect();
    let mut groups = grouped(runs.iter().copied(), |&run| run.port.as_deref());
    groups.sort_by_key(|runs| runs[0].port.is_none());
    // With one port, the runs that name none are taken to have used it.
    if groups.iter().filter(|runs| runs[0].port.is_some()).count() == 1 {
        return vec![Ladder::of(groups[0][0].port.as_deref(), &runs, hardware)];
    }
    groups.iter().map(|runs| Ladder::of(runs[0].port.as_deref(), runs, hardware)).collect()
}

/// Whether what comes below can be held against it.
fn is_yardstick(run: &Run, figure: &Figure) -> bool {
    run.layer != Layer::Verbs
        || !(run.is_loopback
            || run.is_bidirectional
            || figure.best.message_bytes.is_some_and(|bytes| bytes < LARGE_MESSAGE_BYTES))
}

fn percent(part: &Fact<f64>, whole: &Fact<f64>) -> Fact<f64> {
    part.zip(whole, |part, whole| (part * 100.0 / whole.max(1.0)).round())
}

fn rate(figure: &Figure) -> Fact<f64> {
    Fact::known(figure.bytes_per_second).citing([figure.best.evidence.clone()])
}

/// The best of the runs that pass `is_wanted`, or the reason that there is none.
fn best<'r>(runs: &[&'r Run], what: &str, is_wanted: impl Fn(&Run) -> bool) -> (Option<&'r Run>, Fact<f64>) {
    let figures = runs
        .iter()
        .filter(|run| is_wanted(run))
        .filter_map(|run| Some((*run, run.best().filter(|figure| is_yardstick(run, figure))?)));
    match figures.max_by(|a, b| a.1.bytes_per_second.total_cmp(&b.1.bytes_per_second)) {
        Some((run, figure)) => (Some(run), rate(&figure)),
        None => (None, Fact::undecided(format!("there is no measurement of {what}"))),
    }
}

impl Ladder {
    fn of(port: Option<&str>, runs: &[&Run], hardware: &Hardware) -> Self {
        let ceilings = hardware.ceilings(port);
        let lowest =
            ceilings.iter().min_by(|a, b| a.2.get().partial_cmp(&b.2.get()).unwrap_or(std::cmp::Ordering::Equal));
        let ceiling = lowest.filter(|_| ceilings[0].0 == Layer::Link).map(|(layer, _, rate)| (*layer, rate.clone()));
        let pcie =
            ceilings.iter().find(|(layer, ..)| *layer == Layer::Pcie).map(|(layer, _, rate)| (*layer, rate.clone()));
        let (verbs_run, verbs) = best(runs, "verbs between two nodes", |run| run.layer == Layer::Verbs);
        let (lst_run, lnet) = best(runs, "LNet", |run| run.tool == Tool::Lst);
        let (storage_run, storage) = best(runs, "the file system", |run| run.layer == Layer::FileSystem);
        let (_, disks) = best(runs, "the disks", |run| run.layer == Layer::Disks);
        // Where lst ran, TCP is not the storage network. Otherwise it is only if a run says that it used TCP.
        let is_over_tcp = lst_run.is_none() && storage_run.is_none_or(|run| run.transport.as_deref() == Some("tcp"));
        let network =
            if is_over_tcp { best(runs, "TCP", |run| run.layer == Layer::StorageNetwork).1 } else { lnet.clone() };

        let measured = [
            (Layer::Verbs, verbs.clone()),
            (Layer::StorageNetwork, network.clone()),
            (Layer::FileSystem, storage.clone()),
        ];
        let chain: Vec<(Layer, Fact<f64>)> =
            ceiling.clone().into_iter().chain(measured.into_iter().filter(|(_, rate)| rate.get().is_some())).collect();
        let mut rungs: Vec<Rung> = ceilings
            .iter()
            .map(|(layer, name, rate)| {
                Rung::new(
                    *layer,
                    name.clone(),
                    rate,
                    ceilings
                        .first()
                        .filter(|_| *layer == Layer::Pcie && ceiling.is_some())
                        .map(|(layer, _, rate)| (*layer, rate.clone())),
                    String::new(),
                )
            })
            .collect();
        let is_cpu_copy = hardware.loopback_is_cpu_copy(port);
        for run in runs {
            for figure in run.figures() {
                let above = match run.layer {
                    // Loopback crosses the card and PCIe, but not the cable.
                    Layer::Verbs if run.is_loopback => pcie.clone().filter(|_| !is_cpu_copy),
                    // The disks are not behind the network in their own test.
                    layer => chain
                        .iter()
                        .rfind(|(upper, _)| *upper < layer && layer != Layer::Disks && is_yardstick(run, &figure))
                        .cloned(),
                };
                rungs.push(Rung::new(
                    run.layer,
                    format!("{}, {}", run.name, figure.best.operation),
                    &rate(&figure),
                    above,
                    note(run, &figure, ceiling.is_some(), is_cpu_copy),
                ));
            }
        }
        rungs.sort_by_key(|rung| rung.layer as usize);

        let link = ceilings
            .first()
            .filter(|_| ceiling.as_ref().is_some_and(|(layer, _)| *layer == Layer::Pcie))
            .map(|(layer, _, rate)| (*layer, rate.clone()));
        let steps: Vec<(Layer, Fact<f64>)> = link.into_iter().chain(chain).collect();
        let worst = steps.windows(2).map(|pair| {
            (format!("from {} to {}", pair[0].0.name(), pair[1].0.name()), percent(&pair[1].1, &pair[0].1))
        });
        let worst = worst
            .min_by(|a, b| a.1.get().partial_cmp(&b.1.get()).unwrap_or(std::cmp::Ordering::Equal))
            .filter(|(_, left)| left.get() < Some(&100.0));
        let verbs_percent = ceiling.map_or_else(
            || Fact::undecided("the link's rate is unknown; use `advisor check --result` on the node"),
            |(_, ceiling)| percent(&verbs, &ceiling),
        );
        let is_low = |part: &Fact<f64>, whole: &Fact<f64>| percent(part, whole).map(|&share| share < 70.0);
        let limits_storage =
            |layer: &Fact<f64>| is_low(layer, &verbs).holds(true) && is_low(&storage, layer).holds(false);
        let storage_is_shallow = storage_run.and_then(|run| run.requests_in_flight).is_some_and(|count| count < 4.0);

        Self {
            name: hardware.port(port).map(|port| port.link.name.as_str()).or(port).unwrap_or("results").to_owned(),
            worst_step: worst.as_ref().map(|(step, _)| step.clone()).unwrap_or_default(),
            worst_step_percent: worst
                .map_or_else(|| Fact::undecided("fewer than two layers are known"), |(_, left)| left),
            next_test: if verbs_run.is_none() {
                "advisor probe --listen on one node, then advisor probe --peer on the other".into()
            } else if storage_is_shallow && is_low(&storage, &verbs).holds(true) {
                "the storage test again with more requests in flight, as with fio's --ioengine=libaio --direct=1 --iodepth=32".into()
            } else {
                String::new()
            },
            has_perftest: verbs_run.is_some_and(|run| run.tool == Tool::Perftest),
            verbs_fall_short: verbs_percent.get().is_some_and(|&share| share < 85.0),
            has_lnet: lst_run.is_some(),
            lnet_percent: percent(&lnet, &verbs),
            lst: Lst::of(lst_run.unwrap_or(&Run::new(Tool::Lst, "", Evidence::new("", None, "")))),
            has_storage: storage_run.is_some(),
            storage_percent: percent(&storage, &verbs),
            storage_is_direct: storage_run.map_or_else(|| storage.map(|_| false), benchmark::is_direct),
            storage_block_bytes: storage_run
                .and_then(|run| run.best()?.best.message_bytes)
                .map_or_else(|| Fact::undecided("the block size is not shown"), Fact::known),
            storage_is_shallow,
            storage_has_other_limit: limits_storage(&disks) || limits_storage(&network),
            verbs_percent,
            rungs,
        }
    }
}

impl Rung {
    fn new(layer: Layer, name: String, rate: &Fact<f64>, above: Option<(Layer, Fact<f64>)>, note: String) -> Self {
        let nothing = || "nothing above it can be compared with it";
        Self {
            name,
            layer,
            bytes_per_second: rate.get().copied().unwrap_or_default().round(),
            percent: above.as_ref().map_or_else(|| Fact::undecided(nothing()), |(_, whole)| percent(rate, whole)),
            percent_of: above.map_or_else(|| Fact::undecided(nothing()), |(layer, _)| Fact::known(layer)),
            note,
        }
    }
}

fn note(run: &Run, figure: &Figure, knows_link: bool, is_cpu_copy: bool) -> String {
    let gbps = figure.bytes_per_second / GIGABIT;
    let subjects = || Vec::from_iter(run.measurements.iter().filter_map(|measurement| measurement.subject.as_deref()));
    let fitting_rate = INFINIBAND_RATES
        .iter()
        .find(|(_, rate)| (0.9..=1.0).contains(&(gbps / rate)))
        .filter(|_| run.is_infiniband && !knows_link);
    match run.layer {
        Layer::Verbs if run.is_loopback && is_cpu_copy => "loopback is a copy by the CPU".into(),
        Layer::Verbs if run.is_loopback => "loopback shows the card and PCIe, not the cable".into(),
        Layer::Verbs if run.is_bidirectional => "both directions together".into(),
        Layer::Verbs if !is_yardstick(run, figure) => "messages too small to show the bandwidth".into(),
        Layer::Verbs => match fitting_rate {
            Some((name, rate)) => {
                format!("{gbps:.1} Gb/s, {:.0}% of {name}'s data rate if that is the link", gbps * 100.0 / rate)
            }
            None => format!("{gbps:.1} Gb/s"),
        },
        _ if run.is_averaged => format!("mean of {}", subjects().join(" ")),
        _ if figure.best.is_total => "all jobs together".into(),
        _ if run.idle_node.as_ref().is_some_and(|(idle, _)| idle.is_some()) => "the busy node".into(),
        Layer::Disks if figure.count > 1 => format!(
            "{} to {} in {} runs; no network in this test",
            thousands(figure.least / MIB),
            thousands(figure.bytes_per_second / MIB),
            figure.count
        ),
        _ => String::new(),
    }
}
