//! Copies of students' files, for programs that cannot be built where they lie.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::files::{Scratch, WorkFolder, folder_of};
use crate::interrupt;

/// The folder that holds all the copies.
#[derive(Debug)]
pub(super) struct Copies(WorkFolder);

impl Copies {
    pub(super) fn new(scratch: &Scratch) -> io::Result<Self> {
        scratch.folder().map(Self)
    }

    /// A new, empty folder that lasts for as long as this does.
    pub(super) fn folder(&self) -> io::Result<PathBuf> {
        Ok(tempfile::Builder::new()
            .prefix("copy-")
            .tempdir_in(self.0.path())?
            .keep())
    }
}

/// Copies a file, and makes the folders for it.
pub(super) fn copy(from: &Path, to: &Path) -> io::Result<()> {
    interrupt::check()?;
    fs::create_dir_all(folder_of(to))?;
    fs::copy(from, to).map(drop)
}
