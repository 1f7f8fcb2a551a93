//! What one manager's log leaves standing at its end. A later run or sweep replaces what an earlier one said.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use super::log_event::{Event, Reason, without_key};
use super::log_line::{LogTime, seconds_between};
use crate::fact::{Evidence, Fact};
use crate::survey::guid::Guid;
use crate::survey::line::Line;

/// IPoIB asks again at least every 16 s, and a duplicate GUID restarts the sweep at once. So after this long a silence
/// either is over.
const SILENCE_SECONDS: u32 = 300;
const MAX_ENGINES: usize = 16;
/// The places of one duplicated GUID, and the groups that refuse one port.
const MAX_EXAMPLES: usize = 256;

/// One attempt to route the fabric.
#[derive(Clone, Debug, Default)]
pub struct Routing {
    /// In the order in which they were tried.
    pub failed: Vec<FailedEngine>,
    /// `None` if all failed, or if the log ends too early to say.
    pub used: Option<Fact<String>>,
    /// All failed.
    pub gave_up: Option<Evidence>,
}

#[derive(Clone, Debug, Default)]
pub struct FailedEngine {
    pub name: String,
    pub reason: Option<Reason>,
    /// The switches that the reason names, with their counts.
    pub switches: Vec<(Guid, u32)>,
    pub lines: Vec<Evidence>,
}

/// The last time that a message was logged.
pub struct Logged {
    pub line: Evidence,
    time: Option<LogTime>,
    sweep: u64,
}

pub struct Duplicate {
    pub seen_at: BTreeSet<(Guid, u8)>,
    pub logged: Logged,
}

#[derive(Default)]
pub struct Run {
    pub port: Option<Guid>,
    pub last_time: Option<LogTime>,
    pub routing: Option<Routing>,
    pub duplicates: BTreeMap<Guid, Duplicate>,
    /// By where the other manager is.
    pub other_keys: BTreeMap<String, Logged>,
    /// By the port, then by the group's partition.
    pub refusals: BTreeMap<Guid, BTreeMap<Option<u16>, Logged>>,
    pub is_standing_by: bool,
    /// The log shows the start of the run, so that nothing in an earlier file counts.
    has_start: bool,
    sweeps: u64,
    unavailable: Vec<FailedEngine>,
    /// A reason is logged before the name of the engine that it stops.
    failing: FailedEngine,
}

impl Run {
    pub fn add(&mut self, event: Event, line: &Line) {
        let evidence = || Line { text: without_key(line.text), ..*line }.evidence();
        let (time, sweep) = (self.last_time, self.sweeps);
        let logged = || Logged { line: evidence(), time, sweep };
        match event {
            Event::Started => *self = Self { has_start: true, last_time: time, ..Self::default() },
            Event::BoundTo(port) => self.port = Some(port),
            Event::BecameMaster => self.is_standing_by = false,
            Event::SteppedBack => {
                let (port, unavailable) = (self.port, mem::take(&mut self.unavailable));
                *self = Self { port, unavailable, last_time: time, is_standing_by: true, ..Self::default() };
            }
            Event::SweepDone => {
                self.sweeps += 1;
                // No sweep gets as far as routing while a GUID is duplicated.
                self.duplicates.clear();
            }
            Event::EngineUnavailable(name) if self.unavailable.len() < MAX_ENGINES => {
                let (name, reason) = (name.into(), Some(Reason::Unavailable));
                self.unavailable.push(FailedEngine { name, reason, switches: Vec::new(), lines: vec![evidence()] });
            }
            Event::EngineReason(reason) if self.failing.reason.is_none() => {
                self.failing = FailedEngine { reason: Some(reason), lines: vec![evidence()], ..Default::default() };
            }
            Event::UnequalSwitch { guid, count }
                if self.failing.reason.is_some() && self.failing.switches.len() < 2 =>
            {
                self.failing.switches.push((guid, count));
                self.failing.lines.push(evidence());
            }
            Event::EngineUnavailable(_) | Event::EngineReason(_) | Event::UnequalSwitch { .. } => {}
            Event::EngineFailed(name) => {
                let mut engine = FailedEngine { name: name.into(), ..mem::take(&mut self.failing) };
                engine.lines.push(evidence());
                self.attempt_of(name).failed.push(engine);
            }
            Event::Routed(name) => {
                // The log does not say where in the list an unavailable engine stood, but minhop comes last.
                let unavailable = if name == "minhop" { self.unavailable.clone() } else { Vec::new() };
                let routing = self.attempt_of(name);
                routing.failed.extend(unavailable);
                routing.used = Some(line.shows(name.into()));
            }
            Event::NotRouted => self.attempt_of("").gave_up = Some(evidence()),
            Event::Duplicate { guid, seen_at } => {
                let mut places = self.duplicates.remove(&guid).map(|earlier| earlier.seen_at).unwrap_or_default();
                places.extend(seen_at.into_iter().take(MAX_EXAMPLES - places.len()));
                self.duplicates.insert(guid, Duplicate { seen_at: places, logged: logged() });
            }
            Event::OtherKey { place } => _ = self.other_keys.insert(place.into(), logged()),
            Event::JoinRefused { port, pkey } => {
                let groups = self.refusals.entry(port).or_default();
                if groups.len() < MAX_EXAMPLES || groups.contains_key(&pkey) {
                    groups.insert(pkey, logged());
                }
            }
            Event::PortRemoved(port) => _ = self.refusals.remove(&port),
        }
    }

    /// The attempt that goes on, or a new one if that has ended or has tried this engine already.
    fn attempt_of(&mut self, engine: &str) -> &mut Routing {
        self.failing = FailedEngine::default();
        self.duplicates.clear();
        self.is_standing_by = false;
        let routing = self.routing.get_or_insert_default();
        let has_ended = routing.used.is_some() || routing.gave_up.is_some() || routing.failed.len() >= MAX_ENGINES;
        if has_ended || routing.failed.iter().any(|failed| failed.name == engine) {
            *routing = Routing::default();
        }
        routing
    }

    pub fn records(&self) -> usize {
        1 + self.duplicates.len() + self.other_keys.len() + self.refusals.len()
    }

    /// Drops the errors that have stopped.
    pub fn end(&mut self) {
        let (now, sweeps) = (self.last_time, self.sweeps);
        let goes_on = |logged: &Logged| seconds_between(logged.time, now) <= SILENCE_SECONDS;
        self.duplicates.retain(|_, duplicate| goes_on(&duplicate.logged));
        self.refusals.values_mut().for_each(|groups| groups.retain(|_, logged| goes_on(logged)));
        // Each sweep meets the other manager anew, before it ends.
        self.other_keys.retain(|_, logged| sweeps - logged.sweep <= 1);
    }

    /// After a log is rotated, the routes of the earlier file stay until the fabric changes.
    pub fn follow(&mut self, earlier: Self) {
        if !self.has_start && !self.is_standing_by {
            self.port = self.port.or(earlier.port);
            self.routing = self.routing.take().or(earlier.routing);
        }
    }
}
