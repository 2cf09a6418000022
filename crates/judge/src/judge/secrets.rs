//! What a judge has to keep from the programs that it runs.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::files::{cache, folder_of};
use crate::problem::{CaseFile, Draft};

/// All paths have their links resolved.
#[derive(Default)]
pub struct Secrets {
    /// Folders of cases, answers and submissions.
    folders: Vec<PathBuf>,
    /// The problem's own programs.
    pub(super) sources: Vec<PathBuf>,
    /// The names of the cases and answers that lie in the current folder.
    pub(super) here: FxHashSet<OsString>,
}

impl Secrets {
    /// The cases, answers and programs of a problem.
    pub fn of(draft: &Draft) -> Self {
        let footprint = &draft.footprint;
        let secrets = Self {
            folders: footprint
                .folders
                .iter()
                .chain(&footprint.link_targets)
                .cloned()
                .collect(),
            sources: Vec::new(),
            here: files_in_current_folder(draft),
        };
        secrets.and_programs(draft.programs())
    }

    pub fn and_programs<'a>(mut self, programs: impl Iterator<Item = &'a Path>) -> Self {
        let programs: FxHashSet<&Path> = programs.collect();
        self.sources
            .extend(programs.into_iter().flat_map(dunce::canonicalize));
        self
    }

    pub fn and_folders<'a>(mut self, folders: impl IntoIterator<Item = &'a Path>) -> Self {
        self.folders
            .extend(folders.into_iter().flat_map(dunce::canonicalize));
        self
    }

    /// What no confined program may read: these secrets, and the user's own folders.
    pub(super) fn private_paths(&self) -> Vec<PathBuf> {
        let personal = [env::home_dir(), cache::folder().ok(), Some(env::temp_dir())];
        let personal = personal.into_iter().flatten().flat_map(dunce::canonicalize);
        self.sources
            .iter()
            .chain(&self.folders)
            .cloned()
            .chain(personal)
            .collect()
    }
}

fn files_in_current_folder(draft: &Draft) -> FxHashSet<OsString> {
    let current = dunce::canonicalize(".").unwrap_or_default();
    if !draft.footprint.folders.contains(&current) {
        return FxHashSet::default();
    }
    let mut is_current = FxHashMap::default();
    let is_here = |file: &PathBuf| {
        let folder = folder_of(file);
        let resolve = || dunce::canonicalize(folder).is_ok_and(|real| real == current);
        *is_current.entry(folder.to_owned()).or_insert_with(resolve)
    };
    let files = draft.all_cases().flat_map(CaseFile::files).filter(is_here);
    files
        .filter_map(|file| Some(file.file_name()?.to_owned()))
        .collect()
}
