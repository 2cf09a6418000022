//! Decides which tasks a class is marked on: all of CASES as one, or its subfolders.

use std::fs;
use std::path::{Path, PathBuf};

use super::open::{Location, Opened, open};
use crate::class::{Class, TaskName};
use crate::error::{Error, Warning};
use crate::folder::{Layout, SettingsFiles};
use crate::problem::{Conclusion, Draft, Problem, Task, Topic};
use crate::settings::{Layers, Origin};
use crate::sorting::SharedSort;
use crate::text::{natural, shown};

pub(crate) fn task_names(draft: &Draft) -> Vec<TaskName> {
    let name = |task: &Task<Layers>| {
        let settings = task.first_settings();
        let supplied = settings
            .and_then(|it| it.get(|it| it.grader.as_ref()))
            .into_iter()
            .flat_map(|it| &it.files);
        TaskName {
            name: task.name.clone(),
            source_name: task.source_name.clone(),
            source_place: task.source_place,
            supplied: supplied
                .filter_map(|it| Some(shown(it.name.file_name()?.as_ref())))
                .collect(),
            is_output_only: settings.and_then(|it| it.get(|it| it.output_only)) == Some(true),
        }
    };
    draft.tasks.iter().map(name).collect()
}

/// The tasks that the settings name, or else the subfolders if most students' files are named
/// after them, or else `whole` as it is. The other arguments are those that `whole` was opened with.
pub(crate) fn split_into_tasks(
    whole: Opened,
    class: &Class,
    expected: Option<&Path>,
    flags: &Layers,
    skipped: &[PathBuf],
) -> Result<Draft, Error> {
    let open_each = |names: &[PathBuf]| -> Result<Vec<Opened>, Error> {
        let open_one = |name: &PathBuf| {
            let expected = expected.map(|folder| folder.join(name));
            open(
                whole.location.below(name),
                expected.as_deref(),
                flags,
                skipped,
            )
        };
        names.iter().map(open_one).collect()
    };
    let is_package = whole
        .draft
        .settings()
        .any(|layers| layers.package_file().is_some());
    let subfolders = subfolders(&whole.location, skipped);

    if let Some((names, origin)) = named_tasks(&whole.layout, flags)? {
        if is_package && (!names.is_empty() || whole.draft.tasks.len() > 1) {
            let cause = "it is a package, which has its own tasks, so `tasks` cannot apply";
            return Err(Error::invalid(&whole.location.path, cause));
        }
        if names.is_empty() {
            return as_one_task(whole, &origin.to_string());
        }
        let chosen = chosen_subfolders(&names, &subfolders, &whole.location)?;
        let tasks = open_each(&chosen)?.into_iter().map(Opened::with_cases);
        return Ok(joined(
            &whole,
            tasks.collect::<Result<_, _>>()?,
            &origin.to_string(),
        ));
    }
    if is_package {
        return as_one_task(whole, "as the package has it");
    }
    if is_scored_as_one(&whole.draft) {
        return as_one_task(whole, "since one list of subtasks covers several folders");
    }
    let name_of = |name: &PathBuf| TaskName {
        name: shown(name),
        ..TaskName::default()
    };
    let names: Vec<TaskName> = subfolders.iter().map(name_of).collect();
    if class.mostly_names(&names) {
        let (tasks, others): (Vec<_>, Vec<_>) = open_each(&subfolders)?
            .into_iter()
            .partition(|it| !it.draft.has_no_cases());
        if class.mostly_names(
            &tasks
                .iter()
                .flat_map(|it| task_names(&it.draft))
                .collect::<Vec<_>>(),
        ) {
            let mut draft = joined(
                &whole,
                tasks,
                "since most students' files are named after them",
            );
            let has_files = |it: &&Opened| {
                !it.draft.other_files.is_empty() || it.draft.entries().next().is_some()
            };
            let no_task =
                |it: &Opened| Warning::new(&it.location.path, "it holds no case, so it is no task");
            draft
                .warnings
                .extend(others.iter().filter(has_files).map(no_task));
            return Ok(draft);
        }
    }
    let doubt = two_folders(&whole.draft).map(|[one, other]| {
        let cause = match class.is_sorted_by(&names) {
            true => format!("the class seems to have a folder for each task, but each is taken as a student; sort it by student, or mark one task at a time, as CASES/{one} with SUBMISSIONS/{one}"),
            false => format!("the folders {one} and {other} count as one task, since most students' files are not named after them; --tasks names the tasks, and --tasks '' says that there is one"),
        };
        Warning::new(&whole.location.path, cause)
    });
    let mut draft = as_one_task(
        whole,
        "since most students' files are named after no subfolder",
    )?;
    draft.warnings.extend(doubt);
    Ok(draft)
}

/// What the flags say, or the settings file of CASES itself. A file further up is ignored here,
/// since it names the subfolders of another folder.
fn named_tasks(layout: &Layout, flags: &Layers) -> Result<Option<(Vec<String>, Origin)>, Error> {
    let is_about_cases = |origin: &Origin| match origin {
        Origin::SettingsFile(file) => layout
            .problem_folders()
            .any(|it| layout.absolute(file).parent() == Some(it)),
        _ => true,
    };
    let layers = flags.over(&SettingsFiles::of_root(layout)?);
    let mut own = layers.iter().filter(|layer| is_about_cases(&layer.origin));
    Ok(own.find_map(|layer| Some((layer.tasks.clone()?, layer.origin.clone()))))
}

/// The names of the subfolders, in natural order.
pub(super) fn subfolders(location: &Location, skipped: &[PathBuf]) -> Vec<PathBuf> {
    let is_searched = |entry: &fs::DirEntry| {
        !entry.file_name().as_encoded_bytes().starts_with(b".")
            && dunce::canonicalize(entry.path())
                .is_ok_and(|real| real.is_dir() && !skipped.contains(&real))
    };
    let entries = fs::read_dir(&location.path).into_iter().flatten().flatten();
    let may_be_folder = |entry: &fs::DirEntry| entry.file_type().is_ok_and(|kind| !kind.is_file());
    let folders = entries.filter(may_be_folder).filter(is_searched);
    let mut names: Vec<PathBuf> = folders.map(|entry| entry.file_name().into()).collect();
    names.order_by(|a, b| natural::compare(&shown(a), &shown(b)));
    names
}

fn chosen_subfolders(
    names: &[String],
    subfolders: &[PathBuf],
    location: &Location,
) -> Result<Vec<PathBuf>, Error> {
    let mut chosen = Vec::new();
    for name in names.iter().map(|name| name.trim().trim_end_matches('/')) {
        let Some(folder) = subfolders.iter().find(|folder| shown(folder) == name) else {
            let all: Vec<String> = subfolders.iter().map(|it| shown(it)).collect();
            let all = if all.is_empty() {
                "none".to_owned()
            } else {
                all.join(", ")
            };
            let cause = format!("the task {name} is not one of its subfolders; it has {all}");
            return Err(Error::invalid(&location.path, cause));
        };
        if chosen.contains(folder) {
            return Err(Error::refused(format!("the task {name} is named twice")));
        }
        chosen.push(folder.clone());
    }
    Ok(chosen)
}

fn as_one_task(whole: Opened, reason: &str) -> Result<Draft, Error> {
    Ok(with_conclusion(whole.with_cases()?.draft, reason))
}

/// The subfolders as the tasks of one problem, with a warning for each case of `whole` that is left out.
fn joined(whole: &Opened, tasks: Vec<Opened>, reason: &str) -> Draft {
    let names: Vec<String> = tasks.iter().map(|task| task.location.name()).collect();
    let mut draft = Draft::default();
    for mut task in tasks {
        for conclusion in &mut task.draft.conclusions {
            conclusion.text += &format!(" (for {})", task.location.name());
        }
        draft.append(task.draft);
    }
    let mut left_out: Vec<&str> = whole
        .draft
        .entries()
        .map(|entry| top_of(&entry.name).unwrap_or(&entry.name))
        .collect();
    left_out.retain(|top| !names.iter().any(|name| name == top));
    left_out.dedup();
    let unused = |name| {
        Warning::new(
            &whole.location.path.join(name),
            "in no task's folder, so it is not used",
        )
    };
    draft.warnings.extend(left_out.into_iter().map(unused));
    let is_in_no_task = |warning: &&Warning| {
        !names.iter().any(|name| {
            whole
                .layout
                .absolute(warning.path())
                .starts_with(whole.layout.root().join(name))
        })
    };
    draft
        .warnings
        .extend(whole.draft.warnings.iter().filter(is_in_no_task).cloned());
    with_conclusion(draft, reason)
}

fn with_conclusion(mut draft: Draft, reason: &str) -> Draft {
    draft.conclusions.push(conclusion(&draft, reason));
    draft
}

pub(super) fn conclusion<S>(problem: &Problem<S>, reason: &str) -> Conclusion {
    let names: Vec<&str> = problem
        .tasks
        .iter()
        .map(|task| task.name.as_str())
        .collect();
    let only = if names.len() == 1 { "only " } else { "" };
    Conclusion::new(
        Topic::Tasks,
        format!("{only}{}, {reason}", names.join(", ")),
    )
}

/// The subfolder of CASES that the case of this name lies in.
fn top_of(case: &str) -> Option<&str> {
    Some(case.split_once('/')?.0)
}

/// Whether one list of subtasks reaches into several of the folders, which are then no tasks.
pub(super) fn is_scored_as_one(draft: &Draft) -> bool {
    let task = &draft.tasks[0];
    task.scorings.iter().any(|scoring| {
        let cases = scoring.subtasks.iter().flat_map(|it| &it.cases);
        let mut tops = cases.map(|&case| top_of(&task.entries[case].name));
        tops.next()
            .is_some_and(|first| tops.any(|other| other != first))
    })
}

/// Two folders of cases that could have been meant as tasks.
fn two_folders(draft: &Draft) -> Option<[&str; 2]> {
    let mut tops = draft.entries().filter_map(|entry| top_of(&entry.name));
    let first = tops.next()?;
    tops.find(|&top| top != first).map(|other| [first, other])
}
