//! Reads files, within the limit on their size.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use crate::error::{CaseError, Error};
use crate::exec::formats::starts_as_binary;
use crate::exec::system;
use crate::text::{self, MAX_BYTES};

/// Reads a file of at most [`MAX_BYTES`].
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    read_within(path, MAX_BYTES)?.ok_or_else(too_large)
}

/// The text of a file of settings, in any format. One of more than `most` bytes is refused.
pub fn read_settings(path: &Path, most: usize) -> Result<String, Error> {
    let found = fs::metadata(path);
    let is_absent = found.is_err() && !path.is_symlink();
    let regular = if is_absent {
        found.map(drop)
    } else {
        ensure_regular(found)
    };
    let bytes = regular.and_then(|()| read_within(path, most));
    let Some(bytes) = bytes.map_err(Error::reading(path))? else {
        let limit = match most >> 20 {
            0 => format!("{} KiB", most >> 10),
            mebibytes => format!("{mebibytes} MiB"),
        };
        return Err(Error::invalid(
            path,
            format!("the file is larger than {limit}, which is its limit"),
        ));
    };
    let text = text::decode_strictly(&bytes).map_err(|cause| CaseError::in_text(path, cause))?;
    Ok(text.into_owned())
}

/// The start of a file as text, to tell what it is. Empty if it is no regular file.
pub fn opening(path: &Path) -> String {
    let start = path.is_file().then(|| read_start(path, 1 << 16).ok());
    text::decode(&start.flatten().unwrap_or_default())
        .text
        .into_owned()
}

/// Reads a file, unless it is larger than `most`. A small one is never asked its size.
pub(super) fn read_within(path: &Path, most: usize) -> io::Result<Option<Vec<u8>>> {
    let mut file = File::open(path)?;
    let mut start = [0; 1024];
    let mut filled = 0;
    while filled < start.len() {
        match file.read(&mut start[filled..]) {
            Ok(0) => return Ok(Some(start[..filled].to_vec())),
            Ok(count) => filled += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    let size = file.metadata()?.len();
    if size > most as u64 {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    start
        .chain(file)
        .take(most as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok((bytes.len() <= most).then_some(bytes))
}

pub fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

fn too_large() -> io::Error {
    let message = format!(
        "the file is larger than {} MiB, which is the limit for a puzzle; split its boards \
         over several files, or use --answer count for a shorter answer",
        MAX_BYTES >> 20
    );
    io::Error::new(ErrorKind::FileTooLarge, message)
}

/// Refuses what opening could fail on, or wait for. `target` describes where an entry leads.
pub fn ensure_regular(target: io::Result<Metadata>) -> io::Result<()> {
    match target {
        Ok(metadata) if metadata.is_file() => Ok(()),
        Ok(_) => Err(io::Error::other("not a regular file")),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(io::Error::other("a dangling link"))
        }
        Err(error) => Err(error),
    }
}

/// The first `length` bytes of a file, or all of a shorter one.
pub fn read_start(path: &Path, length: usize) -> io::Result<Vec<u8>> {
    let mut start = Vec::with_capacity(length);
    File::open(path)?
        .take(length as u64)
        .read_to_end(&mut start)?;
    Ok(start)
}

/// Whether `path` has one of `extensions`, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

pub fn is_binary(path: &Path) -> bool {
    path.is_file() && read_start(path, 4).is_ok_and(|start| starts_as_binary(&start))
}

/// Whether `path` is a regular file that someone may execute.
pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && system::may_run(path, &file))
}
