//! Gives each request to the reader process under a deadline, and replaces a reader that hangs.

use std::io::{self, BufReader};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

use super::reader::{READER_ARGUMENT, Request, receive, send};
use super::run;
use crate::error::without_errno;
use crate::fact::Cause;
use crate::source::{Answer, Observation};
use crate::text::parent;

const READ_DEADLINE: Duration = Duration::from_secs(2);
/// For unpacking a module or an initramfs.
const UNPACK_DEADLINE: Duration = Duration::from_secs(20);
/// Bounds both the time that a check can lose and the processes left behind.
const MAX_STALLS: usize = 4;
/// How long a stalled place is left alone even though its reader could be killed.
const STALL_REST: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Supervisor {
    reader: Option<Reader>,
    stalls: Vec<Stall>,
}

struct Reader {
    process: Child,
    socket: BufReader<UnixStream>,
    deadline: Duration,
}

struct Stall {
    process: Child,
    since: Instant,
    subject: String,
    /// Reads here would hang the same way.
    scope: String,
}

impl Supervisor {
    pub fn has_stalled(&self) -> bool {
        !self.stalls.is_empty()
    }

    pub fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Answer<T> {
        let subject = request.subject();
        self.stalls
            .retain_mut(|stall| matches!(stall.process.try_wait(), Ok(None)) || stall.since.elapsed() < STALL_REST);
        let is_full = self.stalls.len() >= MAX_STALLS;
        if let Some(stall) = self.stalls.iter().find(|stall| is_full || is_within(&subject, &stall.scope)) {
            return Answer::unknown(Cause::TimedOut, stall.subject.as_str());
        }

        let failed = |error: io::Error| {
            Answer::unknown(Cause::Refused, format!("{subject} (reader process: {})", without_errno(error)))
        };
        let mut reader = match self.reader.take().map_or_else(Reader::start, Ok) {
            Ok(reader) => reader,
            Err(error) => return failed(error),
        };
        match reader.exchange(request) {
            Ok(answer) => {
                self.reader = Some(reader);
                answer
            }
            Err(error) => {
                // It may have exited already, or be beyond killing; either way it is finished with.
                let _ = reader.process.kill();
                if !matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut) {
                    let _ = reader.process.wait();
                    return failed(error);
                }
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
        Ok(Self { process, socket: BufReader::new(ours), deadline: Duration::ZERO })
    }

    fn exchange<T: DeserializeOwned>(&mut self, request: &Request) -> io::Result<Answer<T>> {
        let deadline = match request {
            Request::Observe(Observation::ModuleInfo(_) | Observation::InitramfsFiles) => UNPACK_DEADLINE,
            Request::Observe(Observation::Output(_)) => run::DEADLINE + READ_DEADLINE,
            _ => READ_DEADLINE,
        };
        if deadline != self.deadline {
            self.socket.get_ref().set_read_timeout(Some(deadline))?;
            self.deadline = deadline;
        }
        send(self.socket.get_mut(), request)?;
        receive(&mut self.socket)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // An idle reader exits when its socket closes. Stalled ones are not waited for.
        if let Some(Reader { mut process, socket, .. }) = self.reader.take() {
            drop(socket);
            let _ = process.wait();
        }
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
