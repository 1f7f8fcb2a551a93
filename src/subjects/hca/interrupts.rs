//! Which CPUs take a card's interrupts.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::counters::span_seconds;
use crate::fact::{Cause, Evidence, Fact, Gap};
use crate::reader::parse_text;
use crate::source::sample::Sample;

pub const PATH: &str = "/proc/interrupts";
/// A vector with less of the card's interrupts than this is idle.
const BUSY_SHARE: f64 = 0.05;

/// Counts by IRQ and CPU column.
struct Table {
    cpus: Vec<String>,
    counts: HashMap<String, Vec<u64>>,
}

/// The first and the last sample, and the seconds between them.
pub struct Sampled(Fact<(Table, Table, f64)>);

impl Sampled {
    pub fn of(samples: &Result<Vec<Sample>, Gap>) -> Self {
        let tables = samples.as_ref().map_err(Gap::clone).and_then(|samples| {
            let mut ends = [samples.first(), samples.last()]
                .into_iter()
                .flatten()
                .map(|sample| parse_text(PATH, sample.read(PATH), parse).into_value());
            let mut next = || ends.next().unwrap_or_else(|| Err(Gap::new(Cause::NotCaptured, PATH)));
            Ok((next()?, next()?, span_seconds(samples)))
        });
        Self(tables.into())
    }
}

fn parse(text: &str) -> Option<Table> {
    let mut lines = text.lines();
    let cpus: Vec<String> = lines.next()?.split_whitespace().map(str::to_lowercase).collect();
    let rows = lines.filter_map(|line| {
        let (irq, rest) = line.split_once(':')?;
        let counts: Vec<u64> = rest.split_whitespace().take(cpus.len()).map_while(|count| count.parse().ok()).collect();
        (counts.len() == cpus.len()).then(|| (irq.trim().to_owned(), counts))
    });
    let counts = rows.collect();
    cpus.iter().all(|cpu| cpu.starts_with("cpu")).then_some(Table { cpus, counts })
}

/// A card's interrupts. All but `vectors` need samples.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Interrupts {
    /// How many MSI vectors it has.
    pub vectors: Fact<usize>,
    /// New interrupts on all of them.
    pub per_second: Fact<f64>,
    /// The vectors that took at least a twentieth of those.
    pub busy_vectors: Fact<usize>,
    /// The CPU that took most, as in `cpu0`.
    pub busiest_cpu: Fact<String>,
    /// Its share.
    pub busiest_cpu_percent: Fact<f64>,
}

struct Load {
    by_vector: Vec<f64>,
    total: f64,
    seconds: f64,
    busiest: (String, f64),
}

impl Interrupts {
    pub fn of(irqs: &Fact<Vec<String>>, sampled: &Sampled) -> Self {
        let load = sampled.0.and_then(|(first, last, seconds)| irqs.and_then(|irqs| load(irqs, first, last, *seconds)));
        Self {
            vectors: irqs.map(Vec::len),
            per_second: load.map(|load| (load.total / load.seconds).round()),
            busy_vectors: load.map(|load| {
                load.by_vector.iter().filter(|&&count| count > 0.0 && count >= load.total * BUSY_SHARE).count()
            }),
            busiest_cpu: load.map(|load| load.busiest.0.clone()),
            busiest_cpu_percent: load.map(|load| (load.busiest.1 * 100.0 / load.total.max(1.0)).round()),
        }
    }
}

fn load(irqs: &[String], first: &Table, last: &Table, seconds: f64) -> Fact<Load> {
    if first.cpus != last.cpus {
        return Fact::undecided("CPUs went on or off line between samples");
    }
    let rises: Vec<Vec<f64>> = irqs
        .iter()
        .filter_map(|irq| {
            Some(
                first
                    .counts
                    .get(irq)?
                    .iter()
                    .zip(last.counts.get(irq)?)
                    .map(|(before, after)| after.saturating_sub(*before) as f64)
                    .collect(),
            )
        })
        .collect();
    let by_cpu = last
        .cpus
        .iter()
        .enumerate()
        .map(|(column, cpu)| (cpu.clone(), rises.iter().map(|row| row[column]).sum::<f64>()));
    let Some(busiest) = by_cpu.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| !rises.is_empty()) else {
        return Fact::undecided(format!("{PATH} lists none of the card's vectors"));
    };
    let by_vector: Vec<f64> = rises.iter().map(|row| row.iter().sum()).collect();
    let total = by_vector.iter().sum();
    let evidence = Evidence::new(PATH, None, format!("{} of {total} in {seconds:.0} s on {}", busiest.1, busiest.0));
    Fact::known(Load { by_vector, total, seconds, busiest }).citing([evidence])
}
