//! One case: its name in reports, its file and its answer files.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file_name::FileName;
use crate::error::CaseError;
use crate::files::{folder_of, is_binary};

/// What gets one row in a report.
#[derive(Clone)]
pub struct Entry {
    /// The path below the checked folder, with `/`.
    pub name: String,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Case(CaseFile),
    /// A case or a folder that cannot be used.
    Broken(CaseError),
    /// An answer whose case is gone.
    Orphan(CaseError),
}

impl Entry {
    /// The case, or why there is none to judge.
    #[inline]
    pub fn file(&self) -> Result<&CaseFile, &CaseError> {
        match &self.content {
            Content::Case(case) => Ok(case),
            Content::Broken(error) | Content::Orphan(error) => Err(error),
        }
    }

    #[inline]
    pub fn case(&self) -> Option<&CaseFile> {
        self.file().ok()
    }

    #[inline]
    pub fn is_orphan(&self) -> bool {
        matches!(self.content, Content::Orphan(_))
    }
}

/// A case's files. There may be a million of these, so they share their folders' paths.
#[derive(Clone)]
pub struct CaseFile {
    pub folder: Arc<CaseFolder>,
    pub name: FileName,
    pub answers: Answers,
}

/// What the cases of one group share.
pub struct CaseFolder {
    pub path: PathBuf,
    /// The folder that their answers usually lie in.
    pub answers: PathBuf,
    /// The group's index in its task.
    pub group: usize,
}

#[derive(Clone)]
pub enum Answers {
    /// There is one answer file, in the usual folder.
    Usual(FileName),
    Others {
        existing: Box<[PathBuf]>,
        /// Where a new answer goes.
        new: Box<Path>,
    },
}

impl CaseFile {
    /// A case of `group` whose files may lie anywhere.
    pub fn at(input: &Path, answer: PathBuf, group: usize) -> Self {
        let (path, answers) = (folder_of(input).to_owned(), folder_of(&answer).to_owned());
        Self {
            folder: Arc::new(CaseFolder {
                path,
                answers,
                group,
            }),
            name: input.file_name().unwrap_or_default().to_owned().into(),
            answers: Answers::Others {
                new: answer.as_path().into(),
                existing: [answer].into(),
            },
        }
    }

    #[inline]
    pub fn path(&self) -> PathBuf {
        joined(&self.folder.path, &self.name)
    }

    /// The answer files that exist.
    #[inline]
    pub fn answers(&self) -> impl Iterator<Item = PathBuf> {
        let (usual, others) = match &self.answers {
            Answers::Usual(name) => (Some(joined(&self.folder.answers, name)), &[][..]),
            Answers::Others { existing, .. } => (None, &existing[..]),
        };
        usual.into_iter().chain(others.iter().cloned())
    }

    /// The case's own file, and then its answers.
    #[inline]
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        [self.path()].into_iter().chain(self.answers())
    }

    /// Where the case's answer goes if it has none. A compiled `a.out` is not overwritten.
    pub fn new_answer(&self) -> PathBuf {
        let path = match &self.answers {
            Answers::Usual(name) => self.folder.answers.join(&**name),
            Answers::Others { new, .. } => new.to_path_buf(),
        };
        if is_binary(&path) {
            path.with_extension("ans")
        } else {
            path
        }
    }
}

/// As [`Path::join`] for a plain name, in one allocation.
#[inline]
pub fn joined(folder: &Path, name: &OsStr) -> PathBuf {
    let folder = folder.as_os_str();
    let mut path = OsString::with_capacity(folder.len() + 1 + name.len());
    path.push(folder);
    let last = folder.as_encoded_bytes().last();
    if last.is_some_and(|&it| !std::path::is_separator(it.into())) {
        path.push(std::path::MAIN_SEPARATOR_STR);
    }
    path.push(name);
    path.into()
}
