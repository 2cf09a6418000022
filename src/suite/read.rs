//! Reads files, within the limit on their size.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::REPORT_HEADER;
use crate::text::MAX_BYTES;

/// Reads a file. A small one costs an open, two reads and a close, and is never asked its size.
pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let mut start = [0; 1024];
    let mut filled = 0;
    while filled < start.len() {
        match file.read(&mut start[filled..]) {
            Ok(0) => return Ok(start[..filled].to_vec()),
            Ok(count) => filled += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    let size = file.metadata()?.len();
    if size > MAX_BYTES as u64 {
        return Err(too_large());
    }
    read_into(Vec::with_capacity(size as usize + 1), start.chain(file))
}

pub(crate) fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    read_into(Vec::new(), source)
}

fn read_into(mut bytes: Vec<u8>, source: impl Read) -> io::Result<Vec<u8>> {
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

fn too_large() -> io::Error {
    let message = format!(
        "the file is larger than {} MiB, which is the limit; split its boards over several \
         files, or use --answer count for a shorter answer",
        MAX_BYTES >> 20
    );
    io::Error::new(ErrorKind::FileTooLarge, message)
}

/// Refuses what opening could fail on, or wait for. `target` describes where an entry leads.
pub(super) fn ensure_regular(target: io::Result<Metadata>) -> io::Result<()> {
    match target {
        Ok(metadata) if metadata.is_file() => Ok(()),
        Ok(_) => Err(io::Error::other("not a regular file")),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(io::Error::other("a dangling link"))
        }
        Err(error) => Err(error),
    }
}

/// Whether the regular file at `path` starts with the CSV report's header.
pub(crate) fn is_report(path: &Path) -> bool {
    let mut start = Vec::with_capacity(128);
    let read = File::open(path).and_then(|file| file.take(128).read_to_end(&mut start));
    let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start);
    read.is_ok() && start.starts_with(REPORT_HEADER.as_bytes())
}

/// Equal for two names of one file.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    #[cfg(unix)]
    device_and_inode: (u64, u64),
    #[cfg(not(unix))]
    path: std::path::PathBuf,
}

impl Identity {
    #[cfg(unix)]
    pub(crate) fn of(path: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        let metadata = fs::metadata(path).ok()?;
        let device_and_inode = (metadata.dev(), metadata.ino());
        Some(Self { device_and_inode })
    }

    #[cfg(not(unix))]
    pub(crate) fn of(path: &Path) -> Option<Self> {
        fs::canonicalize(path).ok().map(|path| Self { path })
    }
}
