//! Probes, ladders and comparisons, for a person.

use super::layout::{BOLD, DIM, Layout, PLAIN};
use crate::fact::Fact;
use crate::facts::Facts;
use crate::measure::benchmarks::{Layer, MIB, Measurement};
use crate::measure::ladder::Ladder;
use crate::measure::probe::Probe;
use crate::text::thousands;

const BAR_WIDTH: usize = 20;

pub fn render(out: &mut Layout, facts: &Facts, measurements: &[Measurement], notes: &[String]) {
    for item in &facts.probe.items {
        out.blank();
        probe(out, item);
    }
    for item in &facts.results.ladder.items {
        out.blank();
        ladder(out, item);
    }
    for (index, (label, text)) in remarks(facts, measurements, notes).iter().enumerate() {
        if index == 0 {
            out.blank();
        }
        out.paragraph(label, BOLD, text, PLAIN);
    }
}

/// Comparisons, latencies and notes, each with its label.
pub(super) fn remarks(facts: &Facts, measurements: &[Measurement], notes: &[String]) -> Vec<(&'static str, String)> {
    let mut rest = Vec::new();
    for comparison in &facts.results.comparison.items {
        rest.push((
            "compared",
            format!("{} over {}: {}", comparison.faster, comparison.slower, comparison.ratios.join(", ")),
        ));
    }
    // The smallest message shows the latency, and comes first in a table.
    for table in
        measurements.chunk_by(|a, b| a.file == b.file && a.message_bytes < b.message_bytes && b.latency_us.is_some())
    {
        if let Measurement { latency_us: Some(latency), message_bytes: Some(bytes), file, .. } = &table[0] {
            rest.push(("latency", format!("{latency} us for {bytes} bytes, in {file}")));
        }
    }
    rest.extend(notes.iter().map(|note| ("note", note.clone())));
    rest
}

fn probe(out: &mut Layout, probe: &Probe) {
    out.paragraph("probe", BOLD, &probe_title(probe), BOLD);
    probe_figures(probe).iter().for_each(|line| out.paragraph("", PLAIN, line, PLAIN));
    if let Some(problem) = probe_problem(probe) {
        out.paragraph("", PLAIN, &problem, if probe.problem.is_empty() { PLAIN } else { BOLD });
    }
}

pub(super) fn probe_title(probe: &Probe) -> String {
    let kind = match probe.peer.as_str() {
        "" if probe.is_listener => "listening".into(),
        "" if probe.is_cpu_copy.holds(true) => "loopback, which on this card is a copy by the CPU".into(),
        "" => "loopback, which shows the card and PCIe but not the cable".into(),
        peer if probe.is_listener => format!("served {peer}, which has the figures"),
        peer => format!("to {peer}"),
    };
    format!("{}: {kind}", probe.name)
}

pub(super) fn probe_figures(probe: &Probe) -> Vec<String> {
    fn part<T>(fact: &Fact<T>, show: impl FnOnce(&T) -> String) -> Option<String> {
        fact.get().map(show)
    }
    let gbps = |name: &str, fact: &Fact<f64>| part(fact, |gbps| format!("{name} {gbps:.2} Gb/s"));
    let lines = [
        vec![
            gbps("write", &probe.write_gbps),
            gbps("read", &probe.read_gbps),
            gbps("send", &probe.send_gbps),
            gbps("TCP", &probe.tcp_gbps),
        ],
        vec![
            part(&probe.messages_per_second, |rate| format!("{} small messages a second", thousands(*rate))),
            part(&probe.latency_median_us, |median| format!("latency {median} us")),
            part(&probe.latency_p99_us, |p99| format!("p99 {p99} us")),
            probe.data_is_intact.holds(true).then(|| "data verified".into()),
        ],
        vec![
            part(
                &probe.active_mtu.zip(&probe.max_mtu, |active, most| format!("MTU {active} of {most}")),
                String::clone,
            ),
            part(&probe.max_qp_wr, |most| format!("max_qp_wr {most}")),
            part(&probe.max_cqe, |most| format!("max_cqe {most}")),
        ],
    ];
    let lines = lines.map(|parts| parts.into_iter().flatten().collect::<Vec<_>>().join(", "));
    lines.into_iter().filter(|line| !line.is_empty()).collect()
}

pub(super) fn probe_problem(probe: &Probe) -> Option<String> {
    if !probe.problem.is_empty() {
        return Some(format!("{}: {}", if probe.is_unsupported { "skipped" } else { "unknown" }, probe.problem));
    }
    let gap = probe.tcp_gbps.gap().filter(|_| !probe.peer.is_empty() && !probe.is_listener)?;
    Some(format!("TCP unknown: {gap}"))
}

/// The bytes per second that fill a bar.
pub(super) fn full_bar(ladder: &Ladder) -> f64 {
    // PCIe and disks may be several times the link, and would squeeze the bars that matter.
    let rates = |is_wanted: fn(Layer) -> bool| {
        ladder.rungs.iter().filter(move |rung| is_wanted(rung.layer)).map(|rung| rung.bytes_per_second).reduce(f64::max)
    };
    rates(|layer| !matches!(layer, Layer::Pcie | Layer::Disks)).or(rates(|_| true)).unwrap_or(1.0).max(1.0)
}

fn ladder(out: &mut Layout, ladder: &Ladder) {
    out.paragraph("ladder", BOLD, &format!("{}, in MiB/s", ladder.name), BOLD);
    let full = full_bar(ladder);
    let shares: Vec<String> = ladder
        .rungs
        .iter()
        .map(|rung| {
            rung.percent
                .zip(&rung.percent_of, |percent, of| format!("{percent:>3}% of {}", of.name()))
                .get()
                .cloned()
                .unwrap_or_default()
        })
        .collect();
    let share_width = shares.iter().map(String::len).max().unwrap_or_default();
    let layer_width = ladder.rungs.iter().map(|rung| rung.layer.name().len()).max().unwrap_or_default();
    let mut rows = Vec::new();
    for (index, (rung, share)) in ladder.rungs.iter().zip(shares).enumerate() {
        let is_new_layer = index == 0 || ladder.rungs[index - 1].layer != rung.layer;
        let filled = (rung.bytes_per_second / full * BAR_WIDTH as f64).round() as usize;
        let bar = format!(
            "{:.<BAR_WIDTH$}{}",
            "#".repeat(filled.min(BAR_WIDTH)),
            if rung.bytes_per_second > full { '+' } else { ' ' }
        );
        let layer = if is_new_layer { rung.layer.name() } else { "" };
        let left =
            format!("{layer:layer_width$}  {bar} {:>7}  {share:share_width$}", thousands(rung.bytes_per_second / MIB));
        rows.push((
            "",
            left,
            if rung.note.is_empty() { rung.name.clone() } else { format!("{} ({})", rung.name, rung.note) },
        ));
    }
    out.wide_table(&rows, PLAIN);
    if let Some(loss) = worst_loss(ladder) {
        out.paragraph("", PLAIN, &loss, BOLD);
    }
    if !ladder.next_test.is_empty() {
        out.paragraph("", PLAIN, &format!("Next: {}.", ladder.next_test), DIM);
    }
}

pub(super) fn worst_loss(ladder: &Ladder) -> Option<String> {
    let left = ladder.worst_step_percent.get()?;
    let lst_is_weak = ladder.lst.concurrency.holds(1.0) || ladder.lst.checks_all_data.holds(true);
    let ends_at = |layer: Layer| ladder.worst_step.ends_with(layer.name());
    let doubt = if (lst_is_weak && ends_at(Layer::StorageNetwork))
        || (ladder.storage_is_shallow && ends_at(Layer::FileSystem))
    {
        ", in a test too weak to show its limit"
    } else {
        ""
    };
    Some(format!("Most is lost {}: {left}% is left{doubt}.", ladder.worst_step))
}
