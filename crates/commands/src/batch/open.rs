//! The cases that `check`, `bless`, `verify` and `export` work on.

use std::path::{Path, PathBuf};

use super::idle_flags::{Run, idle_flags};
use crate::error::Error;
use crate::files::Identity;
use crate::folder::Layout;
use crate::judge::{Judge, Program, Secrets};
use crate::problem::{Draft, Problem};
use crate::resolve::{self, Location, Opened, ProblemSet, Purpose};
use crate::settings::{Flags, Layer};
use crate::value::Shard;

/// The cases below one path, paired with their answer files. They may be those of several problems.
pub struct Batch {
    pub(super) draft: Draft,
    pub(super) layout: Layout,
    pub(super) location: Location,
    pub(super) flags: Flags,
    pub(super) explains: bool,
    /// An answers folder that was asked for by name.
    pub(super) expected: Option<PathBuf>,
    /// The files of the program to be judged, which no report may replace.
    pub(super) spared: Vec<PathBuf>,
    pub(super) strict: bool,
    pub(super) reruns: bool,
    pub(super) shard: Option<Shard>,
    /// The subfolders that are problems of their own.
    pub(super) set: ProblemSet,
    /// For a problem of a set, the cases of those before it, by which shards are dealt.
    pub(super) earlier_cases: usize,
}

impl Batch {
    /// Finds the cases in a folder, a package or a zip, or takes one file. `expected` is the folder
    /// of their answers, if it is not the usual one.
    ///
    /// # Errors
    ///
    /// If `cases` cannot be read or holds no case, or the settings are bad.
    pub fn open(cases: &Path, expected: Option<&Path>, flags: Flags) -> Result<Self, Error> {
        Self::at(Location::of(cases)?, expected, flags)
    }

    pub(super) fn at(
        location: Location,
        expected: Option<&Path>,
        flags: Flags,
    ) -> Result<Self, Error> {
        let layers = Layer::of_flags(&flags)?.into();
        let opened = resolve::open(location.clone(), expected, &layers, &[]);
        let set = match &opened {
            _ if expected.is_some() => ProblemSet::default(),
            Ok(whole) => ProblemSet::of(whole),
            Err(_) => ProblemSet::of_unreadable(&location),
        };
        let (draft, layout) = match opened.and_then(Opened::with_cases) {
            Ok(opened) => (opened.draft, opened.layout),
            Err(_) if !set.members.is_empty() => {
                (Draft::default(), Layout::new(&location.path, None)?)
            }
            Err(error) => return Err(error),
        };
        Ok(Self {
            draft,
            layout,
            location,
            flags,
            explains: false,
            expected: expected.map(Path::to_owned),
            spared: Vec::new(),
            strict: false,
            reruns: false,
            shard: None,
            set,
            earlier_cases: 0,
        })
    }

    /// Keeps only the cases of one shard, which may be none.
    #[must_use]
    pub fn shard(self, shard: Shard) -> Self {
        Self {
            shard: Some(shard),
            ..self
        }
    }

    /// Whether to refuse each case that a contestant's `cin` could misread.
    #[must_use]
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Whether [`verify`](Self::verify) repeats even the runs about which nothing has changed.
    #[must_use]
    pub fn rerun(self, reruns: bool) -> Self {
        Self { reruns, ..self }
    }

    /// Whether to keep the input, the output and more of each failure, for the terminal to show.
    #[must_use]
    pub fn explain(self, explains: bool) -> Self {
        Self { explains, ..self }
    }

    pub(super) fn judge(&self, program: Option<&Program>) -> Judge {
        Judge::new(&self.flags, program, Secrets::of(&self.draft))
    }

    /// Takes the draft out, since a copy of a million cases would be slow.
    pub(super) fn take_draft(&mut self) -> Draft {
        std::mem::take(&mut self.draft)
    }

    /// The problem that `draft` describes, under what was asked of this batch and of `program`.
    pub(super) fn resolve(
        &self,
        draft: Draft,
        program: Option<&Program>,
        purpose: Purpose,
        judge: &Judge,
    ) -> Result<Problem, Error> {
        let mut asked = Layer::default();
        asked.strict = self.strict.then_some(true);
        asked.output_limit = program.and_then(|it| it.output_limit);
        let mut draft = draft.under(&asked.into());
        // A solution is no unused checker, whatever its name.
        let own: Vec<_> = program
            .iter()
            .flat_map(|it| it.files())
            .filter_map(|it| Identity::of(&it))
            .collect();
        draft.warnings.retain(|it| {
            own.is_empty() || Identity::of(it.path()).is_none_or(|file| !own.contains(&file))
        });
        let problem = resolve::resolve(draft, purpose, judge)?;
        Ok(match self.shard {
            Some(shard) => problem.with_only(shard, self.earlier_cases),
            None => problem,
        })
    }

    /// All doubts about a run that are not about one case.
    pub(super) fn warnings(&self, problem: &Problem, run: Run, judge: &Judge) -> Vec<String> {
        let idle = idle_flags(&self.flags, self.strict, problem, run);
        [idle, judge.warnings(), problem.warning_texts()].concat()
    }
}
