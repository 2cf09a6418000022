//! A folder or zip that is alone in SUBMISSIONS. It wraps the class, or else it is the only student.

use std::collections::HashSet;

use super::TaskName;
use super::decoration::Decoration;
use super::file::File;
use super::grouping::Submission;
use super::scan::{Entry, Scan};
use crate::compile::{Languages, entry_points};
use crate::text::is_one_of;

/// Names that the parts of a project have, and that no student has.
const PROJECT_PARTS: &str = "main __main__ solution sol src source include lib test tests old backup build target debug release";

#[derive(Debug)]
pub(super) struct Wrapper {
    pub(super) label: String,
    /// Whether it would be a class of more than one.
    pub(super) is_crowded: bool,
    /// Its content, read as one student's.
    whole: Submission,
    /// The names of the entries in it that may hold a solution.
    candidates: Vec<String>,
}

impl Wrapper {
    /// `None` if the entries are students beyond doubt.
    pub(super) fn of(scan: &Scan, languages: &Languages) -> Option<Self> {
        let (name, between) = scan.wrappers.split_first()?;
        let decorations = Decoration::of_all(scan.entries.iter().map(|entry| entry.name.as_str()));
        if decorations.iter().any(Option::is_some) {
            return None;
        }

        // Loose sources with no `main` of their own are parts of another's program.
        let loose = scan
            .entries
            .iter()
            .filter(|entry| entry.is_loose)
            .flat_map(|entry| &entry.files);
        let loose: Vec<_> = loose.map(|file| file.path.clone()).collect();
        let programs: HashSet<_> = entry_points(&loose, languages).into_iter().collect();
        let is_helper =
            |file: &File| file.root.is_none() && file.is_source() && !programs.contains(&file.path);
        let is_candidate = |entry: &&Entry| {
            entry
                .files
                .iter()
                .any(|file| file.may_be_solution() && !is_helper(file))
        };
        let candidates = scan
            .entries
            .iter()
            .filter(is_candidate)
            .map(|entry| entry.stem.clone())
            .collect();

        let mut files = Vec::new();
        for entry in &scan.entries {
            for mut file in entry.files.iter().cloned() {
                let above = between
                    .iter()
                    .chain(file.root.is_some().then_some(&entry.stem));
                file.folders = above.chain(&file.folders).cloned().collect();
                if file.path.starts_with(&scan.folder) {
                    file.root = Some(scan.folder.clone());
                }
                files.push(file);
            }
        }
        let whole = Submission {
            name: name.clone(),
            files,
            doubt: None,
            owner: Default::default(),
        };
        Some(Self {
            label: scan.label.clone(),
            is_crowded: scan
                .entries
                .iter()
                .filter(|entry| entry.may_be_student())
                .count()
                > 1,
            whole,
            candidates,
        })
    }

    /// It is a student if it holds one program at most, or if half of what it holds is named after
    /// tasks or the parts of a project.
    pub(super) fn as_student(&self, tasks: &[TaskName]) -> Option<&Submission> {
        let is_part = |name: &&String| {
            is_one_of(name, PROJECT_PARTS) || tasks.iter().any(|task| task.is_called(name))
        };
        let parts = self.candidates.iter().filter(is_part).count();
        (self.candidates.len() < 2 || 2 * parts >= self.candidates.len()).then_some(&self.whole)
    }
}
