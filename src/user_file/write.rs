//! Writes the files that we make for people, so that a failure loses nothing.

use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use nix::sys::statfs::{PROC_SUPER_MAGIC, statfs};
use xattr::FileExt;

use crate::error::{Error, Result};

/// The kernel's limit.
const MAX_LINKS: usize = 40;
const ACCESS_LIST: &str = "system.posix_acl_access";
const READABLE_BY_ALL: u32 = 0o444;

/// Replaces a file in one step, so that neither a reader nor a crash meets half of it. A link stays and its target is
/// replaced, with the same owner and access. `mode` is for a new file.
pub fn replace(file: &Path, content: &[u8], mode: u32) -> Result<()> {
    let write = || {
        // The kernel follows the links first, and refuses those that another user has laid in a shared folder.
        let existing = match fs::metadata(file) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            other => Some(other?),
        };
        match target(file)? {
            Some(target) if existing.as_ref().is_none_or(Metadata::is_file) => swap(&target, existing, content, mode),
            _ => File::options().append(true).open(file)?.write_all(content),
        }
    };
    match write() {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Error::in_file(file, cause)),
        _ => Ok(()),
    }
}

/// Where the links lead, even if nothing is there yet. `None` for an open descriptor, such as /dev/stdout.
fn target(file: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(file)?;
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(Some(path)) };
        path.pop();
        if statfs(&path)?.filesystem_type() == PROC_SUPER_MAGIC {
            return Ok(None);
        }
        path.push(next);
    }
    Err(io::Error::other("too many links"))
}

fn swap(target: &Path, existing: Option<Metadata>, content: &[u8], mode: u32) -> io::Result<()> {
    let folder = target.parent().unwrap_or(target);
    let mut draft = tempfile::Builder::new()
        .prefix(&format!(".{}.", target.file_name().unwrap_or_default().display()))
        .permissions(Permissions::from_mode(if existing.is_some() { 0o600 } else { mode }))
        .tempfile_in(folder)?;
    if let Some(existing) = existing {
        copy_access(target, &existing, draft.as_file())?;
    }
    draft.as_file_mut().write_all(content)?;
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(())
}

fn copy_access(file: &Path, metadata: &Metadata, draft: &File) -> io::Result<()> {
    // Only root can give a file away. That may fail where the owner decides nothing about who reads it.
    if fchown(draft, Some(metadata.uid()), Some(metadata.gid())).is_err() {
        if metadata.mode() & READABLE_BY_ALL != READABLE_BY_ALL {
            return Err(io::Error::other("its owner and group cannot be kept; remove it, or write it as its owner"));
        }
        let _ = fchown(draft, None, Some(metadata.gid()));
    }
    if let Ok(Some(list)) = xattr::get(file, ACCESS_LIST) {
        draft.set_xattr(ACCESS_LIST, &list)?;
    }
    draft.set_permissions(metadata.permissions())
}

/// Fails if `output` is one of `inputs` by any name, or a file in one of those folders for which `is_read` holds.
pub fn refuse_overwriting<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
    is_read: impl Fn(&Path) -> bool,
) -> Result<()> {
    let identity = |metadata: Metadata| (metadata.dev(), metadata.ino());
    let (Ok(metadata), Ok(real)) = (fs::metadata(output), fs::canonicalize(output)) else { return Ok(()) };
    if !metadata.is_file() {
        return Ok(());
    }
    let written = identity(metadata);
    // In a tree, a file may be read by the name of a link to it.
    let named = std::path::absolute(output)
        .ok()
        .and_then(|path| Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?)));
    let is_read_in =
        |folder: PathBuf| named.iter().chain([&real]).any(|path| path.starts_with(&folder) && is_read(path));
    for input in inputs {
        let is_same = fs::metadata(input).is_ok_and(|metadata| identity(metadata) == written);
        if is_same || fs::canonicalize(input).is_ok_and(is_read_in) {
            let cause = format!("it is read as input ({}); write to another file", input.display());
            return Err(Error::in_file(output, cause));
        }
    }
    Ok(())
}
