//! Reports the progress of slow work to whoever shows it, so that this layer knows nothing of terminals.

use std::io::{self, Read};
use std::sync::OnceLock;
use std::time::Duration;

/// How much work a task has.
#[derive(Clone, Copy, Debug)]
pub enum Length {
    Bytes(u64),
    Time(Duration),
}

/// Shows one task until it is dropped.
pub trait Meter {
    fn add_bytes(&self, count: u64);
}

/// Makes the meter for a task, from its label and its length.
pub type NewMeter = fn(&str, Length) -> Box<dyn Meter>;

static NEW_METER: OnceLock<NewMeter> = OnceLock::new();

/// Chooses how this process shows its tasks. Without a call, they are not shown.
pub fn show_with(new_meter: NewMeter) {
    NEW_METER.get_or_init(|| new_meter);
}

/// Slow work, which ends when this is dropped.
pub struct Task(Option<Box<dyn Meter>>);

impl Task {
    fn start(label: &str, length: Length) -> Self {
        Self(NEW_METER.get().map(|new_meter| new_meter(label, length)))
    }

    /// The wait between the first and the last reading of the counters.
    pub fn sampling(period: Duration) -> Self {
        Self::start("watching counters", Length::Time(period))
    }
}

/// A reader whose progress is shown until it is dropped.
pub struct MeteredReader<R> {
    input: R,
    task: Task,
}

impl<R> MeteredReader<R> {
    pub fn new(label: &str, total_bytes: u64, input: R) -> Self {
        Self { input, task: Task::start(label, Length::Bytes(total_bytes)) }
    }
}

impl<R: Read> Read for MeteredReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        if let Some(meter) = &self.task.0 {
            meter.add_bytes(count as u64);
        }
        Ok(count)
    }
}
