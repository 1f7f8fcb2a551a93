//! Runs one tool: without a shell, with fixed arguments, and under a deadline.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::port::ScanPort;
use crate::error::without_errno;
use crate::survey::managers::{FailureKind, ToolFailure};
use crate::text::{excerpt, printable};

/// Where the tools are installed, which a user's PATH often lacks.
const FOLDERS: [&str; 2] = ["/usr/sbin", "/sbin"];
const MAX_OUTPUT_GIB: u64 = 2;
const POLL_INTERVAL: Duration = Duration::from_millis(5);
const KILL_WAIT: Duration = Duration::from_secs(1);
/// The part of each stream that is searched for the cause of a failure.
const TAIL_BYTES: u64 = 4096;

/// All that a scan can run. None of these sends a Set. ibdiag.conf cannot change that: it gives only the port, a
/// timeout, the form of names, and the keys that queries carry.
#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Topology,
    States,
    Counters,
    Routes,
    ManagerList,
    Groups,
    Master,
    ManagerAt(u16),
}

impl Tool {
    fn command(self) -> String {
        match self {
            // A bare argument would be a file to overwrite.
            Self::Topology => "ibnetdiscover".into(),
            Self::States => "iblinkinfo --line".into(),
            // -k and -K would clear the counters of the whole fabric. The site's thresholds would hide small counts.
            Self::Counters => "ibqueryerrors --skip-sl --report-port --threshold-file /dev/null".into(),
            Self::Routes => "dump_fts -n".into(),
            // Not SMIR or MCMR, which print keys if ibdiag.conf has the SA's.
            Self::ManagerList => "saquery -s".into(),
            Self::Groups => "saquery -g".into(),
            Self::Master => "sminfo".into(),
            // A second argument would change the manager's state.
            Self::ManagerAt(lid) => format!("sminfo {lid}"),
        }
    }

    pub fn label(self) -> String {
        self.command().split(" --").next().unwrap_or_default().into()
    }

    /// ibqueryerrors ends with 1 if any counter is above zero. A fabric may lack switches or groups.
    fn has_succeeded(self, status: ExitStatus, has_output: bool) -> bool {
        let is_usual = status.success() || self == Self::Counters && status.code() == Some(1);
        is_usual && (has_output || matches!(self, Self::Routes | Self::Groups))
    }
}

/// The streams are kept apart, since an error would land in the middle of a buffered line. The files have no names, so
/// nothing is left behind however we end.
pub struct Finished {
    pub stdout: File,
    pub stderr: File,
    pub failure: Option<ToolFailure>,
}

pub fn run(tool: Tool, port: Option<&ScanPort>, timeout: Duration) -> io::Result<Finished> {
    let (mut stdout, mut stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let failure = match start(tool, port, stdout.try_clone()?, stderr.try_clone()?) {
        Err(cause) => Some(cannot_start(&cause)),
        Ok(mut child) => {
            let is_too_large = || Ok(stdout.metadata()?.len() + stderr.metadata()?.len() > MAX_OUTPUT_GIB << 30);
            let status = wait(&mut child, timeout, is_too_large);
            if !matches!(status, Ok(Some(_))) {
                stop(&mut child);
            }
            match status? {
                Some(status) if tool.has_succeeded(status, stdout.metadata()?.len() > 0) => None,
                Some(status) => Some(explain(status, &(tail(&stderr)? + "\n" + &tail(&stdout)?))),
                None if is_too_large()? => {
                    Some((FailureKind::Failed, format!("stopped at {MAX_OUTPUT_GIB} GiB of output")))
                }
                None => Some((FailureKind::TimedOut, format!("stopped after {:.1} s", timeout.as_secs_f64()))),
            }
        }
    };
    stdout.rewind()?;
    stderr.rewind()?;
    let failure = failure.map(|(kind, detail)| ToolFailure { command: tool.label(), kind, detail });
    Ok(Finished { stdout, stderr, failure })
}

/// It stays in our process group, so that Ctrl-C ends it too.
fn start(tool: Tool, port: Option<&ScanPort>, stdout: File, stderr: File) -> io::Result<Child> {
    let line = tool.command();
    let mut words = line.split(' ');
    let mut command = Command::new(find(words.next().unwrap_or_default()).ok_or(io::ErrorKind::NotFound)?);
    if let Some(port) = port {
        command.args(["-C", &port.device, "-P", &port.number.to_string()]);
    }
    // With this variable the tools print whole packets, and with them the keys.
    command.env_remove("LIBIBMAD_DEBUG_LEVEL");
    command.args(words).stdin(Stdio::null()).stdout(stdout).stderr(stderr).spawn()
}

/// A scan runs as root, so never from the current folder.
fn find(program: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).filter(|folder| folder.is_absolute()).chain(FOLDERS.map(PathBuf::from));
    folders.map(|folder| folder.join(program)).find(|file| file.is_file())
}

/// `None` if it still runs.
fn wait(
    child: &mut Child,
    timeout: Duration,
    must_stop: impl Fn() -> io::Result<bool>,
) -> io::Result<Option<ExitStatus>> {
    let deadline = Instant::now() + timeout;
    loop {
        let status = child.try_wait()?;
        if status.is_some() || Instant::now() >= deadline || must_stop()? {
            return Ok(status);
        }
        thread::sleep(POLL_INTERVAL);
    }
}

/// With its children, since a site may wrap a tool in a script. One that is stuck in a driver is left behind.
fn stop(child: &mut Child) {
    let mut pending = Vec::from_iter(i32::try_from(child.id()).ok());
    while let Some(id) = pending.pop() {
        // Once stopped, it starts no more children.
        let _ = kill(Pid::from_raw(id), Signal::SIGSTOP);
        let children = fs::read_to_string(format!("/proc/{id}/task/{id}/children")).unwrap_or_default();
        pending.extend(children.split_whitespace().filter_map(|id| id.parse::<i32>().ok()));
        let _ = kill(Pid::from_raw(id), Signal::SIGKILL);
    }
    let _ = wait(child, KILL_WAIT, || Ok(false));
}

fn cannot_start(cause: &io::Error) -> (FailureKind, String) {
    match cause.kind() {
        io::ErrorKind::NotFound => (FailureKind::Missing, "not found in PATH or /usr/sbin".into()),
        io::ErrorKind::PermissionDenied => (FailureKind::Denied, "no permission to run it".into()),
        _ => (FailureKind::Failed, without_errno(cause)),
    }
}

fn tail(mut file: &File) -> io::Result<String> {
    file.seek(io::SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL_BYTES)))?;
    let mut bytes = Vec::new();
    file.take(TAIL_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// The tools print their last error on standard output.
fn explain(status: ExitStatus, output: &str) -> (FailureKind, String) {
    let quoted = |words: &[&str]| {
        let line = output.lines().rfind(|line| words.iter().any(|word| line.contains(word)))?;
        Some(excerpt(&printable(line.trim()), 200))
    };
    if let Some(line) = quoted(&["can't open UMAD port", "can't open MAD port", "Failed to open", "can't init UMAD"]) {
        return (FailureKind::NoPort, line);
    }
    let ending = if status.success() { "it printed nothing".into() } else { status.to_string() };
    (FailureKind::Failed, quoted(&["failed", "Failed", "error", "ERROR"]).unwrap_or(ending))
}
