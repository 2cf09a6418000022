//! Files on Linux and macOS: links, modes and owners.

use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, fchown, symlink};
use std::path::Path;

use rustix::fs::{CWD, RenameFlags, renameat_with};

const OWNER_ONLY: u32 = 0o700;

/// Whether [`link`] costs nothing, and serves for folders too.
pub const HAS_LINKS: bool = true;

/// Makes `target` readable at `path` too.
pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    symlink(target, path)
}

/// Equal for two names of one file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Identity {
    device: u64,
    inode: u64,
}

impl Identity {
    pub fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        Some(Self {
            device: file.dev(),
            inode: file.ino(),
        })
    }
}

pub fn has_hard_links(file: &Metadata) -> bool {
    file.nlink() > 1
}

pub(crate) fn may_run(_: &Path, file: &Metadata) -> bool {
    file.mode() & 0o111 != 0
}

/// Gives the owner every right to a file or a folder, and others none.
pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(OWNER_ONLY))
}

/// Those of a folder that only this user can enter.
pub(crate) fn private_permissions() -> Option<Permissions> {
    Some(Permissions::from_mode(OWNER_ONLY))
}

pub(crate) fn create_private_folders(path: &Path) -> io::Result<()> {
    fs::DirBuilder::new()
        .mode(OWNER_ONLY)
        .recursive(true)
        .create(path)
}

/// Only root may give a file away, and for others there is nothing to keep.
pub(crate) fn keep_owner(new: &File, old: &Metadata) {
    let _ = fchown(new, Some(old.uid()), Some(old.gid()));
}

fn owner(found: io::Result<Metadata>) -> Option<u32> {
    found.ok().map(|it| it.uid())
}

pub(crate) fn have_one_owner(one: &Path, other: &Path) -> bool {
    owner(fs::symlink_metadata(one)) == owner(fs::symlink_metadata(other))
}

/// Whether `file` belongs to this user, to root or to the owner of `cases`.
pub fn is_trusted(file: &Path, cases: &Path) -> bool {
    let trusted = [
        Some(rustix::process::geteuid().as_raw()),
        Some(0),
        owner(fs::metadata(cases)),
    ];
    let owners = [owner(fs::symlink_metadata(file)), owner(fs::metadata(file))];
    owners
        .iter()
        .all(|owner| owner.is_some() && trusted.contains(owner))
}

/// Whether the names in `folder` stand for open streams.
pub(crate) fn holds_streams(folder: &Path) -> bool {
    folder.starts_with("/proc") || folder == Path::new("/dev/fd")
}

/// The free bytes on the disk of `folder`, if the system reports them.
pub fn free_bytes(folder: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok()?;
    (disk.f_blocks > 0).then(|| disk.f_bavail.saturating_mul(disk.f_frsize))
}

/// Gives each of two folders the other's name, in one step.
pub fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

/// A file that is open can be replaced all the same.
pub(crate) fn ensure_replaceable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Any name of a zip's entry can be a file's.
pub fn storable_path(name: &str) -> String {
    name.to_owned()
}
