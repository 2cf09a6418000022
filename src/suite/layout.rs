//! Where the cases of a run lie, and where their answers do.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use crate::error::Error;

/// All paths here are absolute, so that a case's answer is the same wherever the run starts.
pub(crate) struct Layout {
    root: PathBuf,
    /// The one file of `root` that is meant, if not the whole tree is.
    pub(super) file: Option<OsString>,
    expected: Option<PathBuf>,
    current: PathBuf,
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
    pub(crate) fn new(cases: &Path, expected: Option<&Path>) -> Result<Self, Error> {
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
    pub(crate) fn of_folder(folder: &Path, expected: Option<&Path>) -> Result<Self, Error> {
        let current = env::current_dir().map_err(Error::reading(Path::new(".")))?;
        let typed = absolute(&current, folder);
        // A link into a `cases` folder leads to that folder's answers.
        let real = fs::canonicalize(&typed).ok();
        let into_cases =
            |real: &&PathBuf| cases_above(&typed).is_none() && cases_above(real).is_some();
        let root = real.as_ref().filter(into_cases).unwrap_or(&typed).clone();
        let expected = expected.map(|folder| match fs::canonicalize(folder).ok() {
            same if same.is_some() && same == real => root.clone(),
            _ => absolute(&current, folder),
        });
        Ok(Self {
            root,
            file: None,
            expected,
            current,
        })
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// `path` from the current folder, if it lies below that: quicker to open, and to read.
    pub(crate) fn short<'a>(&self, path: &'a Path) -> &'a Path {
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
                (is_whole_run || self.short(&answers).is_dir()).then_some((cases, answers))?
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
    pub(crate) fn new_pair(&self, name: &str) -> (PathBuf, PathBuf) {
        let answers = self.mirror(&self.root).unwrap_or_else(|| self.root.clone());
        let answer = super::names::plain_answer(name.as_ref());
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
            absolute = fs::canonicalize(&absolute).unwrap_or(absolute);
        }
        absolute.pop();
    }
    absolute
}
