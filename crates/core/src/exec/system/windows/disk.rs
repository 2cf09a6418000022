//! Files on Windows: no links for an ordinary user, reserved names, and files that are still open.
//!
//! The temporary folder and the cache lie in the user's own profile, so they need no owner or mode.

use std::fs::{self, File, Metadata, Permissions};
use std::os::windows::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{io, ptr};

use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;

use super::is_windows_device;

/// Whether [`link`] costs nothing, and serves for folders too.
pub const HAS_LINKS: bool = false;

/// Makes `target` readable at `path` too.
pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    fs::copy(target, path).map(drop)
}

/// Equal for two spellings of one file's path.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Identity(PathBuf);

impl Identity {
    pub fn of(path: &Path) -> Option<Self> {
        dunce::canonicalize(path).ok().map(Self)
    }
}

pub fn has_hard_links(_: &Metadata) -> bool {
    false
}

pub(crate) fn may_run(path: &Path, _: &Metadata) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("exe"))
}

pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn private_permissions() -> Option<Permissions> {
    None
}

pub(crate) fn create_private_folders(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub(crate) fn keep_owner(_: &File, _: &Metadata) {}

pub(crate) fn have_one_owner(_: &Path, _: &Path) -> bool {
    true
}

pub fn is_trusted(_: &Path, _: &Path) -> bool {
    true
}

pub(crate) fn holds_streams(_: &Path) -> bool {
    false
}

/// The free bytes on the disk of `folder`, if the system reports them.
#[allow(unsafe_code)]
pub fn free_bytes(folder: &Path) -> Option<u64> {
    let name: Vec<u16> = folder.as_os_str().encode_wide().chain([0]).collect();
    let mut free = 0;
    // SAFETY: the name ends in NUL, the figure is a live local, and the other two may be null.
    let is_told = unsafe {
        GetDiskFreeSpaceExW(
            name.as_ptr(),
            &raw mut free,
            ptr::null_mut(),
            ptr::null_mut(),
        )
    };
    (is_told != 0).then_some(free)
}

pub fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Fails if another program, such as a spreadsheet, holds `path`.
pub(crate) fn ensure_replaceable(path: &Path) -> io::Result<()> {
    match File::options().write(true).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) => {
            let name = path.file_name().unwrap_or_default().display();
            Err(io::Error::other(format!(
                "{name} is open in another program; close it, and run this again"
            )))
        }
        _ => Ok(()),
    }
}

/// The name of a zip's entry, with the likes of `%3F` for each character that Windows forbids, and `_` before a device's name.
pub fn storable_path(name: &str) -> String {
    let part = |part: &str| {
        let spelled = |it: char| {
            if it < ' ' || r#":*?"<>|"#.contains(it) {
                format!("%{:02X}", u32::from(it))
            } else {
                it.to_string()
            }
        };
        let mut own: String = part.chars().map(spelled).collect();
        if is_windows_device(&own) {
            own.insert(0, '_');
        }
        if own.ends_with(['.', ' ']) && !matches!(part, "." | "..") {
            own.push('_');
        }
        own
    };
    name.split('/').map(part).collect::<Vec<_>>().join("/")
}
