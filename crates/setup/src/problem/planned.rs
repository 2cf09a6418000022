//! A case that a plan makes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::Error;
use crate::settings::{Plan, PlanEntry};
use crate::text::shown;

/// Its files need not exist.
#[derive(Clone)]
pub struct PlannedCase {
    pub plan: Arc<Plan>,
    /// The index of its entry in the plan.
    pub series: usize,
    /// From 1.
    pub number: usize,
    /// Its index among the task's entries.
    pub index: usize,
    /// The index of the group whose settings it has.
    pub group: usize,
    /// Where the case and its answer belong.
    pub paths: [PathBuf; 2],
}

impl PlannedCase {
    pub fn entry(&self) -> &PlanEntry {
        &self.plan.entries[self.series]
    }

    /// What the lock calls the case and its answer.
    pub fn names(&self) -> [PathBuf; 2] {
        self.entry().files(self.number)
    }

    pub fn path(&self) -> &Path {
        &self.paths[0]
    }

    /// `error`, with the entry that it arose from.
    pub fn blame(&self, error: Error) -> Error {
        let (file, name) = (shown(&self.plan.file), &self.entry().name);
        Error::new(
            error.kind(),
            format!("{file}: the plan's entry {name}: {error}"),
        )
    }
}
