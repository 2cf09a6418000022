//! Opens CASES, whether it is a folder, a package, a zip of either, or one file.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{foreign, plans, unused};
use crate::archive::{Unpacker, is_zip};
use crate::error::{Error, Warning};
use crate::files::{Identity, Scratch};
use crate::folder::{self, Layout, SettingsFiles};
use crate::package;
use crate::problem::{Conclusion, Draft, Entry, Scoring, Task, Topic};
use crate::settings::{Layers, SubtaskFile};
use crate::text::{place_to_unpack, shown};

/// Where CASES really lies.
#[derive(Clone)]
pub(crate) struct Location {
    pub(crate) path: PathBuf,
    unpacked: Option<Arc<Unpacked>>,
}

/// A zip, unpacked for as long as this lives.
struct Unpacked {
    zip: PathBuf,
    top: PathBuf,
    warning: Option<Warning>,
    _scratch: Scratch,
}

impl Location {
    pub(crate) fn of(cases: &Path) -> Result<Self, Error> {
        if !is_zip(cases) {
            return Ok(Self {
                path: cases.to_owned(),
                unpacked: None,
            });
        }
        let scratch = Scratch::default();
        let top = scratch
            .path()
            .map_err(Error::reading(cases))?
            .join(place_to_unpack(cases));
        fs::create_dir_all(&top).map_err(Error::reading(cases))?;
        let warning = Unpacker::default().unpack(cases, &top)?;
        let path = std::iter::successors(Some(top.clone()), |it| only_subfolder(it)).last();
        let unpacked = Unpacked {
            zip: cases.to_owned(),
            top,
            warning,
            _scratch: scratch,
        };
        Ok(Self {
            path: path.unwrap_or_default(),
            unpacked: Some(Arc::new(unpacked)),
        })
    }

    pub(crate) fn below(&self, name: impl AsRef<Path>) -> Self {
        Self {
            path: self.path.join(name),
            unpacked: self.unpacked.clone(),
        }
    }

    pub(crate) fn is_in_zip(&self) -> bool {
        self.unpacked.is_some()
    }

    pub(crate) fn is_zip_at(&self, path: &Path) -> bool {
        self.unpacked
            .as_ref()
            .is_some_and(|it| Identity::of(&it.zip) == Identity::of(path))
    }

    /// The name of the folder, as that of a task.
    pub(crate) fn name(&self) -> String {
        let real = || dunce::canonicalize(&self.path).unwrap_or_default();
        let path = self.path.file_name().map_or_else(real, PathBuf::from);
        path.file_name()
            .map_or("cases".to_owned(), |name| shown(name.as_ref()))
    }
}

fn only_subfolder(folder: &Path) -> Option<PathBuf> {
    let entries = folder.read_dir().ok()?.flatten();
    let mut visible =
        entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let only = visible
        .next()
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))?;
    visible.next().is_none().then(|| only.path())
}

/// CASES, with its files found and its settings read.
pub(crate) struct Opened {
    /// It may have no cases.
    pub(crate) draft: Draft,
    pub(crate) layout: Layout,
    pub(crate) location: Location,
}

impl Opened {
    pub(crate) fn with_cases(self) -> Result<Self, Error> {
        if !self.draft.has_no_cases() {
            return Ok(self);
        }
        let mut message = format!(
            "no cases found in {}; looked for NAME.in, NAME.inp, NAME.txt, NAME.csv, NAME.tsv and names of digits only, in all subfolders",
            shown(&self.location.path)
        );
        // The settings of a judge that gridjudge does not read may be why.
        message.extend(
            self.draft
                .warnings
                .first()
                .map(|warning| format!("; {warning}")),
        );
        Err(Error::refused(message))
    }
}

/// `expected` is the folder of the answers, if it is not the usual one. The folders `skipped`, whose
/// links must be resolved, are not searched.
pub(crate) fn open(
    location: Location,
    expected: Option<&Path>,
    flags: &Layers,
    skipped: &[PathBuf],
) -> Result<Opened, Error> {
    let cases = &location.path;
    let top = location.unpacked.as_ref().map(|zip| zip.top.clone());
    let layout = Layout::new(cases, expected).or_else(|absent| {
        let planned = Layout::of_folder(cases, expected)?;
        plans::is_planned(&planned)?
            .then_some(planned)
            .ok_or(absent)
    });
    let layout = layout?.within(top).skipping(skipped);
    let mut package = None;
    if cases.is_dir() {
        cases.read_dir().map_err(Error::reading(cases))?;
        if expected.is_none() {
            package = package::read(cases)?;
        }
    }
    let mut draft = package.unwrap_or_else(|| {
        let mut draft = folder::read(&layout);
        let reason = match expected {
            Some(_) => "--expected is given",
            None => "it holds the settings of no judge that gridjudge reads",
        };
        draft.conclusions.push(Conclusion::new(
            Topic::Format,
            format!("a plain folder, since {reason}"),
        ));
        draft
    });
    foreign::refuse_examples_alone(&draft, cases)?;
    if let [task] = &mut draft.tasks[..]
        && task.source_name.is_none()
    {
        let own = std::mem::replace(&mut task.name, location.name());
        task.scorings
            .iter_mut()
            .for_each(|scoring| scoring.name.clone_from(&own));
    }

    let mut files = SettingsFiles::new(&layout);
    plans::add_cases(&mut draft, &layout, &mut files)?;
    let is_one_task = draft.tasks.len() == 1;
    for task in &mut draft.tasks {
        for group in &mut task.groups {
            let written = files.of(&layout.absolute(&group.folder.path))?;
            group.settings = flags.over(&written).over(&group.settings);
            // Settings that contradict each other are refused before any work is done.
            group.settings.resolve(&group.folder.path)?;
        }
        apply_written_subtasks(task, &layout, is_one_task)?;
    }

    let nearby = unused::files_nearby(&draft, &layout);
    let mut warnings = foreign::unread_settings(&nearby, &draft, &layout);
    warnings.extend(unused::programs(&nearby, &draft, &layout));
    warnings.extend(
        location
            .unpacked
            .as_ref()
            .and_then(|zip| zip.warning.clone()),
    );
    draft.warnings.splice(..0, warnings);
    Ok(Opened {
        draft,
        layout,
        location,
    })
}

/// Matches the subtasks of the settings files to the cases. They take the place of a package's own.
fn apply_written_subtasks(
    task: &mut Task<Layers>,
    layout: &Layout,
    is_only_task: bool,
) -> Result<(), Error> {
    let file_of = |layers: &Layers| layers.get(|it| it.subtasks.clone());
    let of_groups: Vec<_> = task
        .groups
        .iter()
        .map(|group| file_of(&group.settings))
        .collect();
    let mut files: Vec<&Arc<SubtaskFile>> = Vec::new();
    for file in of_groups.iter().flatten() {
        if !files.iter().any(|known| Arc::ptr_eq(known, file)) {
            files.push(file);
        }
    }
    let (mut scorings, mut promises, mut empty_subtask) = (Vec::new(), Vec::new(), None);
    for &file in &files {
        let path_in_file = |entry: &Entry| match entry.case() {
            Some(case) => Arc::ptr_eq(of_groups[case.folder.group].as_ref()?, file)
                .then(|| layout.absolute(&case.path())),
            // A broken case has no settings of its own, but must still cost its points.
            None => Some(layout.root().join(&entry.name))
                .filter(|path| !entry.is_orphan() && file.takes(path)),
        };
        let entries = task.entries.iter().enumerate();
        let entries: Vec<_> = entries
            .filter_map(|(index, entry)| Some((index, path_in_file(entry)?)))
            .collect();
        // A score is given only if all of the file's cases are run. They are not if CASES is one file
        // or a part of the data, or if the file lies above several tasks and covers the others too.
        let is_whole = layout.is_whole_folder()
            && file.is_covered_by(layout.root())
            && (is_only_task || !layout.root().starts_with(&file.folder));
        let subtasks = file
            .deal(&entries)
            .map_err(|cause| Error::invalid(&file.file, cause))?;
        if let Some(empty) = subtasks.iter().find(|it| is_whole && it.cases.is_empty()) {
            let cause = format!(
                "subtask {} has no case; its patterns start from this file's folder",
                empty.name
            );
            empty_subtask.get_or_insert(Warning::new(&file.file, cause));
        }
        let mut promised = file.promises(&subtasks, promises.len());
        // A part of the data cannot show who solves a subtask.
        promised.iter_mut().filter(|_| !is_whole).for_each(|it| {
            it.solved_by.clear();
            it.subtask.points = Default::default()
        });
        promises.extend(promised);
        let name = shown(layout.short(&file.folder));
        scorings.extend(is_whole.then_some(Scoring {
            name,
            subtasks,
            ..Scoring::default()
        }));
    }
    (task.promises, task.empty_subtask) = (promises, empty_subtask);
    task.has_partial_scoring = scorings.len() < files.len();
    if !scorings.is_empty() {
        task.scorings = scorings;
    }
    Ok(())
}
