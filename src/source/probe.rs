//! Runs `advisor-probe` under a deadline, or replays what a capture recorded of it.

use std::env;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::thread::sleep;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

use super::answer::Answer;
use super::questions::Source;
use crate::error::without_errno;
use crate::fact::{Cause, Gap};
use crate::probe_protocol::{Event, Job, LISTEN_SECONDS, Request, SWEEP_LIMIT_SECONDS, Test};
use crate::text::excerpt;

const HELPER: &str = "advisor-probe";
const MAX_OUTPUT_BYTES: u64 = 64 << 10;

/// The events that `advisor-probe` reported and, if it did not finish, why.
pub struct Transcript {
    pub events: Vec<Event>,
    pub gap: Option<Gap>,
}

/// What a capture holds for one port.
pub fn recorded(source: &dyn Source, device: &str, port: u16) -> Option<Transcript> {
    let path = format!("/cmd/probe-{device}-{port}.txt");
    let (events, gap) = match source.read(&path) {
        Answer::Content(bytes) => {
            match serde_json::Deserializer::from_slice(&bytes).into_iter().collect::<Result<Vec<Event>, _>>() {
                Ok(events) if events.last().is_some_and(is_last) => (events, None),
                _ => (Vec::new(), Some(Gap::new(Cause::Garbled, path))),
            }
        }
        Answer::Unknown(gap) if !gap.is_omission() => (Vec::new(), Some(gap)),
        _ => return None,
    };
    Some(Transcript { events, gap })
}

fn is_last(event: &Event) -> bool {
    matches!(event, Event::Done | Event::Failed { .. } | Event::Skipped { .. })
}

pub fn run(request: &Request, progress: &dyn Fn(&Event)) -> Transcript {
    let mut events = Vec::new();
    let outcome = start().map_err(cannot_start).and_then(|(mut helper, socket)| {
        let outcome = listen(request, &socket, |event| {
            progress(&event);
            events.push(event);
        });
        let status = stop(&mut helper);
        if matches!(outcome, Err(NoResult::OutOfTime)) && end_without_tcp(&mut events) {
            return Ok(());
        }
        outcome.map_err(|no_result| match (no_result, status) {
            (NoResult::TimedOut, _) => Gap::new(Cause::TimedOut, format!("{HELPER} stopped answering, and was killed")),
            (NoResult::OutOfTime, _) => {
                Gap::new(Cause::TimedOut, format!("the sweep was stopped at its limit of {SWEEP_LIMIT_SECONDS} s"))
            }
            (NoResult::Ended(last_line), status) => {
                let status = status.map(|status| format!(" ({status})")).unwrap_or_default();
                Gap::undecided(format!("{HELPER} ended without a result{status}{last_line}"))
            }
        })
    });
    Transcript { events, gap: outcome.err() }
}

/// TCP comes last, and can hang where verbs work, as behind a firewall. That must not cost a finished sweep.
/// Says whether it was TCP that had not ended.
fn end_without_tcp(events: &mut Vec<Event>) -> bool {
    let is_at_tcp = matches!(events.last(), Some(Event::Starting { test: Test::Tcp }));
    if is_at_tcp {
        let reason = "TCP gave no result in the time that the sweep left; probe without --sweep to see why".into();
        events.extend([Event::NoTcp { reason }, Event::Done]);
    }
    is_at_tcp
}

fn cannot_start(cause: io::Error) -> Gap {
    let reason = match cause.kind() {
        io::ErrorKind::NotFound => {
            format!(
                "{HELPER} is not beside advisor or on the PATH; `make` builds it, as does `cargo install --features verbs`"
            )
        }
        _ => format!("cannot run {HELPER}: {}", without_errno(cause)),
    };
    Gap::undecided(reason)
}

fn start() -> io::Result<(Child, UnixStream)> {
    let beside = env::current_exe().ok().map(|advisor| advisor.with_file_name(HELPER)).filter(|helper| helper.exists());
    let (ours, theirs) = UnixStream::pair()?;
    let end = || theirs.try_clone().map(OwnedFd::from);
    let helper = Command::new(beside.unwrap_or(HELPER.into()))
        // MPI sites set these. They turn off the locks in the card's library, which the helper's two threads need.
        .env_remove("MLX4_SINGLE_THREADED")
        .env_remove("MLX5_SINGLE_THREADED")
        .stdin(end()?)
        .stdout(end()?)
        .stderr(end()?)
        .process_group(0)
        .spawn()?;
    Ok((helper, ours))
}

enum NoResult {
    TimedOut,
    /// A sweep took all the time that it may.
    OutOfTime,
    /// With its last line that was no event, such as the loader's complaint.
    Ended(String),
}

fn listen(request: &Request, mut socket: &UnixStream, mut on_event: impl FnMut(Event)) -> Result<(), NoResult> {
    // If it is gone already, what it printed says why.
    let _ = serde_json::to_string(request).map(|line| socket.write_all((line + "\n").as_bytes()));
    let mut lines = BufReader::new(socket.take(MAX_OUTPUT_BYTES));
    let (mut deadline, mut last_line) = (Instant::now() + timeout_after(request, None), String::new());
    let mut sweep_limit = None;
    loop {
        let (until, too_late) = match sweep_limit {
            Some(limit) if limit < deadline => (limit, NoResult::OutOfTime),
            _ => (deadline, NoResult::TimedOut),
        };
        let Some(left) = until.checked_duration_since(Instant::now()) else { return Err(too_late) };
        let mut line = Vec::new();
        match socket.set_read_timeout(Some(left)).and_then(|()| lines.read_until(b'\n', &mut line)) {
            Err(cause) if matches!(cause.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut) => {
                return Err(too_late);
            }
            Ok(0) | Err(_) => return Err(NoResult::Ended(last_line)),
            Ok(_) => {}
        }
        let Ok(event) = serde_json::from_slice(&line) else {
            last_line = format!(": {}", excerpt(String::from_utf8_lossy(&line).trim(), 200));
            continue;
        };
        deadline = Instant::now() + timeout_after(request, Some(&event));
        if request.plan.sweep && matches!(event, Event::Starting { test: Test::Write }) {
            sweep_limit = Some(Instant::now() + Duration::from_secs(SWEEP_LIMIT_SECONDS));
        }
        let is_final = is_last(&event);
        on_event(event);
        if is_final {
            return Ok(());
        }
    }
}

/// How long to wait for the probe's next event: a little longer than its own timeouts, whose messages are better.
fn timeout_after(request: &Request, last: Option<&Event>) -> Duration {
    let test = Duration::from_millis(request.plan.test_milliseconds.into());
    match (&request.job, last) {
        // A listener says nothing while it waits, nor while it serves.
        (Job::Listen { .. }, Some(_)) => Duration::from_secs(LISTEN_SECONDS + 5),
        // A round may take longer than a test.
        (_, Some(Event::Starting { test: Test::Sweep } | Event::SweepRound { .. })) => {
            Duration::from_secs(SWEEP_LIMIT_SECONDS)
        }
        (Job::Connect { .. }, _) => test + Duration::from_secs(16),
        _ => test + Duration::from_secs(4),
    }
}

/// Kills the probe and gives its exit status. One that is stuck in a driver is not waited for.
fn stop(helper: &mut Child) -> Option<ExitStatus> {
    // It has not been waited for, so the id is still its own.
    let _ = i32::try_from(helper.id()).map(|group| killpg(Pid::from_raw(group), Signal::SIGKILL));
    (0..500).find_map(|_| {
        helper.try_wait().ok().flatten().or_else(|| {
            sleep(Duration::from_millis(2));
            None
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_probe_that_ran_out_of_time_in_tcp_counts_as_finished() {
        assert!(!end_without_tcp(&mut vec![Event::Starting { test: Test::Sweep }]));
        let mut events = vec![Event::Starting { test: Test::Tcp }];
        assert!(end_without_tcp(&mut events));
        assert!(matches!(events[..], [_, Event::NoTcp { .. }, Event::Done]));
    }
}
