//! Rows of `[MODE;]DISK;TARGET;KiB/s;IOPS;ms`, which are the read fields of the terse form.

use std::collections::HashMap;

use super::job::block_bytes;
use crate::error::Result;
use crate::measure::benchmarks::pasted::{Pasted, group, number, pattern};
use crate::measure::benchmarks::run::{KIB, Run, Tool};
use crate::measure::benchmarks::tools::ToolOutput;

pub fn read(text: &Pasted, found: &mut ToolOutput) -> Result<()> {
    let row = pattern(r"^(?:(buffer|direct|block);)?([\w-]+);(\d+\.\d+\.\d+\.\d+);(\d+);(\d+);\d+$");
    let (mut runs, mut places) = (Vec::new(), HashMap::new());
    for (offset, line) in text.lines_from(0) {
        let Some(row) = row.captures(line) else { continue };
        let (mode, evidence) = (group(&row, 1), text.evidence(offset, line));
        let new = Run {
            address: group(&row, 3).parse().ok(),
            is_averaged: true,
            // `block` names the device, and says nothing of the cache.
            is_direct: matches!(mode, "buffer" | "direct").then(|| (mode == "direct", evidence.clone())),
            ..Run::new(Tool::Fio, format!("fio {mode}").trim(), evidence.clone())
        };
        let at = *places.entry((mode, new.subnet())).or_insert(runs.len());
        if at == runs.len() {
            runs.push(new);
        }
        let (rate, iops) = (number(group(&row, 4)).map(|kib| kib * KIB), number(group(&row, 5)));
        let measurement = runs[at].add("read", rate, evidence);
        (measurement.subject, measurement.operations_per_second) = (Some(group(&row, 2).to_owned()), iops);
        measurement.message_bytes = rate.and_then(|rate| block_bytes(rate, iops));
        found.count_figures(text, 1)?;
    }
    found.runs.extend(runs);
    Ok(())
}
