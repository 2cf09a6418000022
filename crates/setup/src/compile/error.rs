//! Why a source gave no program, and whose fault that is.

use std::io;
use std::path::Path;

use crate::error::{Error, ErrorKind};
use crate::exec::tight_system_limit;

#[derive(Clone, Debug, thiserror::Error)]
pub enum BuildError {
    /// The source is at fault. This holds the compiler's first errors.
    #[error("{0}")]
    Rejected(String),
    /// The file cannot be read, or is in no language, or its compiler is missing.
    #[error("{0}")]
    Unusable(String),
    /// The machine is at fault.
    #[error("{0}")]
    Failed(String),
}

impl BuildError {
    pub(super) fn unusable(cause: impl std::fmt::Display) -> Self {
        Self::Unusable(cause.to_string())
    }

    /// The error of a run that cannot do without `source`.
    pub fn ending_the_run(self, source: &Path) -> Error {
        let kind = if matches!(self, Self::Failed(_)) {
            ErrorKind::System
        } else {
            ErrorKind::Build
        };
        let limit = tight_system_limit(0).filter(|_| kind == ErrorKind::System);
        let cause = limit.map_or(self.to_string(), |limit| format!("{self}; {limit}"));
        Error::cannot(kind, "build", source, cause)
    }
}

impl From<io::Error> for BuildError {
    fn from(cause: io::Error) -> Self {
        Self::Failed(cause.to_string())
    }
}
