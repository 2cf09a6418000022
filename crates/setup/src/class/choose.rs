//! Chooses one student's program for each task, and the files that it may be built with.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{io, ptr};

use rustc_hash::{FxHashMap, FxHashSet};

use super::copies::{Copies, copy};
use super::file::{File, Kind, listed, split};
use super::grouping::Submission;
use super::{HandedIn, SourcePlace, TaskName};
use crate::compile::{
    Languages, OLD_ATTEMPTS, Reach, Source, entry_points_keeping, is_small_enough_for_data,
};
use crate::files::{folder_of, opening};
use crate::text::is_one_of;

/// Where builds go. A student may also keep sources there, so these are looked into.
const BUILD_FOLDERS: &str = "target build debug release x64 bin obj out dist";

/// The languages in which a program is built with all sources in its folder that have no `main`.
const LINKED: &str = "c cpp java go";

pub(super) struct Chooser<'a> {
    submission: &'a Submission,
    tasks: &'a [TaskName],
    languages: &'a Languages,
    copies: &'a Copies,
    /// The files that count: all but those in build folders, if there are sources elsewhere.
    files: Vec<&'a File>,
    /// The sources among them that start a program.
    programs: Vec<&'a File>,
    /// The same, to look one up by its address.
    program_set: FxHashSet<*const File>,
    /// With several tasks, that of each file that has one, by its address.
    file_tasks: FxHashMap<*const File, usize>,
}

impl<'a> Chooser<'a> {
    pub(super) fn new(
        submission: &'a Submission,
        tasks: &'a [TaskName],
        languages: &'a Languages,
        copies: &'a Copies,
    ) -> Self {
        let mut files: Vec<_> = submission
            .files
            .iter()
            .filter(|file| file.kind != Kind::Excluded)
            .collect();
        if files
            .iter()
            .any(|file| file.is_source() && !is_built(file, tasks))
        {
            files.retain(|file| !is_built(file, tasks));
        }
        // A file that has the grader's name is a copy of it, unless the student has no other source.
        let is_own = |file: &&File| !tasks.iter().any(|task| task.supplied.contains(&file.name));
        if files.iter().copied().filter(is_own).any(File::is_source) {
            files.retain(is_own);
        }
        let programs = programs_among(&files, tasks, languages);
        Self {
            submission,
            tasks,
            languages,
            copies,
            files,
            program_set: programs.iter().map(|&it| ptr::from_ref(it)).collect(),
            file_tasks: submission
                .files
                .iter()
                .filter(|_| tasks.len() > 1)
                .filter_map(|it| Some((ptr::from_ref(it), it.task(tasks)?)))
                .collect(),
            programs,
        }
    }

    pub(super) fn choose(&self, warnings: &mut Vec<String>) -> Vec<HandedIn> {
        let name = &self.submission.name;
        if self.files.is_empty() {
            warnings.push(format!("{name} handed in nothing"));
            return vec![HandedIn::Nothing; self.tasks.len()];
        }
        if !self.files.iter().any(|file| file.may_be_solution())
            && !self.tasks.iter().any(|it| it.is_output_only)
        {
            let doubt = format!("no source among {}", listed(&self.files));
            return vec![HandedIn::Unclear(doubt); self.tasks.len()];
        }
        // The files that were chosen, or that a message already names as unclear.
        let mut settled: Vec<&File> = Vec::new();
        let mut handed_in = Vec::with_capacity(self.tasks.len());
        for (index, task) in self.tasks.iter().enumerate() {
            if task.is_output_only {
                handed_in.push(self.outputs(index));
                settled.extend(
                    self.files
                        .iter()
                        .filter(|file| self.task_of(file) == Some(index)),
                );
                continue;
            }
            let (candidates, doubt) = match self.in_place(task) {
                Ok(Some(placed)) => (placed, None),
                Ok(None) => self.candidates(index, task),
                Err(place) => {
                    let (elsewhere, _) = self.candidates(index, task);
                    let reason = format!(
                        "the contest takes only {place}, and not {}",
                        listed(&elsewhere)
                    );
                    warnings.extend(
                        (!elsewhere.is_empty()).then(|| format!("{name} gets no points: {reason}")),
                    );
                    handed_in.push(if elsewhere.is_empty() {
                        HandedIn::Nothing
                    } else {
                        HandedIn::Misplaced(reason)
                    });
                    settled.extend(elsewhere);
                    continue;
                }
            };
            handed_in.push(match candidates.as_slice() {
                [] => HandedIn::Nothing,
                [main] if doubt.is_none() => self.source(main, task).map_or_else(
                    |cause| HandedIn::Unclear(format!("{}: {cause}", main.label)),
                    HandedIn::Program,
                ),
                _ => HandedIn::Unclear(format!(
                    "{}: {}",
                    doubt.unwrap_or("several programs could be meant"),
                    listed(&candidates)
                )),
            });
            settled.extend(candidates);
        }
        let passed_over = self.passed_over(&settled);
        if !passed_over.is_empty() {
            warnings.push(format!("{name}: passed over {}", listed(&passed_over)));
        }
        let is_left_out = |it: &HandedIn| matches!(it, HandedIn::Nothing);
        let mut loose = self.files.clone();
        loose.retain(|file| {
            file.is_source()
                && self.task_of(file).is_none()
                && !has_header(file)
                && !holds(&settled, file)
                && !holds(&passed_over, file)
        });
        if handed_in.iter().any(is_left_out) && !loose.is_empty() {
            let files = listed(&loose);
            warnings.push(format!(
                "{name} left a task out, but has sources with no entry point: {files}"
            ));
        }
        handed_in
    }

    /// The files that may be outputs of the task at `index`.
    fn outputs(&self, index: usize) -> HandedIn {
        let files = self.submission.files.iter().filter(|file| {
            file.kind != Kind::Excluded && self.task_of(file).is_none_or(|it| it == index)
        });
        // A link could lead to the answer.
        let files: Vec<&File> = files
            .filter(|file| file.path.symlink_metadata().is_ok_and(|it| it.is_file()))
            .collect();
        let is_meant = files
            .iter()
            .any(|file| self.task_of(file).is_some() || is_one_of(split(&file.name).1, "out ans"));
        let named = |file: &&File| {
            [
                file.folders.iter().chain([&file.name]).collect(),
                file.path.clone(),
            ]
        };
        HandedIn::Outputs {
            files: files.iter().map(named).collect(),
            is_meant,
        }
    }

    /// The sources in the one place where the contest looks, if it has such a rule. With none there, that place.
    fn in_place(&self, task: &TaskName) -> Result<Option<Vec<&'a File>>, String> {
        let (Some(place), Some(stem)) = (task.source_place, &task.source_name) else {
            return Ok(None);
        };
        // A loose file is no folder of a contest's.
        if self.files.iter().all(|file| file.root.is_none()) {
            return Ok(None);
        }
        let folders = if place == SourcePlace::Subfolder {
            std::slice::from_ref(stem)
        } else {
            &[]
        };
        let mut placed = self.files.clone();
        placed.retain(|file| file.is_source() && file.stem() == stem && file.folders == folders);
        match placed.is_empty() {
            true => Err(folders
                .iter()
                .map(|it| format!("{it}/"))
                .collect::<String>()
                + stem
                + ".EXT"),
            false => Ok(Some(placed)),
        }
    }

    fn is_program(&self, file: &File) -> bool {
        self.program_set.contains(&ptr::from_ref(file))
    }

    /// The task that a file is for. With one task, every file is.
    fn task_of(&self, file: &File) -> Option<usize> {
        if self.tasks.len() == 1 {
            Some(0)
        } else {
            self.file_tasks.get(&ptr::from_ref(file)).copied()
        }
    }

    /// The files that could be meant for a task, and the reason if none of them will do.
    fn candidates(&self, index: usize, task: &TaskName) -> (Vec<&'a File>, Option<&'static str>) {
        let mut own = self.files.clone();
        own.retain(|file| self.task_of(file) == Some(index));
        let mut found = match self.tasks {
            [_] => self.programs.clone(),
            _ => programs_among(&own, self.tasks, self.languages),
        };
        if !found.is_empty() {
            let is_named = |file: &File| file.is_named_after(task) || file.is_numbered_after(task);
            let newest = found.iter().map(|file| file.age).min();
            let is_later =
                |file: &&File| matches!(file.kind, Kind::Doubtful(_)) && Some(file.age) < newest;
            if let Some(later) = own.iter().copied().find(is_later) {
                return (vec![later], Some("the last upload cannot be built"));
            }
            let is_newest = |file: &File| Some(file.age) == newest;
            if found.iter().any(|it| is_named(it))
                && !found.iter().any(|it| is_named(it) && is_newest(it))
            {
                return (
                    found,
                    Some("the last upload is not the one that is named after the task"),
                );
            }
            narrow(&mut found, is_newest);
            narrow(&mut found, |file| {
                !file.folders.iter().any(|it| is_one_of(it, OLD_ATTEMPTS))
            });
            narrow(&mut found, |file| {
                is_named(file) || file.is_in_folder_of(task)
            });
            if found.iter().all(|file| file.is_in_folder_of(task)) {
                narrow(&mut found, is_named);
            }
            // Of files with one name, a deeper one is an old copy.
            if let Some(&top) = found.iter().min_by_key(|file| file.folders.len()) {
                let is_copy = |file: &File| {
                    file.name == top.name
                        && file.folders.len() > top.folders.len()
                        && file.folders.starts_with(&top.folders)
                };
                found.retain(|file| !is_copy(file));
            }
            return (found, None);
        }
        own.retain(|file| {
            file.may_be_solution() || (file.is_document() && file.is_named_after(task))
        });
        if !own.is_empty() {
            return (own, Some("nothing can be built"));
        }
        let doubtful = self
            .files
            .iter()
            .filter(|file| matches!(file.kind, Kind::Doubtful(_)));
        let mut strays: Vec<_> = self.programs.iter().chain(doubtful).copied().collect();
        strays.retain(|file| self.task_of(file).is_none() || file.is_named_after(task));
        (strays, Some("it is not clear which task is meant"))
    }

    /// The files that may be solutions, and are neither `settled` nor part of one that is.
    fn passed_over(&self, settled: &[&File]) -> Vec<&'a File> {
        let has_grader = self.tasks.iter().any(|task| !task.supplied.is_empty());
        let is_helper = |file: &File| {
            file.is_source()
                && (!self.is_program(file) || (has_grader && is_one_of(&file.language(), LINKED)))
                && holds(&self.files, file)
                && settled.iter().any(|main| {
                    main.language() == file.language()
                        || (main.language() == "cpp" && file.language() == "c" && has_header(file))
                })
        };
        let files = self
            .submission
            .files
            .iter()
            .filter(|file| file.may_be_solution());
        files
            .filter(|file| {
                !holds(settled, file)
                    && !is_helper(file)
                    && !self
                        .tasks
                        .iter()
                        .any(|task| task.supplied.contains(&file.name))
            })
            .collect()
    }

    /// The program where it lies, or else in a copy that lacks what must not be built with it.
    fn source(&self, main: &File, task: &TaskName) -> io::Result<Source> {
        // A contest that looks in one place builds that file alone.
        let Some(root) = main.root.as_ref().filter(|_| task.source_place.is_none()) else {
            return Ok(Source {
                reach: Reach::Alone,
                ..Source::named(&main.path)
            });
        };
        let around = self
            .submission
            .files
            .iter()
            .filter(|file| file.root == main.root);
        let (foreign, kept): (Vec<&File>, Vec<&File>) =
            around.partition(|file| self.is_foreign(file, main, task));
        // A build leaves out the other programs by itself.
        if foreign.iter().all(|&file| self.is_program(file)) {
            return Ok(Source::within(&main.path, root));
        }
        let folder = self.copies.folder()?;
        let place = |file: &File| {
            file.path
                .strip_prefix(root)
                .map(|below| folder.join(below))
                .map_err(io::Error::other)
        };
        let is_small =
            |file: &File| file.kind == Kind::Other && is_small_enough_for_data(&file.path);
        for file in kept
            .into_iter()
            .filter(|file| file.is_code() || is_small(file))
        {
            copy(&file.path, &place(file)?)?;
        }
        Ok(Source::within(place(main)?, &folder))
    }

    /// Whether a build of `main` could take in `file`, though it is no part of that program.
    fn is_foreign(&self, file: &File, main: &File, task: &TaskName) -> bool {
        let language = main.language();
        if file.path == main.path || !is_one_of(&language, LINKED) {
            return false;
        }
        if task.supplied.contains(&file.name) {
            return false;
        }
        if !file.is_source() || file.language() != language {
            return file.kind == Kind::Excluded;
        }
        let is_old =
            |folder: &String| is_one_of(folder, OLD_ATTEMPTS) && !main.folders.contains(folder);
        let is_another_project =
            |folder: &Path| file.path.starts_with(folder) && !main.path.starts_with(folder);
        let belongs_elsewhere = match self.task_of(file) {
            None => main.is_in_folder_of(task) && !has_header(file),
            other => other != self.task_of(main),
        };
        belongs_elsewhere
            || !holds(&self.files, file)
            || file.folders.iter().any(is_old)
            || self
                .programs
                .iter()
                .any(|other| is_another_project(folder_of(&other.path)))
    }
}

/// Whether `file` lies in a build folder, and no task's name says that it is wanted.
fn is_built(file: &File, tasks: &[TaskName]) -> bool {
    let is_build_folder = |name: &String| {
        is_one_of(name, BUILD_FOLDERS)
            && !tasks.iter().any(|task| task.is_called(name))
            && !is_part_of_the_program(name, file)
    };
    file.folders.iter().any(is_build_folder) && !tasks.iter().any(|task| file.is_named_after(task))
}

/// Whether the language itself gives `folder` a meaning: a package of Java or Go, or Cargo's `src/bin`.
fn is_part_of_the_program(folder: &str, file: &File) -> bool {
    let declares_it = |line: &str| {
        line.starts_with("package ") && line.split([' ', '.', ';']).any(|word| word == folder)
    };
    match file.language().as_str() {
        "java" | "go" => opening(&file.path).lines().any(declares_it),
        "rs" => file.folders.windows(2).any(|two| two == ["src", folder]),
        _ => false,
    }
}

fn has_header(source: &File) -> bool {
    let exists = |extension| source.path.with_extension(extension).is_file();
    ["h", "hpp"].into_iter().any(exists)
}

fn programs_among<'a>(
    files: &[&'a File],
    tasks: &[TaskName],
    languages: &Languages,
) -> Vec<&'a File> {
    let mut sources = files.to_vec();
    sources.retain(|file| file.is_source());
    if sources.len() > 1 {
        let paths: Vec<_> = sources.iter().map(|file| file.path.clone()).collect();
        let named = sources
            .iter()
            .filter(|file| tasks.iter().any(|task| file.is_named_after(task)));
        let named: HashSet<&Path> = named.map(|file| file.path.as_path()).collect();
        let starts = entry_points_keeping(&paths, languages, &|path| named.contains(path));
        let starts: HashSet<PathBuf> = starts.into_iter().collect();
        sources.retain(|file| starts.contains(&file.path));
    }
    sources
}

/// Keeps the preferred files, if there are any.
fn narrow(files: &mut Vec<&File>, is_preferred: impl Fn(&File) -> bool) {
    if files.iter().copied().any(&is_preferred) {
        files.retain(|file| is_preferred(file));
    }
}

fn holds(files: &[&File], file: &File) -> bool {
    files.iter().any(|&other| std::ptr::eq(other, file))
}
