//! Finding cases, pairing them with their answers, and writing files safely.

mod config;
mod layout;
mod listing;
mod names;
mod natural;
mod pairing;
mod read;
mod shard;
mod survey;
mod write;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

pub(crate) use config::Configs;
pub(crate) use layout::Layout;
pub(crate) use names::{REPORT_HEADER, Role, SETTINGS_FILE, generated_name};
pub(crate) use read::{Identity, is_report, read_file, read_limited};
pub use shard::Shard;
pub(crate) use survey::Footprint;
pub(crate) use write::{Target, create_new, replace};

use crate::error::Error;
use crate::settings::Settings;
use survey::Survey;

/// Everything that was found below one path.
pub(crate) struct Suite {
    /// In natural order.
    pub(crate) entries: Vec<Entry>,
    pub(crate) warnings: Vec<String>,
    /// The files that are neither cases nor answers.
    pub(crate) other_files: usize,
    pub(crate) footprint: Footprint,
}

/// One row of the report to be.
pub(crate) struct Entry {
    /// The path below the checked folder, with `/`.
    pub(crate) name: String,
    pub(crate) content: Content,
}

pub(crate) enum Content {
    Case(CaseFile),
    /// A case or a folder that cannot be used, and why.
    Broken(String),
    /// An answer whose case is gone, and the message for it.
    Orphan(String),
}

pub(crate) struct CaseFile {
    folder: Arc<Folder>,
    name: OsString,
    /// The answer files that exist.
    pub(crate) answers: Vec<PathBuf>,
}

/// What the cases of one folder share.
struct Folder {
    path: PathBuf,
    /// Where new answers go, and where a new `outputN.txt` goes.
    answers: PathBuf,
    numbered_answers: PathBuf,
    settings: Settings,
}

impl Folder {
    fn new_answer(&self, case: &std::ffi::OsStr) -> PathBuf {
        match names::numbered_answer(case) {
            Some(name) => self.numbered_answers.join(name),
            None => self.answers.join(names::plain_answer(case)),
        }
    }
}

impl CaseFile {
    pub(crate) fn path(&self) -> PathBuf {
        self.folder.path.join(&self.name)
    }

    /// The flags, over the settings files above the case.
    pub(crate) fn settings(&self) -> &Settings {
        &self.folder.settings
    }

    /// Where the case's answer goes if it has none.
    pub(crate) fn new_answer(&self) -> PathBuf {
        self.folder.new_answer(&self.name)
    }
}

impl Suite {
    /// Finds the cases of `layout`, of which there may be none.
    pub(crate) fn find(layout: &Layout, flags: Settings) -> Result<Self, Error> {
        let survey = Survey::take(layout);
        let mut suite = pairing::pair(&survey, layout, flags)?;
        suite
            .entries
            .par_sort_unstable_by(|a, b| natural::compare(&a.name, &b.name));
        Ok(suite)
    }

    pub(crate) fn cases(&self) -> impl Iterator<Item = &CaseFile> {
        self.entries
            .iter()
            .filter_map(|entry| match &entry.content {
                Content::Case(case) => Some(case),
                _ => None,
            })
    }

    /// Whether `file` is one of the cases or answers, under another hard link.
    pub(crate) fn is_linked_to(&self, file: &Path) -> bool {
        let identity = Identity::of(file);
        let mut files = self
            .cases()
            .flat_map(|case| case.answers.iter().cloned().chain([case.path()]));
        file.metadata()
            .is_ok_and(|file| write::has_hard_links(&file))
            && files.any(|path| Identity::of(&path) == identity)
    }

    pub(crate) fn has_no_cases(&self) -> bool {
        self.entries.iter().all(Entry::is_orphan)
    }

    /// Keeps one shard. Lost answers are dealt out apart, so that they shift no case.
    pub(crate) fn keep(&mut self, shard: Shard) {
        let (mut cases, mut orphans) = (0.., 0..);
        self.entries.retain(|entry| {
            let counter = if entry.is_orphan() {
                &mut orphans
            } else {
                &mut cases
            };
            counter.next().is_some_and(|index| shard.holds(index))
        });
    }
}

impl Entry {
    fn is_orphan(&self) -> bool {
        matches!(self.content, Content::Orphan(_))
    }
}

/// The first number that no `caseNNN` file has, in the root of `layout` or among its answers.
pub(crate) fn next_case_number(layout: &Layout) -> u64 {
    let places = layout.places(layout.root());
    let files = places
        .all()
        .flat_map(|folder| layout.short(folder).read_dir().into_iter().flatten());
    let numbers = files
        .flatten()
        .filter_map(|file| names::generated_number(&file.file_name()));
    numbers.max().map_or(1, |last| last + 1)
}
