//! The tests, as the active end runs them. Nothing in a timed loop allocates.

use std::io;
use std::time::{Duration, Instant};

use crate::connection::{Connection, Offer, SMALL_BYTES};
use crate::port::{Port, failed};
use crate::protocol::{Event, Test};
use crate::verbs::{Operation, Sends};
use crate::{Result, emit};

/// Longer than the card's own retries take, so that its error comes first.
pub const STALL: Duration = Duration::from_secs(3);
const MAX_LATENCY_SAMPLES: usize = 200_000;
/// The first round trips fault in code and queues.
const WARM_UP_SAMPLES: usize = 10;

/// The other end: in this thread for loopback, or across the network.
pub trait Passive {
    fn prepare(&mut self, test: Test) -> Result<()>;
    /// Called all through a test.
    fn respond(&mut self) -> io::Result<()>;
    /// Whether the data that it was sent is intact, once `sends` messages have arrived.
    fn finish(&mut self, sends: u64) -> Result<bool>;
}

pub fn run_all(port: &Port, active: &mut Connection, peer: &Offer, passive: &mut impl Passive) -> Result<()> {
    for test in [Test::Write, Test::Read, Test::Send, Test::Rate, Test::Latency] {
        emit(&Event::Starting { test });
        let outcome = run(test, active, peer, passive);
        emit(&port.if_still_up(outcome)?);
    }
    Ok(())
}

fn run(test: Test, active: &mut Connection, peer: &Offer, passive: &mut impl Passive) -> Result<Event> {
    active.prepare(test);
    passive.prepare(test)?;
    let doing = format!("the {} test failed", format!("{test:?}").to_lowercase());
    let (event, messages) = match test {
        Test::Latency => ping_pong(active, passive),
        _ => stream(test, active, peer, passive),
    }
    .map_err(failed(&doing))?;
    let is_intact_there = passive.finish(if matches!(test, Test::Write | Test::Read) { 0 } else { messages })?;
    let is_intact = match test {
        Test::Read => active.is_intact(),
        Test::Latency => active.is_intact() && is_intact_there,
        _ => is_intact_there,
    };
    Ok(if is_intact { event } else { Event::Corrupted { test } })
}

pub fn stalled() -> io::Error {
    io::Error::other(format!("nothing completed for {} s", STALL.as_secs()))
}

/// Keeps the send queue full for the test's length, and gives the result and the number of messages.
fn stream(test: Test, active: &Connection, peer: &Offer, passive: &mut impl Passive) -> io::Result<(Event, u64)> {
    let plan = active.plan;
    let (operation, memory, bytes) = match test {
        Test::Write => {
            (Operation::Write { address: peer.incoming.0, key: peer.incoming.1 }, &active.outgoing, plan.message_bytes)
        }
        Test::Read => {
            (Operation::Read { address: peer.outgoing.0, key: peer.outgoing.1 }, &active.incoming, plan.message_bytes)
        }
        Test::Rate => (Operation::Send, &active.outgoing, SMALL_BYTES),
        _ => (Operation::Send, &active.outgoing, plan.message_bytes),
    };
    // One doorbell and one completion for each batch, which is small enough for the queue to stay nearly full.
    let most_per_batch = ((1 << 20) / bytes).clamp(1, 16);
    let mut batch = Sends::new(&active.pair, operation, memory, bytes, (plan.depth / 8).min(most_per_batch));
    let (batch_count, depth) = (u64::from(batch.count), u64::from(plan.depth));
    let length = Duration::from_millis(plan.test_milliseconds.into()).as_secs_f64();

    let (mut posted, mut finished) = (0, 0);
    let start = Instant::now();
    let (mut elapsed, mut last_progress) = (0.0, 0.0);
    loop {
        // Stop early enough for what is queued to drain within the length. Until the pace is known, queue little.
        let has_time = if finished == 0 {
            posted < 2 * batch_count
        } else {
            last_progress * (posted as f64) < length * finished as f64
        };
        if has_time && posted - finished + batch_count <= depth {
            active.pair.post(&mut batch)?;
            posted += batch_count;
        } else if posted == finished {
            break;
        }
        passive.respond()?;
        let count = active.pair.sent.poll()?;
        elapsed = start.elapsed().as_secs_f64();
        if count > 0 {
            (finished, last_progress) = (finished + u64::from(count), elapsed);
        } else if elapsed - last_progress > STALL.as_secs_f64() {
            return Err(stalled());
        }
    }
    let messages_per_second = finished as f64 / elapsed;
    let event = match test {
        Test::Rate => Event::Rate { messages_per_second },
        _ => Event::Bandwidth {
            test,
            bytes_per_second: messages_per_second * f64::from(bytes),
            message_bytes: bytes,
            depth: plan.depth,
        },
    };
    Ok((event, finished))
}

fn ping_pong(active: &mut Connection, passive: &mut impl Passive) -> io::Result<(Event, u64)> {
    let length = Duration::from_millis(active.plan.test_milliseconds.into());
    let mut round_trips: Vec<Duration> = Vec::with_capacity(MAX_LATENCY_SAMPLES);
    let start = Instant::now();
    while round_trips.len() <= WARM_UP_SAMPLES || (round_trips.len() < MAX_LATENCY_SAMPLES && start.elapsed() < length)
    {
        while !active.reap()? {
            passive.respond()?;
        }
        let sent = Instant::now();
        active.send_small()?;
        let mut spins = 0_u32;
        let count = loop {
            passive.respond()?;
            match active.receive()? {
                0 => spins = spins.wrapping_add(1),
                count => break count,
            }
            // Looking at the clock on each turn would add to what is measured.
            if spins.is_multiple_of(4096) && active.reap().map(|_| sent.elapsed() > STALL)? {
                return Err(stalled());
            }
        };
        round_trips.push(sent.elapsed());
        active.replenish(count)?;
    }
    let messages = round_trips.len() as u64;
    let measured = &mut round_trips[WARM_UP_SAMPLES..];
    measured.sort_unstable();
    let one_way_us = |percent: usize| measured[(measured.len() - 1) * percent / 100].as_secs_f64() * 1e6 / 2.0;
    Ok((Event::Latency { median_us: one_way_us(50), p99_us: one_way_us(99) }, messages))
}

/// Lets a passive end take in the last messages, which may be acknowledged before it has seen them.
pub fn drain(passive: &mut Connection, sends: u64) -> Result<bool> {
    let start = Instant::now();
    while passive.arrived() < sends {
        passive
            .respond()
            .and_then(|()| if start.elapsed() > STALL { Err(stalled()) } else { Ok(()) })
            .map_err(failed("cannot receive"))?;
    }
    Ok(passive.is_intact())
}
