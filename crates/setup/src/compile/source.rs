//! A program as it was handed in, and how programs are found in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::entry::entry_points;
use super::error::BuildError;
use super::language::Languages;
use super::project::is_python_environment;
use crate::files::{ensure_regular, read_file};
use crate::sorting::SharedSort;

/// A source file, an executable, or a folder that holds one program.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    pub path: PathBuf,
    pub(crate) reach: Reach,
    /// The standard or the dialect that its package names, as an option of the compiler.
    pub(crate) stated_option: Option<String>,
}

/// Where the headers and modules of a source may lie.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reach {
    /// Nowhere: the files beside it are other people's.
    Alone,
    /// Wherever it says.
    Anywhere,
    /// In this folder, all of which is the author's.
    Within(PathBuf),
}

impl Source {
    /// A source that the user named.
    pub fn named(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            reach: Reach::Anywhere,
            stated_option: None,
        }
    }

    /// A source in a `folder` that is all its author's.
    pub(crate) fn within(path: impl Into<PathBuf>, folder: &Path) -> Self {
        Self {
            reach: Reach::Within(folder.to_owned()),
            ..Self::named(path)
        }
    }
}

/// How many levels of folders are searched for the files of a program.
pub(super) const DEPTH: usize = 8;

/// The files in `folder` and up to `DEPTH` levels below it, in order, without the hidden
/// ones and without an environment of Python's.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder)
        .min_depth(1)
        .max_depth(DEPTH + 1)
        .sort_by_file_name()
        .into_iter();
    let visible = walk.filter_entry(|entry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        !(is_hidden || (entry.file_type().is_dir() && is_python_environment(entry.path())))
    });
    visible
        .flatten()
        .map(|entry| entry.into_path())
        .filter(|path| path.is_file())
        .collect()
}

/// The programs in `folder` and below it. One that has a subfolder to itself has all of that.
pub fn programs_below(folder: &Path, languages: &Languages) -> Vec<Source> {
    let mut files = files_below(folder);
    files.order_by(|a, b| a.parent().cmp(&b.parent()));
    let programs = files
        .chunk_by(|a, b| a.parent() == b.parent())
        .flat_map(|files| {
            let entries = entry_points(files, languages);
            let own = files[0]
                .parent()
                .filter(|&own| own != folder && entries.len() == 1);
            entries.into_iter().map(move |path| match own {
                Some(own) => Source::within(path, own),
                None => Source::named(path),
            })
        });
    programs.collect()
}

/// The bytes of one file of a program.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, BuildError> {
    let regular = fs::metadata(path).and_then(|found| ensure_regular(Ok(found)));
    regular
        .and_then(|()| read_file(path))
        .map_err(|cause| match cause.kind() {
            std::io::ErrorKind::FileTooLarge => {
                BuildError::unusable("a program may have at most 64 MiB")
            }
            _ => BuildError::unusable(cause),
        })
}
