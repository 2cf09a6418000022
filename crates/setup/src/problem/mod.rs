//! What is judged: the one description of a problem, whatever form it came in.
//!
//! A [`Problem`] has tasks. A [`Task`] has cases, subtasks and example solutions. A case has its
//! input, its answer and its settings.
//!
//! Readers give a [`Draft`], in which the settings are still layers. Resolving it gives the
//! `Problem`, which never changes afterwards and is all that the judge and the writers accept.

mod case;
mod example;
mod file_name;
mod planned;
mod task;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

pub use case::{Answers, CaseFile, CaseFolder, Content, Entry, joined};
pub use example::{Demand, Example, Expectation, Extent, TimeRule, VerdictKind};
pub use file_name::FileName;
pub use planned::PlannedCase;
pub(crate) use task::CaseGroup;
pub use task::{Scoring, Task, TaskCase};

use crate::error::Warning;
use crate::files::{Identity, Scratch};
use crate::settings::{CaseSettings, Layers};
use crate::value::Shard;

/// A problem whose settings have yet to be resolved.
pub type Draft = Problem<Layers>;

/// Everything that was found below one path. `S` is the form of the cases' settings.
#[derive(Clone, Default)]
pub struct Problem<S = CaseSettings> {
    /// One, or several for a contest.
    pub tasks: Vec<Task<S>>,
    pub warnings: Vec<Warning>,
    /// What was decided on the way here, and why.
    pub conclusions: Vec<Conclusion>,
    /// The files among the cases that are neither cases nor answers.
    pub other_files: Vec<PathBuf>,
    pub footprint: Footprint,
}

/// Where a problem's files really lie, with all links resolved.
#[derive(Clone, Default)]
pub struct Footprint {
    pub folders: FxHashSet<PathBuf>,
    pub link_targets: FxHashSet<PathBuf>,
    /// The folders of the planned files that were made for this run only.
    pub made_files: Vec<Arc<Scratch>>,
}

/// Something that gridjudge decided about a problem, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conclusion {
    /// What it is about.
    pub topic: Topic,
    /// The decision and its reason, such as `2 s, from data/config.yaml`.
    pub text: String,
}

/// What a [`Conclusion`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Topic {
    /// Whose package the folder is, if anyone's.
    Format,
    /// Which tasks there are.
    Tasks,
    /// Whether the cases are a puzzle's.
    Puzzle,
    /// A solution's CPU time.
    TimeLimit,
    /// A solution's memory.
    MemoryLimit,
    /// How an output is compared with its answer.
    Comparison,
    /// The checker or the interactor.
    Checker,
    /// How solutions are built and run, where that is not as usual.
    Solutions,
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Format => "format",
            Self::Tasks => "tasks",
            Self::Puzzle => "puzzle",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::Comparison => "comparison",
            Self::Checker => "checker",
            Self::Solutions => "solutions",
        })
    }
}

impl Conclusion {
    #[doc(hidden)]
    pub fn new(topic: Topic, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { topic, text }
    }
}

impl<S> Problem<S> {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.tasks.iter().flat_map(|task| &task.entries)
    }

    pub fn groups(&self) -> impl Iterator<Item = &CaseGroup<S>> + Clone {
        self.tasks.iter().flat_map(|task| &task.groups)
    }

    /// The settings of each group of cases.
    pub fn settings(&self) -> impl Iterator<Item = &S> + Clone {
        self.groups().map(|group| &group.settings)
    }

    /// Every case, with those that this run leaves out.
    pub fn all_cases(&self) -> impl Iterator<Item = &CaseFile> {
        let entries = self.tasks.iter().flat_map(Task::all_entries);
        entries.filter_map(Entry::case)
    }

    pub fn has_no_cases(&self) -> bool {
        self.entries().all(Entry::is_orphan)
    }

    /// Whether `file` is one of the cases or answers, under whatever name.
    pub fn has_file(&self, file: &Path) -> bool {
        let identity = Identity::of(file);
        let mut files = self.all_cases().flat_map(CaseFile::files);
        files.any(|path| Identity::of(&path) == identity)
    }

    pub fn warning_texts(&self) -> Vec<String> {
        self.warnings.iter().map(ToString::to_string).collect()
    }

    /// The same problem with other settings: one for each group, in order.
    pub fn with_settings<T>(self, settings: Vec<T>) -> Problem<T> {
        let mut settings = settings.into_iter();
        Problem {
            tasks: self
                .tasks
                .into_iter()
                .map(|task| task.with_settings(&mut settings))
                .collect(),
            warnings: self.warnings,
            conclusions: self.conclusions,
            other_files: self.other_files,
            footprint: self.footprint,
        }
    }

    /// The same problem with the cases of one shard only. Lost answers are dealt out apart, so that
    /// they shift no case.
    pub fn with_only(mut self, shard: Shard, earlier_cases: usize) -> Self {
        let (mut cases, mut orphans) = (earlier_cases.., 0..);
        for task in self.tasks.iter_mut().filter(|_| shard.total() > 1) {
            let others = task.entries.extract_if(.., |entry| {
                let counter = if entry.is_orphan() {
                    &mut orphans
                } else {
                    &mut cases
                };
                !counter.next().is_some_and(|index| shard.holds(index))
            });
            task.set_aside.extend(others);
            task.has_partial_scoring |= !std::mem::take(&mut task.scorings).is_empty();
        }
        self
    }

    /// Adds the tasks of `other` after these.
    pub fn append(&mut self, other: Self) {
        self.tasks.extend(other.tasks);
        self.warnings.extend(other.warnings);
        self.conclusions.extend(other.conclusions);
        self.other_files.extend(other.other_files);
        self.footprint.folders.extend(other.footprint.folders);
        self.footprint.made_files.extend(other.footprint.made_files);
        self.footprint
            .link_targets
            .extend(other.footprint.link_targets);
    }
}

impl Draft {
    /// The same draft, with `stronger` over its settings.
    pub fn under(mut self, stronger: &Layers) -> Self {
        for group in self.tasks.iter_mut().flat_map(|task| &mut task.groups) {
            group.settings = stronger.over(&group.settings);
        }
        self
    }

    /// The programs with which a package works out the scores of its groups.
    pub fn group_graders(&self) -> impl Iterator<Item = &Path> {
        let scorings = self.tasks.iter().flat_map(|task| &task.scorings);
        scorings
            .flat_map(|it| it.method.programs())
            .map(|it| it.source.path.as_path())
    }

    /// The files of all programs that the settings or a recipe name.
    pub fn programs(&self) -> impl Iterator<Item = &Path> {
        let planned = self.tasks.iter().flat_map(|task| &task.planned);
        let generators = planned.filter_map(|it| Some(it.entry().generator()?.path.as_path()));
        self.settings().flat_map(Layers::programs).chain(generators)
    }
}
