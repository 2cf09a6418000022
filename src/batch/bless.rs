//! Writes the answer files that are missing, and on request those that are stale.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::load::{Fault, Loaded, read_answer};
use super::{Batch, Progress};
use crate::error::{Error, shown};
use crate::suite::{self, CaseFile, Content, Entry, Identity, Target};
use crate::verdict::Compare;

/// The results of [`Batch::bless`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Blessed {
    /// One for each case and each lost answer, in natural order.
    pub blessings: Vec<Blessing>,
    /// Doubts about the folders. Those about a case are in its blessing.
    pub warnings: Vec<String>,
}

impl Blessed {
    /// Whether every case now has a right answer file, and every answer file a case.
    pub fn passed(&self) -> bool {
        let fails = |blessing: &Blessing| matches!(blessing.action, Action::Stale | Action::Error);
        !self.blessings.iter().any(fails)
    }
}

/// What was done about one case's answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Blessing {
    /// The case's path below the folder, with `/`.
    pub case: String,
    /// What was done.
    pub action: Action,
    /// The answer file concerned, and what was wrong with it.
    pub detail: String,
    /// Doubts about the case.
    pub warnings: Vec<String>,
}

/// What [`Batch::bless`] can do about an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// It was missing, and has been written.
    Written,
    /// It was stale, and has been rewritten.
    Rewritten,
    /// It matches, and was not touched.
    Unchanged,
    /// It is stale, and was left as it is.
    Stale,
    /// The case cannot be used, so nothing was written.
    Error,
}

impl Batch {
    /// Writes the missing answers. Stale ones are rewritten only with `force`.
    ///
    /// # Errors
    ///
    /// If a file cannot be written. Each answer is then whole, or as it was.
    pub fn bless(self, force: bool, progress: &dyn Progress) -> Result<Blessed, Error> {
        progress.start(Some(self.suite.entries.len() as u64));
        let scribe = Scribe {
            batch: &self,
            force,
            users: OnceLock::new(),
        };
        let blessings = self.suite.entries.par_iter().map(|entry| {
            let blessing = scribe.entry(entry);
            progress.advance();
            blessing
        });
        Ok(Blessed {
            blessings: blessings.collect::<Result<_, _>>()?,
            warnings: self.suite.warnings,
        })
    }
}

struct Scribe<'a> {
    batch: &'a Batch,
    force: bool,
    /// How many cases each answer file serves, through links or not.
    users: OnceLock<FxHashMap<Identity, usize>>,
}

impl Scribe<'_> {
    fn entry(&self, entry: &Entry) -> Result<Blessing, Error> {
        let mut warnings = Vec::new();
        let (action, detail) = match &entry.content {
            Content::Broken(detail) | Content::Orphan(detail) => (Action::Error, detail.clone()),
            Content::Case(file) => {
                let path = file.path();
                let answer =
                    Loaded::read(&path, file.settings(), self.batch.strict).and_then(|loaded| {
                        warnings = loaded.warnings();
                        loaded.answer()
                    });
                match answer {
                    Ok(answer) => self.store(file, answer.text.as_bytes())?,
                    Err(fault) => (Action::Error, fault.0),
                }
            }
        };
        Ok(Blessing {
            case: entry.name.clone(),
            action,
            detail,
            warnings,
        })
    }

    fn store(&self, file: &CaseFile, answer: &[u8]) -> Result<(Action, String), Error> {
        if file.answers.is_empty() {
            let path = file.new_answer();
            suite::create_new(&[(&path, answer)])?;
            return Ok((Action::Written, shown(&path)));
        }
        let compare = file.settings().comparison();
        let stale = file
            .answers
            .iter()
            .filter_map(|path| Some((path, staleness(path, compare, answer)?.0)));
        let (paths, details): (Vec<&PathBuf>, Vec<String>) = stale.unzip();
        if paths.is_empty() {
            return Ok((Action::Unchanged, String::new()));
        }
        if !self.force {
            return Ok((Action::Stale, details.join("; ")));
        }
        if let Some(shared) = paths.iter().find(|path| self.is_shared(path)) {
            let cause =
                "stale, but through a link it is also another case's answer; remove the link";
            return Ok((Action::Error, Fault::new(shared, cause).0));
        }
        for path in paths {
            suite::replace(&[(&Target::probe(path)?, answer)])?;
        }
        Ok((Action::Rewritten, details.join("; ")))
    }

    fn is_shared(&self, answer: &Path) -> bool {
        let users = self.users.get_or_init(|| {
            let mut users = FxHashMap::default();
            for case in self.batch.suite.cases() {
                let mut files: Vec<_> = case
                    .answers
                    .iter()
                    .filter_map(|path| Identity::of(path))
                    .collect();
                files.dedup();
                files
                    .into_iter()
                    .for_each(|file| *users.entry(file).or_default() += 1);
            }
            users
        });
        Identity::of(answer).is_some_and(|file| users.get(&file) > Some(&1))
    }
}

/// Why the file at `path` does not hold `answer`, if it does not.
fn staleness(path: &Path, compare: Compare, answer: &[u8]) -> Option<Fault> {
    match read_answer(path, compare) {
        Ok(stored) => Some(Fault::new(path, compare.difference(&stored, answer)?)),
        Err(fault) => Some(fault),
    }
}
