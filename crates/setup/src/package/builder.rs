//! Puts a package's problem together while it is read, one task after another.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::Display;
use std::fs;
use std::mem::take;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{paths, stock};
use crate::error::{Error, Warning};
use crate::files::{folder_of, has_extension, is_binary, read_file};
use crate::names::Role;
use crate::problem::{Conclusion, Draft, PlannedCase, Scoring, Task, Topic};
use crate::settings::{
    CaseRules, Comparison, JuryProgram, LOCK_FILE, Layer, Layers, MOST_PLANNED, Method, Naming,
    Origin, Pinning, Plan, PlanEntry, PointScale, Protocol, ScoringMethod, Subtask,
};
use crate::sorting::SharedSort;
use crate::text::{natural, shown};
use crate::value::{Mebibytes, Points, Seconds};

/// What may differ between the cases of one task.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Particulars {
    pub(super) time_limit: Option<Seconds>,
    pub(super) memory_limit: Option<Mebibytes>,
    /// What the case is worth, for a checker that is told.
    pub(super) full_score: Option<Points>,
    /// For each validator.
    pub(super) validator_arguments: Vec<Vec<String>>,
    /// For the checker or the interactor.
    pub(super) checker_arguments: Vec<String>,
    pub(super) rules: CaseRules,
    /// For the working folder of the solution and of the validators.
    pub(super) files: Vec<PathBuf>,
}

pub(super) struct PackageBuilder {
    root: PathBuf,
    /// The file that describes the package.
    pub(super) file: PathBuf,
    /// What all cases of the current task have in common. It must be complete before the first is added.
    pub(super) layer: Layer,
    pub(super) task: Task<Layers>,
    pub(super) method: ScoringMethod,
    pub(super) warnings: Vec<Warning>,
    pub(super) pinning: Pinning,
    /// For each case that can be made: its index, its name in the recipe, and how.
    recipe: Vec<(usize, String, Method)>,
    finished: Vec<Task<Layers>>,
    groups: HashMap<(PathBuf, Particulars), usize>,
    indexes: HashMap<(PathBuf, PathBuf, usize), usize>,
    /// How many cases each input has given, over all the tasks of the package.
    uses: HashMap<PathBuf, usize>,
}

impl PackageBuilder {
    pub(super) fn new(root: &Path, file: &Path) -> Self {
        Self {
            root: root.to_owned(),
            file: file.to_owned(),
            layer: Layer::new(Origin::Package(file.to_owned())),
            task: Task::default(),
            method: ScoringMethod::default(),
            warnings: Vec::new(),
            pinning: Pinning::OptionalLock,
            recipe: Vec::new(),
            finished: Vec::new(),
            groups: HashMap::new(),
            indexes: HashMap::new(),
            uses: HashMap::new(),
        }
    }

    /// The path that a package means by `name`. It stays inside the package, but need not exist.
    pub(super) fn place(&self, folder: &Path, name: &str) -> Result<PathBuf, Error> {
        let mut path = folder.to_owned();
        for part in Path::new(&name.replace('\\', "/")).components() {
            match part {
                Component::Normal(part) => path.push(part),
                Component::CurDir => {}
                _ => {
                    return Err(Error::invalid(
                        folder,
                        format!("the path {name} leads out of the package"),
                    ));
                }
            }
        }
        let mut below_root = path
            .ancestors()
            .take_while(|&part| part != self.root.as_path());
        if let Some(existing) = below_root.find(|part| part.symlink_metadata().is_ok()) {
            paths::inside(&self.root, existing)?;
        }
        Ok(path)
    }

    /// As [`Self::place`], for a file that has to be there.
    pub(super) fn file(&self, folder: &Path, name: &str) -> Result<PathBuf, Error> {
        let path = self.place(folder, name)?;
        if !path.is_file() {
            return Err(Error::invalid(
                &path,
                "the package lists this file, but it is absent",
            ));
        }
        Ok(path)
    }

    pub(super) fn warn(&mut self, file: &Path, cause: impl Display) {
        self.warnings.push(Warning::new(file, cause));
    }

    /// Takes the stock checker `name`, whose source is at `source` if the package has it.
    pub(super) fn use_stock_checker(&mut self, name: &str, source: PathBuf) -> Result<(), Error> {
        match stock::comparison(name, &source)? {
            Some(comparison) => {
                (self.layer.own_comparison, self.layer.stock_checker) =
                    (Some(comparison), Some(name.to_owned()))
            }
            None => self.layer.checker = Some(JuryProgram::new(source, Protocol::Testlib)),
        }
        Ok(())
    }

    /// The points of a case, if a program decides on it and so may give a part of them.
    pub(super) fn told_to_checker(&self, points: &Points) -> Option<Points> {
        self.layer
            .checker
            .as_ref()
            .or(self.layer.interactor.as_ref())
            .map(|_| points.clone())
    }

    /// Says what the points of the checker and the interactor mean.
    pub(super) fn use_scale(&mut self, scale: PointScale) {
        self.layer
            .checker
            .iter_mut()
            .chain(&mut self.layer.interactor)
            .for_each(|it| it.scale = scale);
    }

    /// Adds a case, and returns its index. One that is listed twice in the same way is judged once.
    pub(super) fn case(
        &mut self,
        input: PathBuf,
        answer: PathBuf,
        particulars: Particulars,
    ) -> usize {
        self.case_compared_by(None, input, answer, particulars)
    }

    /// As [`Self::case`], where the checker's arguments stand for a `comparison`.
    pub(super) fn case_compared_by(
        &mut self,
        comparison: Option<Comparison>,
        input: PathBuf,
        answer: PathBuf,
        particulars: Particulars,
    ) -> usize {
        let key = (folder_of(&input).to_owned(), particulars);
        let group = *self
            .groups
            .entry(key)
            .or_insert_with_key(|(folder, particulars)| {
                let mut layer = particulars.over(&self.layer);
                layer.own_comparison = comparison.or(layer.own_comparison);
                self.task.add_group(folder, folder, layer.into())
            });
        let next = self.task.entries.len();
        let index = *self
            .indexes
            .entry((input.clone(), answer.clone(), group))
            .or_insert(next);
        if index == next {
            let uses = self.uses.entry(input.clone()).or_default();
            *uses += 1;
            let path = paths::slashed(input.strip_prefix(&self.root).unwrap_or(&input));
            let name = if *uses == 1 {
                path
            } else {
                format!("{path} ({uses})")
            };
            self.task.add_case(group, name, &input, &answer);
        }
        index
    }

    /// Says how the case at `index` is made. Its answer comes from the layer's reference.
    pub(super) fn plan(&mut self, index: usize, name: String, method: Method) -> Result<(), Error> {
        if self.recipe.len() == MOST_PLANNED {
            return Err(Error::invalid(
                &self.file,
                format!("{name}: a plan may have at most {MOST_PLANNED} cases"),
            ));
        }
        self.recipe.push((index, name, method));
        Ok(())
    }

    /// Makes a plan of the cases that have a recipe. Without a list of hashes, a case that is
    /// stored with its answer is an ordinary one, unless `bless` has pinned it.
    fn planned_cases(&mut self, task: &Task<Layers>) -> Vec<PlannedCase> {
        let lock = read_file(&self.file.with_file_name(LOCK_FILE)).unwrap_or_default();
        let lock = String::from_utf8_lossy(&lock);
        let pinned: HashSet<&str> = lock
            .lines()
            .filter_map(|line| Some(line.trim().split_once("  ")?.1))
            .collect();
        let (mut entries, mut cases) = (Vec::new(), Vec::new());
        for (index, name, method) in take(&mut self.recipe) {
            let Some(file) = task.entries[index].case() else {
                continue;
            };
            let paths = [file.path(), file.new_answer()];
            let files = paths
                .clone()
                .map(|it| it.strip_prefix(&self.root).unwrap_or(&it).to_owned());
            if self.pinning != Pinning::OptionalLock
                || pinned.contains(paths::slashed(&files[0]).as_str())
                || !paths.iter().all(|it| it.exists())
            {
                entries.push(PlanEntry {
                    naming: Naming::Given(files),
                    name,
                    count: 1,
                    method,
                });
                cases.push((index, file.folder.group, paths));
            }
        }
        let plan = Arc::new(Plan {
            file: self.file.clone(),
            folder: self.root.clone(),
            entries,
            pinning: self.pinning.clone(),
        });
        let planned = |(series, (index, group, paths))| PlannedCase {
            plan: Arc::clone(&plan),
            series,
            number: 1,
            index,
            group,
            paths,
        };
        cases.into_iter().enumerate().map(planned).collect()
    }

    /// Ends the current task, and starts another.
    pub(super) fn finish_task(
        &mut self,
        name: String,
        subtasks: Vec<Subtask>,
    ) -> Result<(), Error> {
        if self.task.entries.is_empty() {
            return Err(Error::invalid(
                &self.file,
                format!("the problem {name} has no case"),
            ));
        }
        let mut task = take(&mut self.task);
        task.planned = self.planned_cases(&task);
        task.scorings
            .extend((!subtasks.is_empty()).then(|| Scoring {
                name: name.clone(),
                subtasks,
                method: self.method.clone(),
            }));
        self.finished.push(Task { name, ..task });
        self.layer = Layer::new(Origin::Package(self.file.clone()));
        self.groups.clear();
        self.indexes.clear();
        Ok(())
    }

    /// The problem of the tasks that are finished. `format` says what kind of package it is.
    pub(super) fn finish(self, format: &str) -> Draft {
        let mut seen = HashSet::new();
        let mut draft = Draft {
            tasks: self.finished,
            warnings: self.warnings,
            ..Draft::default()
        };
        draft
            .warnings
            .retain(|warning| seen.insert(warning.to_string()));
        let files: Vec<PathBuf> = draft
            .all_cases()
            .flat_map(|case| [case.path(), case.new_answer()])
            .collect();
        let folders: BTreeSet<&Path> = files.iter().map(|file| folder_of(file)).collect();
        let stems = files.iter().map(|file| file.with_extension(""));
        let accounted: HashSet<PathBuf> = stems
            .chain(draft.warnings.iter().map(|it| it.path().with_extension("")))
            .collect();
        draft.warnings.extend(
            folders
                .iter()
                .filter_map(|folder| unused_data(folder, &accounted)),
        );
        draft.footprint.folders = folders.iter().flat_map(dunce::canonicalize).collect();
        draft.conclusions.push(Conclusion::new(
            Topic::Format,
            format!("{format}, from {}", shown(&self.file)),
        ));
        draft
    }

    /// What the package's folder is called, or the one above it if that only says `testdata`.
    pub(super) fn folder_name(&self) -> String {
        let real = dunce::canonicalize(&self.root).unwrap_or_default();
        let name = real
            .ancestors()
            .filter_map(Path::file_name)
            .find(|&name| name != "testdata");
        name.map_or_else(|| "problem".to_owned(), |name| shown(name.as_ref()))
    }
}

impl Particulars {
    fn over(&self, common: &Layer) -> Layer {
        let mut layer = common.clone();
        layer.time_limit = self.time_limit.or(layer.time_limit);
        layer.memory_limit = self.memory_limit.or(layer.memory_limit);
        layer.full_score = self.full_score.clone().or(layer.full_score);
        for (validator, arguments) in layer.validators.iter_mut().zip(&self.validator_arguments) {
            validator.arguments.clone_from(arguments);
            validator.files.extend_from_slice(&self.files);
        }
        layer.case_rules = self.rules.clone();
        if !self.files.is_empty() {
            layer
                .files
                .get_or_insert_default()
                .extend_from_slice(&self.files);
        }
        for program in layer.checker.iter_mut().chain(&mut layer.interactor) {
            program.arguments.clone_from(&self.checker_arguments);
        }
        layer
    }
}

/// A warning about the files in `folder` that are named as cases or answers, but are not among the
/// `accounted` ones. Those are given without their extensions.
fn unused_data(folder: &Path, accounted: &HashSet<PathBuf>) -> Option<Warning> {
    let is_unused = |file: &PathBuf| {
        let is_data =
            has_extension(file, &["in"]) || file.file_name().map(Role::of) == Some(Role::Answer);
        is_data
            && !accounted.contains(&file.with_extension(""))
            && file.is_file()
            && !is_binary(file)
    };
    let listed = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    let unused: Vec<PathBuf> = listed.filter(is_unused).collect();
    let first = unused
        .iter()
        .min_by(|a, b| natural::compare(&shown(a), &shown(b)))?;
    Some(Warning::new(
        first,
        match unused.len() - 1 {
            0 => "it belongs to none of the package's cases".to_owned(),
            more => format!("it and {more} more belong to none of the package's cases"),
        },
    ))
}

/// `None` if that is no time limit.
pub(super) fn time_limit(milliseconds: f64) -> Option<Seconds> {
    (1.0..=1e12)
        .contains(&milliseconds)
        .then(|| Seconds(Duration::from_millis(milliseconds.round() as u64)))
}

/// In whole MiB, rounded up. `None` if that is no memory limit.
pub(super) fn memory_limit(kibibytes: f64) -> Option<Mebibytes> {
    let mebibytes = (kibibytes / 1024.0).ceil();
    (1.0..=f64::from(u32::MAX))
        .contains(&mebibytes)
        .then_some(Mebibytes(mebibytes as u32))
}

/// The names in a folder, in natural order, without the hidden ones.
pub(super) fn names_in(folder: &Path) -> Result<Vec<String>, Error> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).map_err(Error::reading(folder))? {
        names.push(
            entry
                .map_err(Error::reading(folder))?
                .file_name()
                .to_string_lossy()
                .into_owned(),
        );
    }
    names.retain(|name| !name.starts_with('.'));
    names.order_by(|a, b| natural::compare(a, b));
    Ok(names)
}
