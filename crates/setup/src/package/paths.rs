//! Finds a package's files, and keeps the package from naming any others.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::error::Error;
use crate::text::shown;

/// Refuses a file or a folder that is absent, or that lies outside `root` once links are followed.
pub(super) fn inside(root: &Path, file: &Path) -> Result<(), Error> {
    let real = dunce::canonicalize(file).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound if file.is_symlink() => Error::invalid(file, "a dangling link"),
        ErrorKind::NotFound => {
            Error::invalid(file, "the package names this file, but it is missing")
        }
        _ => Error::reading(file)(cause),
    })?;
    if !real.starts_with(dunce::canonicalize(root.join(".")).map_err(Error::reading(root))?) {
        return Err(Error::invalid(file, "it leads out of the package"));
    }
    if !real.is_file() && !real.is_dir() {
        return Err(Error::invalid(file, "not a regular file"));
    }
    Ok(())
}

/// What is in `folder`, in the order of bytes, without the names that start with `.` or `-`.
/// A folder that is not there is empty.
pub(super) fn listed(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let paths = fs::read_dir(folder).and_then(|entries| {
        entries
            .map(|entry| entry.map(|it| it.path()))
            .collect::<io::Result<Vec<_>>>()
    });
    let mut paths = paths.map_err(Error::reading(folder))?;
    paths.retain(|path| !name_of(path).starts_with(['.', '-']));
    paths.sort();
    Ok(paths)
}

/// The files of a program: `path` itself, or all below it. Links to folders in it are not followed.
pub(super) fn program_files(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_listed =
        |entry: &DirEntry| entry.depth() == 0 || !name_of(entry.path()).starts_with(['.', '-']);
    let mut files = Vec::new();
    for entry in WalkDir::new(path)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_listed)
    {
        let entry = entry.map_err(|cause| Error::reading(path)(cause.into()))?;
        files.extend((entry.depth() > 0 && !entry.file_type().is_dir()).then(|| entry.into_path()));
    }
    Ok(files)
}

/// `path` with `/` between its parts.
pub(super) fn slashed(path: &Path) -> String {
    path.iter()
        .map(|part| shown(Path::new(part)))
        .collect::<Vec<_>>()
        .join("/")
}

/// The last part of `path`.
pub(super) fn name_of(path: &Path) -> String {
    shown(Path::new(path.file_name().unwrap_or_default()))
}
