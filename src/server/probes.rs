//! When to probe, and what the last probe found.

use std::time::{Duration, Instant};

use super::jitter::jittered;
use crate::fact::List;
use crate::facts::Options;
use crate::measure::probe::{Probe, ProbeOptions};

/// Makes the request for a loopback probe of each idle port.
pub type Loopback = fn() -> ProbeOptions<'static>;

pub struct Probes {
    loopback: Loopback,
    period: Option<Duration>,
    due: Option<Instant>,
    /// The last results. Each report repeats them until the next probe, or their findings would clear at once.
    last: Option<List<Probe>>,
}

impl Probes {
    pub fn new(loopback: Loopback) -> Self {
        Self { loopback, period: None, due: None, last: None }
    }

    /// The first probe comes after a whole period, so that neither a boot nor a loop of restarts sends traffic.
    pub fn schedule(&mut self, period: Option<Duration>) {
        if period != self.period || self.due.is_none() {
            *self = Self { period, due: after(period), ..Self::new(self.loopback) };
        }
    }

    pub fn options(&self) -> Options<'_> {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            Options { probe: Some((self.loopback)()), ..Options::default() }
        } else {
            Options { earlier_probes: self.last.as_ref(), ..Options::default() }
        }
    }

    pub fn keep(&mut self, probes: &List<Probe>) {
        // A helper that is stuck in a driver cannot be killed, and each further probe would add one.
        let has_hung = probes.items.iter().any(|probe| probe.problem.starts_with("timed out"));
        if has_hung {
            tracing::warn!("a probe timed out, so there will be no other until a reload");
        }
        self.due = after(self.period.filter(|_| !has_hung));
        self.last = Some(probes.clone());
    }
}

fn after(period: Option<Duration>) -> Option<Instant> {
    Instant::now().checked_add(jittered(period?))
}
