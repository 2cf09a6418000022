//! The two sorts of error: an [`Error`] ends the run, and a [`CaseError`] fails a single case.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

use crate::text::{ReadError, shown};

/// A run could not be made. A fault in one case is no such error, but a verdict.
///
/// The message may hold file names and other text of the user's: pass it through
/// `gridjudge::report::visible` on its way to a terminal.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    path: Option<PathBuf>,
    cause: String,
    message: String,
}

/// Why a run could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The flags contradict each other, or ask for something that cannot be done.
    Refused,
    /// A file or a folder does not hold what it should.
    Invalid,
    /// A package uses a feature that gridjudge lacks, or a format lacks one that the problem uses.
    Unsupported,
    /// A file or a folder cannot be read.
    Read,
    /// A file or a folder cannot be written.
    Write,
    /// A program that the run needs cannot be built.
    Build,
    /// A program does not start, or kills the process that watches it.
    Program,
    /// The machine cannot run programs, or has run out of something.
    System,
    /// The run was stopped by [`wind_down`](crate::interrupt::wind_down).
    Interrupted,
}

impl Error {
    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file, folder or program at fault, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The message without the path.
    #[doc(hidden)]
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// An error that concerns no one file.
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, cause: impl Display) -> Self {
        Self(Box::new(Details {
            kind,
            path: None,
            cause: cause.to_string(),
            message: cause.to_string(),
        }))
    }

    /// It displays as `cannot ACTION PATH: CAUSE`.
    #[doc(hidden)]
    pub fn cannot(kind: ErrorKind, action: &str, path: &Path, cause: impl Display) -> Self {
        let mut error = Self::new(kind, &cause);
        error.0.path = Some(path.to_owned());
        error.0.message = format!("cannot {action} {}: {cause}", shown(path));
        error
    }

    #[doc(hidden)]
    pub fn refused(cause: impl Display) -> Self {
        Self::new(ErrorKind::Refused, cause)
    }

    #[doc(hidden)]
    pub fn interrupted(cause: io::Error) -> Self {
        Self::new(ErrorKind::Interrupted, cause)
    }

    #[doc(hidden)]
    pub fn invalid(path: &Path, cause: impl Display) -> Self {
        CaseError::new(path, cause).into()
    }

    /// The file at `path` asks for `feature`.
    #[doc(hidden)]
    pub fn unsupported(path: &Path, feature: impl Display) -> Self {
        Self::invalid(path, format!("{feature} is not supported")).of_kind(ErrorKind::Unsupported)
    }

    #[doc(hidden)]
    pub fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    #[doc(hidden)]
    pub fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::cannot(ErrorKind::Read, "read", path, cause)
    }

    #[doc(hidden)]
    pub fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::cannot(ErrorKind::Write, "write", path, cause)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

impl From<CaseError> for Error {
    fn from(error: CaseError) -> Self {
        Self(Box::new(Details {
            kind: ErrorKind::Invalid,
            message: error.to_string(),
            path: Some(error.path),
            cause: error.cause,
        }))
    }
}

/// Why one case cannot be used. It displays as `FILE: CAUSE` or `FILE:LINE:COLUMN: CAUSE`.
#[derive(Clone, Debug)]
pub struct CaseError {
    path: PathBuf,
    line: Option<u32>,
    column: Option<u32>,
    cause: String,
}

/// A doubt about a file. It has the parts of an error, but fails nothing.
pub type Warning = CaseError;

impl CaseError {
    /// The file at fault.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The line at fault, from 1, if the fault has one.
    pub fn line(&self) -> Option<u32> {
        self.line
    }

    #[doc(hidden)]
    pub fn cause(&self) -> &str {
        &self.cause
    }

    #[doc(hidden)]
    pub fn new(path: &Path, cause: impl Display) -> Self {
        Self {
            path: path.to_owned(),
            line: None,
            column: None,
            cause: cause.to_string(),
        }
    }

    #[doc(hidden)]
    pub fn on_line(path: &Path, line: u32, cause: impl Display) -> Self {
        Self {
            line: Some(line),
            ..Self::new(path, cause)
        }
    }

    #[doc(hidden)]
    pub fn in_text(path: &Path, error: ReadError) -> Self {
        Self {
            column: Some(error.column()),
            ..Self::on_line(path, error.line(), error.cause())
        }
    }
}

impl Display for CaseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&shown(&self.path))?;
        for number in [self.line, self.column].into_iter().flatten() {
            write!(f, ":{number}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl std::error::Error for CaseError {}
