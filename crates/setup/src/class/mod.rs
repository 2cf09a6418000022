//! Finds who handed in what. A file whose owner or task is not clear is named in a message.
//!
//! ```text
//! folder or zip ─ scan ─▶ entries ─ grouping ─▶ submissions ─ choose ─▶ a program for each task
//! ```

mod choose;
mod copies;
mod decoration;
mod download;
mod file;
mod grouping;
mod owner;
mod parted;
mod scan;
mod wrapper;

use std::path::{Path, PathBuf};
use std::slice;

use self::choose::Chooser;
use self::copies::Copies;
use self::file::File;
use self::grouping::{Grouping, Submission};
pub(crate) use self::owner::CourseSystem;
pub use self::owner::Owner;
use self::scan::Scanner;
use self::wrapper::Wrapper;
use crate::compile::{Languages, Source};
use crate::error::Error;
use crate::files::{Scratch, WorkFolder};

/// What a student's file or folder for a task may be called.
#[derive(Clone, Debug, Default)]
pub struct TaskName {
    pub name: String,
    /// The name that the task asks of its source, if it has one.
    pub source_name: Option<String>,
    pub source_place: Option<SourcePlace>,
    /// The names of the problem's files that are built with a solution. A student's copies do not count.
    pub supplied: Vec<String>,
    pub is_output_only: bool,
}

/// The one place in a student's folder where a contest looks for a source, under the task's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourcePlace {
    Top,
    /// In a folder of that same name.
    Subfolder,
}

impl TaskName {
    fn is_called(&self, name: &str) -> bool {
        self.source_name.iter().chain([&self.name]).any(|own| {
            own.eq_ignore_ascii_case(name)
                || (!name.is_ascii() && own.to_lowercase() == name.to_lowercase())
        })
    }
}

#[derive(Debug)]
pub struct Student {
    pub name: String,
    pub owner: Owner,
    /// One for each task.
    pub handed_in: Vec<HandedIn>,
}

#[derive(Clone, Debug)]
pub enum HandedIn {
    Nothing,
    Program(Source),
    /// For an output-only task: each file's path in the submission, and where it lies.
    Outputs {
        files: Vec<[PathBuf; 2]>,
        /// Whether any is surely for this task. Otherwise the student may have left the task out.
        is_meant: bool,
    },
    /// Why the contest's own rules find no source, though the student has one.
    Misplaced(String),
    /// Why no program can be chosen, with the files as the teacher knows them.
    Unclear(String),
}

impl HandedIn {
    pub fn program(&self) -> Option<&Source> {
        match self {
            Self::Program(source) => Some(source),
            _ => None,
        }
    }
}

/// The submissions of a class. The sources that it gives out last for as long as it does.
#[derive(Debug)]
pub struct Class {
    grouping: Grouping,
    wrapper: Option<Wrapper>,
    warnings: Vec<String>,
    languages: Languages,
    copies: Copies,
    _unpacked: Vec<WorkFolder>,
}

impl Class {
    /// `submissions` is a folder or a zip. `not_students` are canonical paths to pass over. With
    /// `takes_latest`, only the last of a student's attempts counts.
    pub fn find(
        submissions: &Path,
        languages: &Languages,
        scratch: &Scratch,
        not_students: &[PathBuf],
        takes_latest: bool,
    ) -> Result<Self, Error> {
        let scan = Scanner::new(languages, scratch, not_students).scan(submissions)?;
        let copies = Copies::new(scratch)
            .map_err(|cause| Error::new(crate::error::ErrorKind::System, cause))?;
        let wrapper = Wrapper::of(&scan, languages);
        let grouping = Grouping::of(scan.entries, takes_latest, &copies);
        if grouping.submissions.is_empty() && wrapper.is_none() {
            let cause = "no students found; each source file, folder or zip in it would be one";
            return Err(Error::invalid(submissions, cause));
        }
        Ok(Self {
            grouping,
            wrapper,
            warnings: scan.warnings,
            languages: languages.clone(),
            copies,
            _unpacked: scan.unpacked,
        })
    }

    /// Whether more than half of the students who have a solution named a file or a folder after one of
    /// `tasks`, or exactly half did so for several. So a few odd names never change how the others are marked.
    pub fn mostly_names(&self, tasks: &[TaskName]) -> bool {
        let (submissions, _) = self.submissions(tasks);
        let count = |counts: &dyn Fn(&File) -> bool| {
            submissions
                .iter()
                .filter(|it| it.files.iter().any(counts))
                .count()
        };
        let is_named = |file: &File| {
            file.root.is_some() && file.may_be_solution() && file.task(tasks).is_some()
        };
        let names_several = |student: &&Submission| {
            let mut named = student
                .files
                .iter()
                .filter(|file| is_named(file))
                .map(|file| file.task(tasks));
            named
                .next()
                .is_some_and(|first| named.any(|other| other != first))
        };
        let all = count(&File::may_be_solution);
        2 * count(&is_named) > all
            || 2 * submissions.iter().filter(names_several).count() >= all.max(1)
    }

    /// Whether every student is named after one of `tasks`, as in a class that is sorted by task.
    pub fn is_sorted_by(&self, tasks: &[TaskName]) -> bool {
        let (submissions, _) = self.submissions(tasks);
        let is_task = |name: &str| tasks.iter().any(|task| task.is_called(name));
        let is_folder_of_a_task = |it: &Submission| {
            is_task(&it.name) && it.files.iter().filter(|file| file.is_source()).count() > 1
        };
        submissions.len() > 1 && submissions.iter().all(is_folder_of_a_task)
    }

    /// The students in natural order, and warnings about all that was passed over.
    pub fn students(&self, tasks: &[TaskName]) -> (Vec<Student>, Vec<String>) {
        let (submissions, mut warnings) = self.submissions(tasks);
        let mut students = Vec::with_capacity(submissions.len());
        for submission in submissions {
            let handed_in = match &submission.doubt {
                Some(doubt) => vec![HandedIn::Unclear(doubt.clone()); tasks.len()],
                None => Chooser::new(submission, tasks, &self.languages, &self.copies)
                    .choose(&mut warnings),
            };
            students.push(Student {
                name: submission.name.clone(),
                owner: submission.owner.clone(),
                handed_in,
            });
        }
        (students, warnings)
    }

    /// Only the tasks can tell a class of one student from a folder that wraps the class.
    fn submissions(&self, tasks: &[TaskName]) -> (&[Submission], Vec<String>) {
        let mut warnings = self.warnings.clone();
        if let Some(wrapper) = &self.wrapper {
            if let Some(student) = wrapper.as_student(tasks) {
                if wrapper.is_crowded {
                    let name = &student.name;
                    warnings.push(format!(
                        "{name} is taken as the only student, and not as the class"
                    ));
                }
                return (slice::from_ref(student), warnings);
            }
            warnings.push(format!(
                "{} is taken as the class, and not as one student",
                wrapper.label
            ));
        }
        warnings.extend(self.grouping.warnings.iter().cloned());
        (&self.grouping.submissions, warnings)
    }
}
