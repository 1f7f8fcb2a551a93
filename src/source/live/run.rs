//! Runs an outside program: without a shell, with a clean environment, and under a deadline.

use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::{Pid, geteuid};

use crate::source::declared::Program;

/// Never the caller's PATH: this may run as root.
const FOLDERS: [&str; 6] = ["/usr/sbin", "/usr/bin", "/sbin", "/bin", "/usr/local/sbin", "/usr/local/bin"];
pub const DEADLINE: Duration = Duration::from_secs(5);
const MAX_BYTES: usize = 8 << 20;

/// `line` is the program's name and its arguments, none of which holds a space.
pub fn run(program: &Program, line: &str) -> io::Result<String> {
    let mut words = line.split(' ');
    let name = words.next().unwrap_or_default();
    let folders = Vec::from_iter(FOLDERS.into_iter().chain(program.folder));
    let mut candidates = folders.iter().map(|folder| Path::new(folder).join(name));
    let file = candidates.find(|file| file.is_file()).ok_or(io::ErrorKind::NotFound)?;
    if program.needs_root && !geteuid().is_root() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    output(Command::new(file).args(words), &folders, DEADLINE)
}

/// Both streams, whatever the exit status, since some programs give their errors in the format of their output.
fn output(command: &mut Command, search_path: &[&str], timeout: Duration) -> io::Result<String> {
    let (ours, theirs) = UnixStream::pair()?;
    let spawned = command
        .env_clear()
        .env("PATH", search_path.join(":"))
        .stdin(Stdio::null())
        .stdout(OwnedFd::from(theirs.try_clone()?))
        .stderr(OwnedFd::from(theirs))
        .process_group(0)
        .spawn();
    // The end of the output comes only once our own copies are closed.
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = spawned?;
    let received = read_until(&ours, Instant::now() + timeout);
    let _ = i32::try_from(child.id()).map(|group| killpg(Pid::from_raw(group), Signal::SIGKILL));
    // If it is stuck in a driver, so is this reader, and the supervisor starts no second one.
    child.wait()?;
    received.map(|bytes| String::from_utf8_lossy(&bytes).into())
}

fn read_until(mut socket: &UnixStream, deadline: Instant) -> io::Result<Vec<u8>> {
    let (mut received, mut chunk) = (Vec::new(), [0; 8 << 10]);
    while received.len() <= MAX_BYTES {
        socket
            .set_read_timeout(Some(deadline.checked_duration_since(Instant::now()).ok_or(io::ErrorKind::TimedOut)?))?;
        match socket.read(&mut chunk) {
            Ok(0) => return Ok(received),
            Ok(length) => received.extend(&chunk[..length]),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Err(io::ErrorKind::TimedOut.into()),
            Err(error) => return Err(error),
        }
    }
    Err(io::Error::other("more than 8 MiB of output"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shell(script: &str, timeout: Duration) -> io::Result<String> {
        output(Command::new("/bin/sh").args(["-c", script]), &FOLDERS, timeout)
    }

    #[test]
    fn a_failing_program_is_heard_on_both_streams() {
        assert_eq!(shell("echo a$CARGO; echo b >&2; exit 1", DEADLINE).unwrap(), "a\nb\n");
    }

    #[test]
    fn a_silent_or_endless_program_is_given_up() {
        assert_eq!(shell("sleep 600", Duration::from_millis(50)).unwrap_err().kind(), io::ErrorKind::TimedOut);
        assert!(shell("yes", Duration::from_secs(600)).unwrap_err().to_string().contains("8 MiB"));
    }
}
