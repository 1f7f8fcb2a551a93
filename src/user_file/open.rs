//! Opens a file that a user named, without hanging on a pipe or acting on a device.

use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::os::fd::AsFd;
use std::os::unix::fs::{FileTypeExt, MetadataExt, OpenOptionsExt};
use std::path::Path;

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::stat::makedev;

/// The writer of a FIFO may start a moment after us.
const WRITER_WAIT_MS: u16 = 3000;
const NULL_DEVICE: u64 = makedev(1, 3);

/// Opens a file, or a pipe that has a writer. A device could block for ever, or act on being opened.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    // It may be a terminal, or a socket, which cannot be opened by name.
    if path == Path::new("/dev/stdin") {
        return Ok(Box::new(io::stdin()));
    }
    let metadata = fs::metadata(path)?;
    match metadata.file_type() {
        kind if kind.is_fifo() => open_pipe(path),
        kind if kind.is_file() || kind.is_dir() || (kind.is_char_device() && metadata.rdev() == NULL_DEVICE) => {
            Ok(Box::new(File::open(path)?))
        }
        _ => Err(io::Error::other("a device or socket, not a file")),
    }
}

fn open_pipe(path: &Path) -> io::Result<Box<dyn Read>> {
    let mut pipe = File::options().read(true).custom_flags(OFlag::O_NONBLOCK.bits()).open(path)?;
    let had_writer = poll(&mut [PollFd::new(pipe.as_fd(), PollFlags::POLLIN)], WRITER_WAIT_MS)? > 0;
    fcntl(&pipe, FcntlArg::F_SETFL(OFlag::empty()))?;
    // This waits for a slow writer, and ends at once without one.
    let mut start = Vec::new();
    if (&mut pipe).take(1).read_to_end(&mut start)? == 0 && !had_writer {
        return Err(io::Error::other("a pipe that nothing writes to"));
    }
    Ok(Box::new(Cursor::new(start).chain(pipe)))
}
