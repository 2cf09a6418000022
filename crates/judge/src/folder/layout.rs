//! Where the cases of a run lie, and where their answers do.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use crate::error::Error;
use crate::names;

/// All paths here are absolute, so that a case's answer is the same wherever the run starts.
#[derive(Clone)]
pub struct Layout {
    root: PathBuf,
    /// The one file of `root` that is meant, if not the whole tree is.
    pub(super) file: Option<OsString>,
    expected: Option<PathBuf>,
    current: PathBuf,
    /// Whether answers go to `expected` even though that folder does not exist yet.
    starts_expected: bool,
    /// The top of an unpacked zip. No settings file above it applies.
    top: Option<PathBuf>,
    /// Folders that are not searched, with their links resolved.
    pub(super) skipped: Vec<PathBuf>,
}

/// The folders that may hold the answers of one folder's cases. New ones go to the first.
pub(super) struct Places {
    pub(super) plain: Vec<PathBuf>,
    /// The `output` folders of an `input` folder, which hold only `outputN.txt`.
    pub(super) outputs: Vec<PathBuf>,
}

impl Places {
    pub(super) fn all(&self) -> impl Iterator<Item = &Path> {
        self.outputs.iter().chain(&self.plain).map(PathBuf::as_path)
    }
}

impl Layout {
    /// The layout of a folder or file that exists.
    pub fn new(cases: &Path, expected: Option<&Path>) -> Result<Self, Error> {
        let metadata = fs::metadata(cases).map_err(Error::reading(cases))?;
        match (metadata.is_dir(), cases.parent(), cases.file_name()) {
            (false, Some(folder), Some(file)) => {
                let mut layout = Self::of_folder(folder, expected)?;
                layout.file = Some(file.to_owned());
                Ok(layout)
            }
            _ => Self::of_folder(cases, expected),
        }
    }

    /// The layout of a folder, which need not exist.
    pub fn of_folder(folder: &Path, expected: Option<&Path>) -> Result<Self, Error> {
        let current = env::current_dir().map_err(Error::reading(Path::new(".")))?;
        let typed = absolute(&current, folder);
        // A link into a `cases` folder leads to that folder's answers.
        let real = dunce::canonicalize(&typed).ok();
        let into_cases =
            |real: &&PathBuf| cases_above(&typed).is_none() && cases_above(real).is_some();
        let root = real.as_ref().filter(into_cases).unwrap_or(&typed).clone();
        let expected = expected.map(|folder| match dunce::canonicalize(folder).ok() {
            same if same.is_some() && same == real => root.clone(),
            _ => absolute(&current, folder),
        });
        Ok(Self {
            root,
            file: None,
            expected,
            current,
            starts_expected: false,
            top: None,
            skipped: Vec::new(),
        })
    }

    pub fn within(self, top: Option<PathBuf>) -> Self {
        Self { top, ..self }
    }

    pub fn skipping(self, folders: &[PathBuf]) -> Self {
        Self {
            skipped: folders.to_vec(),
            ..self
        }
    }

    /// Sends the answers of a folder in `cases` to `expected`, where the loss of a case is an error.
    pub fn starting_expected(self) -> Self {
        let is_ours = cases_above(&self.root).is_some_and(|cases| self.short(cases).is_relative());
        Self {
            starts_expected: is_ours,
            ..self
        }
    }

    /// The layout of all the data that this is a part of, as far as that can be told.
    pub fn widest(&self) -> Self {
        let top = self.short(&self.root).components().next();
        let below_current = top.filter(|top| matches!(top, Component::Normal(_)));
        let root = match (cases_above(&self.root), below_current) {
            _ if self.expected.is_some() => self.root.clone(),
            (Some(cases), _) => cases.to_owned(),
            (None, Some(top)) => self.current.join(top),
            (None, None) => self.root.clone(),
        };
        Self {
            root,
            file: None,
            ..self.clone()
        }
    }

    /// For a folder in a separate tree of answers, the layout of its cases. Otherwise the same.
    pub fn of_its_cases(self) -> Self {
        Self {
            root: self.mirrored(&self.root).unwrap_or(self.root.clone()),
            ..self
        }
    }

    /// The relative path from the root to `path`.
    pub fn way_to(&self, path: &Path) -> PathBuf {
        let real = |path: &Path| {
            let mut known = path
                .ancestors()
                .filter_map(|above| Some((above, dunce::canonicalize(above).ok()?)));
            known.next().map_or(path.to_owned(), |(above, real)| {
                real.join(path.strip_prefix(above).unwrap_or(path))
            })
        };
        let (from, to) = (real(&self.root), real(&self.absolute(path)));
        let common = from
            .components()
            .zip(to.components())
            .take_while(|(a, b)| a == b)
            .count();
        let up = from.components().skip(common).map(|_| Component::ParentDir);
        up.chain(to.components().skip(common)).collect()
    }

    /// The folder of cases whose answers `folder` holds, if it is in a separate tree of answers.
    pub(super) fn mirrored(&self, folder: &Path) -> Option<PathBuf> {
        let (answers, cases) = match &self.expected {
            Some(expected) => (expected.as_path(), self.root.clone()),
            None => {
                let answers = folder.ancestors().find(|path| is_named(path, "expected"))?;
                (answers, answers.with_file_name("cases"))
            }
        };
        let below = folder.strip_prefix(answers).ok()?;
        let is_pair = cases != answers && self.short(&cases).is_dir();
        is_pair.then(|| cases.components().chain(below.components()).collect())
    }

    /// Whether a whole folder is meant, and not one file.
    pub fn is_whole_folder(&self) -> bool {
        self.file.is_none()
    }

    /// Whether a case at the absolute `path` would be one of this run's.
    pub fn holds(&self, path: &Path) -> bool {
        match &self.file {
            Some(file) => path == self.root.join(file),
            None => path.starts_with(&self.root) && !self.is_skipped(path),
        }
    }

    /// Whether the absolute `folder` can bear on the cases. What is around a zip cannot.
    pub fn is_within_reach(&self, folder: &Path) -> bool {
        self.top.as_ref().is_none_or(|top| folder.starts_with(top))
    }

    /// The folders that may hold what belongs to the whole problem: the root, and the folder above it
    /// if the root is named `cases`.
    pub fn problem_folders(&self) -> impl Iterator<Item = &Path> {
        self.root
            .ancestors()
            .take(if is_named(&self.root, "cases") { 2 } else { 1 })
    }

    /// Whether `file` lies in a folder that is not searched, and that does not hold the cases too.
    pub fn is_skipped(&self, file: &Path) -> bool {
        let holds = |folder: &&PathBuf| file.starts_with(folder) && !self.root.starts_with(folder);
        self.skipped.iter().any(|folder| holds(&folder))
    }

    /// The first number that no `caseNNN` file has, in the root or among its answers.
    pub fn next_case_number(&self) -> u64 {
        let places = self.places(&self.root);
        let files = places
            .all()
            .flat_map(|folder| self.short(folder).read_dir().into_iter().flatten());
        let numbers = files
            .flatten()
            .filter_map(|file| names::generated_number(&file.file_name()));
        numbers.max().map_or(1, |last| last + 1)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn absolute(&self, path: &Path) -> PathBuf {
        absolute(&self.current, path)
    }

    /// `path` from the current folder, if it lies below that: quicker to open, and to read.
    pub fn short<'a>(&self, path: &'a Path) -> &'a Path {
        match path.strip_prefix(&self.current) {
            Ok(below) if below == Path::new("") => Path::new("."),
            below => below.unwrap_or(path),
        }
    }

    /// The counterpart of `folder` in a separate tree of answers, if there is such a tree.
    pub(super) fn mirror(&self, folder: &Path) -> Option<PathBuf> {
        let (cases, answers) = match &self.expected {
            Some(expected) => (self.root.as_path(), expected.clone()),
            None => {
                let cases = cases_above(folder)?;
                let answers = cases.with_file_name("expected");
                let is_whole_run = cases == self.root && self.file.is_none();
                (is_whole_run || self.starts_expected || self.short(&answers).is_dir())
                    .then_some((cases, answers))?
            }
        };
        let below = folder.strip_prefix(cases).ok()?;
        Some(answers.components().chain(below.components()).collect()).filter(|m| m != folder)
    }

    pub(super) fn places(&self, folder: &Path) -> Places {
        let plain: Vec<PathBuf> = self
            .mirror(folder)
            .into_iter()
            .chain([folder.to_owned()])
            .collect();
        // If the answers' first place has no `input` folder to leave, that place itself is first.
        let output = |path: &PathBuf| {
            if is_named(path, "input") {
                path.with_file_name("output")
            } else {
                path.clone()
            }
        };
        let outputs = plain
            .iter()
            .map(output)
            .filter(|_| is_named(folder, "input"))
            .collect();
        Places { plain, outputs }
    }

    /// Where a new case of this name goes in the root, and where its answer goes.
    pub fn new_pair(&self, name: &str) -> (PathBuf, PathBuf) {
        let answers = self.mirror(&self.root).unwrap_or_else(|| self.root.clone());
        let answer = names::plain_answer(name.as_ref());
        (
            self.short(&self.root).join(name),
            self.short(&answers).join(answer),
        )
    }

    /// Whether `folder`, which lies below the root, is meant for answers only.
    pub(super) fn is_for_answers(&self, folder: &Path) -> bool {
        let beside = |path: &Path, name, sibling| {
            is_named(path, name) && self.short(&path.with_file_name(sibling)).is_dir()
        };
        let mut below_root = folder.ancestors().take_while(|path| *path != self.root);
        beside(folder, "output", "input")
            || below_root.any(|path| match &self.expected {
                Some(expected) => path == expected,
                None => beside(path, "expected", "cases"),
            })
    }
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name() == Some(OsStr::new(name))
}

fn cases_above(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|path| is_named(path, "cases"))
}

/// Keeps the names of links, which may be `cases`, except where `..` has to leave one.
fn absolute(current: &Path, path: &Path) -> PathBuf {
    let mut absolute = PathBuf::new();
    for component in current.join(path).components() {
        if component != Component::ParentDir {
            absolute.push(component);
            continue;
        }
        if absolute.is_symlink() {
            absolute = dunce::canonicalize(&absolute).unwrap_or(absolute);
        }
        absolute.pop();
    }
    absolute
}
