//! A task as the writers of uploads look at it.

use std::path::PathBuf;

use crate::compile::Source;
use crate::error::{Error, ErrorKind};
use crate::files::{Data, has_extension};
use crate::problem::{Task, TaskCase};
use crate::settings::{ScoringMethod, Subtask};

/// The files of a program, each with its path in the program's folder. The main one comes first.
pub(crate) type ProgramFiles = Vec<(PathBuf, Vec<u8>)>;

/// Collects a source with its headers and modules.
pub(crate) type FilesOf<'a> = &'a dyn Fn(&Source) -> Result<ProgramFiles, Error>;

pub(super) struct Upload<'a> {
    pub(super) task: &'a Task,
    pub(super) cases: Vec<TaskCase<'a>>,
    /// Empty if the task has none: 100 points are then shared equally wherever a score is needed.
    pub(super) subtasks: Vec<Subtask>,
    pub(super) files_of: FilesOf<'a>,
    /// The files of the statement: each one's name, and where it lies.
    pub(super) statement: &'a [[PathBuf; 2]],
}

impl<'a> Upload<'a> {
    pub(super) fn of(
        task: &'a Task,
        files_of: FilesOf<'a>,
        statement: &'a [[PathBuf; 2]],
    ) -> Result<Self, Error> {
        let cannot_hold = |what: &str| {
            Err(Error::new(
                ErrorKind::Unsupported,
                format!("an upload cannot hold {what}"),
            ))
        };
        if task.scorings.iter().any(|it| {
            matches!(
                it.method,
                ScoringMethod::Groups {
                    fits_subtasks: false,
                    ..
                }
            )
        }) {
            return cannot_hold("this package's way of scoring, which is no list of subtasks");
        }
        if !task.build_settings().rules.constants.values.is_empty() {
            return cannot_hold("a package's constants");
        }
        Ok(Self {
            task,
            cases: task.cases().collect(),
            subtasks: task.subtasks()?,
            files_of,
            statement,
        })
    }

    /// The least deep file of the statement that has one of `extensions`.
    pub(super) fn statement_in(&self, extensions: &[&str]) -> Option<&PathBuf> {
        let fitting = self
            .statement
            .iter()
            .filter(|[name, _]| has_extension(name, extensions));
        fitting
            .min_by_key(|[name, _]| name.iter().count())
            .map(|[_, path]| path)
    }

    /// The input and the answer of the case at `index`.
    pub(super) fn files(&self, index: usize) -> [Data; 2] {
        let file = self.cases[index].file;
        [
            Data::File(file.path()),
            file.answers().next().map_or(Data::EMPTY, Data::File),
        ]
    }
}
