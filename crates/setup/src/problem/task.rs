//! One task: what one solution is written for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::case::{Answers, CaseFile, CaseFolder, Content, Entry};
use super::example::{Example, TimeRule};
use super::planned::PlannedCase;
use crate::class::SourcePlace;
use crate::compile::BuildSettings;
use crate::error::{CaseError, Error};
use crate::files::folder_of;
use crate::settings::{CaseSettings, Promise, ScoringMethod, Subtask};

/// `S` is the form of the cases' settings.
#[derive(Clone)]
pub struct Task<S = CaseSettings> {
    /// A name for a file or a column, not a title.
    pub name: String,
    /// The stem that a student's source for this task has, if a contest prescribes one.
    pub source_name: Option<String>,
    /// Where that source has to lie, if the contest says so.
    pub source_place: Option<SourcePlace>,
    /// In the order in which they are judged.
    pub entries: Vec<Entry>,
    /// The entries that one named file or a shard leaves out.
    pub set_aside: Vec<Entry>,
    pub groups: Vec<CaseGroup<S>>,
    /// One for each list of subtasks that the run has all cases of.
    pub scorings: Vec<Scoring>,
    /// Whether a list of subtasks has cases here and others that the run lacks.
    pub has_partial_scoring: bool,
    pub examples: Vec<Example>,
    /// Inputs that the validators have to refuse.
    pub invalid_inputs: Vec<PathBuf>,
    /// How to get a time limit, for a package that states none.
    pub time_rule: Option<TimeRule>,
    /// The entries that a plan makes, until they have been made.
    pub planned: Vec<PlannedCase>,
    /// One for each subtask of a settings file.
    pub promises: Vec<Promise>,
    /// The complaint about a subtask without cases, which only `bless` can do with.
    pub empty_subtask: Option<CaseError>,
}

/// Cases that lie in one folder and have the same settings.
#[derive(Clone)]
pub struct CaseGroup<S = CaseSettings> {
    pub folder: Arc<CaseFolder>,
    pub settings: S,
}

/// A list of subtasks, which gives one score.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scoring {
    /// What tells this score from others in the same run.
    pub name: String,
    pub subtasks: Vec<Subtask>,
    pub method: ScoringMethod,
}

/// A case together with its settings.
pub struct TaskCase<'a, S = CaseSettings> {
    pub name: &'a str,
    pub file: &'a CaseFile,
    pub settings: &'a S,
}

impl<S> Default for Task<S> {
    fn default() -> Self {
        Self {
            name: String::new(),
            source_name: None,
            source_place: None,
            entries: Vec::new(),
            set_aside: Vec::new(),
            groups: Vec::new(),
            scorings: Vec::new(),
            has_partial_scoring: false,
            examples: Vec::new(),
            invalid_inputs: Vec::new(),
            time_rule: None,
            planned: Vec::new(),
            promises: Vec::new(),
            empty_subtask: None,
        }
    }
}

impl<S> Task<S> {
    pub fn settings_of(&self, case: &CaseFile) -> &S {
        &self.groups[case.folder.group].settings
    }

    /// The entries that are cases.
    pub fn cases(&self) -> impl Iterator<Item = TaskCase<'_, S>> {
        self.entries.iter().filter_map(|entry| {
            let file = entry.case()?;
            let (name, settings) = (&entry.name, self.settings_of(file));
            Some(TaskCase {
                name,
                file,
                settings,
            })
        })
    }

    /// The entries, with those that this run leaves out.
    pub fn all_entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().chain(&self.set_aside)
    }

    /// The settings by which a solution is built: those of the first case, if there is one.
    pub fn first_settings(&self) -> Option<&S> {
        self.cases().next().map(|case| case.settings)
    }

    /// Starts a group, and returns its index.
    pub fn add_group(&mut self, path: &Path, answers: &Path, settings: S) -> usize {
        let (path, answers, group) = (path.to_owned(), answers.to_owned(), self.groups.len());
        let folder = Arc::new(CaseFolder {
            path,
            answers,
            group,
        });
        self.groups.push(CaseGroup { folder, settings });
        group
    }

    /// Adds a case whose `input` lies in the folder of `group`. Its `answer` need not exist.
    pub(crate) fn add_case(&mut self, group: usize, name: String, input: &Path, answer: &Path) {
        let folder = Arc::clone(&self.groups[group].folder);
        debug_assert_eq!(folder.path, folder_of(input));
        let content = Content::Case(CaseFile {
            folder,
            name: input.file_name().unwrap_or_default().to_owned().into(),
            answers: Answers::Others {
                existing: answer
                    .is_file()
                    .then(|| answer.to_owned())
                    .into_iter()
                    .collect(),
                new: answer.into(),
            },
        });
        self.entries.push(Entry { name, content });
    }

    /// The subtasks of all scorings as one list, which is empty if the task has none.
    ///
    /// Fails if there are subtasks, but they cannot give the whole task a score.
    pub fn subtasks(&self) -> Result<Vec<Subtask>, Error> {
        let mut subtasks: Vec<Subtask> = Vec::new();
        for scoring in &self.scorings {
            let first = subtasks.len();
            subtasks.extend(scoring.subtasks.iter().map(|subtask| Subtask {
                needs: subtask.needs.iter().map(|needed| first + needed).collect(),
                ..subtask.clone()
            }));
        }
        let mut is_scored =
            vec![subtasks.is_empty() && !self.has_partial_scoring; self.entries.len()];
        for &case in subtasks.iter().flat_map(|it| &it.cases) {
            is_scored[case] = true;
        }
        let mut entries = self.entries.iter().zip(is_scored);
        match entries.find_map(|(entry, is_scored)| entry.case().filter(|_| !is_scored)) {
            Some(case) => Err(Error::invalid(
                &case.path(),
                "no score can be given: it is in no subtask, or its subtasks reach beyond this task's folder",
            )),
            None => Ok(subtasks),
        }
    }

    pub(super) fn with_settings<T>(self, settings: impl Iterator<Item = T>) -> Task<T> {
        let groups = self.groups.into_iter().zip(settings);
        Task {
            groups: groups
                .map(|(CaseGroup { folder, .. }, settings)| CaseGroup { folder, settings })
                .collect(),
            name: self.name,
            source_name: self.source_name,
            source_place: self.source_place,
            entries: self.entries,
            set_aside: self.set_aside,
            scorings: self.scorings,
            has_partial_scoring: self.has_partial_scoring,
            examples: self.examples,
            invalid_inputs: self.invalid_inputs,
            time_rule: self.time_rule,
            planned: self.planned,
            promises: self.promises,
            empty_subtask: self.empty_subtask,
        }
    }
}

impl Task {
    /// How a solution to this task is built.
    pub fn build_settings(&self) -> BuildSettings {
        self.first_settings()
            .map(|it| it.build.clone())
            .unwrap_or_default()
    }
}
