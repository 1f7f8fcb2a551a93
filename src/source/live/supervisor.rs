//! Gives each request to the reader process under a deadline, and replaces a reader that hangs.

use std::io::{self, BufReader};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use tracing::{debug, trace};

use super::reader::{READER_ARGUMENT, Request, receive, send};
use crate::error::without_errno;
use crate::fact::Cause;
use crate::source::answer::Answer;
use crate::text::parent;

/// A read that takes this long is logged with `-v`.
const SLOW_READ: Duration = Duration::from_millis(100);
/// Bounds both the time that a check can lose and the processes left behind.
const MAX_STALLS: usize = 4;
/// How long reads near a hung one are skipped at least. They are skipped for longer if its reader cannot be killed.
const RETRY_DELAY: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Supervisor {
    reader: Option<Reader>,
    stalls: Vec<Stall>,
}

struct Reader {
    process: Child,
    socket: BufReader<UnixStream>,
}

/// A read that missed its deadline, and the reader process that it was given to.
struct Stall {
    process: Child,
    since: Instant,
    subject: String,
    /// The folder or file whose reads would hang the same way.
    scope: String,
}

impl Supervisor {
    pub fn has_stalled(&self) -> bool {
        !self.stalls.is_empty()
    }

    pub fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Answer<T> {
        let subject = request.subject();
        self.stalls
            .retain_mut(|stall| matches!(stall.process.try_wait(), Ok(None)) || stall.since.elapsed() < RETRY_DELAY);
        let is_full = self.stalls.len() >= MAX_STALLS;
        if let Some(stall) = self.stalls.iter().find(|stall| is_full || is_within(&subject, &stall.scope)) {
            trace!("skipped {subject}, since {} timed out", stall.subject);
            return Answer::unknown(Cause::TimedOut, stall.subject.as_str());
        }

        let failed = |error: io::Error| {
            Answer::unknown(Cause::Refused, format!("{subject} (reader process: {})", without_errno(error)))
        };
        let mut reader = match self.reader.take().map_or_else(Reader::start, Ok) {
            Ok(reader) => reader,
            Err(error) => return failed(error),
        };
        let started = Instant::now();
        match reader.exchange(request) {
            Ok(answer) => {
                log_read(&subject, started.elapsed());
                self.reader = Some(reader);
                answer
            }
            Err(error) => {
                // The kill may fail or have no effect. Either way this reader is not used again.
                let _ = reader.process.kill();
                if !matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut) {
                    let _ = reader.process.wait();
                    return failed(error);
                }
                debug!("gave up on {subject} after {:.2} s", started.elapsed().as_secs_f64());
                let scope = scope_of(&subject).to_owned();
                self.stalls.push(Stall {
                    process: reader.process,
                    since: Instant::now(),
                    subject: subject.clone(),
                    scope,
                });
                Answer::unknown(Cause::TimedOut, subject)
            }
        }
    }
}

impl Reader {
    fn start() -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        // This name stays valid when a package upgrade replaces the binary under a running daemon.
        let process = Command::new("/proc/self/exe")
            .arg0("advisor")
            .arg(READER_ARGUMENT)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { process, socket: BufReader::new(ours) })
    }

    fn exchange<T: DeserializeOwned>(&mut self, request: &Request) -> io::Result<Answer<T>> {
        self.socket.get_ref().set_read_timeout(Some(request.deadline()))?;
        send(self.socket.get_mut(), request)?;
        receive(&mut self.socket)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // An idle reader exits when its socket closes. Stalled ones are not waited for.
        if let Some(Reader { mut process, socket }) = self.reader.take() {
            drop(socket);
            let _ = process.wait();
        }
    }
}

fn log_read(subject: &str, took: Duration) {
    if took >= SLOW_READ {
        debug!("slow read: {subject} took {:.2} s", took.as_secs_f64());
    } else {
        trace!("read {subject} in {:.2} ms", took.as_secs_f64() * 1000.0);
    }
}

/// A wedged driver hangs every port of its device; elsewhere only the file itself is given up.
fn scope_of(subject: &str) -> &str {
    match subject.find("/ports/") {
        Some(at) => &subject[..at + "/ports".len()],
        None if subject.starts_with("/sys/") && subject.matches('/').count() > 4 => parent(subject),
        None => subject,
    }
}

fn is_within(path: &str, scope: &str) -> bool {
    path.strip_prefix(scope).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hung_port_costs_only_its_own_device() {
        let scope = scope_of("/sys/class/infiniband/mlx5_1/ports/1/rate");
        assert!(is_within("/sys/class/infiniband/mlx5_1/ports/2/counters/symbol_error", scope));
        assert!(!is_within("/sys/class/infiniband/mlx5_10/ports/1/rate", scope));
        assert!(!is_within("/etc/modprobe.d/b.conf", scope_of("/etc/modprobe.d/a.conf")));
    }
}
