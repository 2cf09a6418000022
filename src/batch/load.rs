//! Reads a case and its answer files. What goes wrong here fails one case, never the run.

use std::fmt::Display;
use std::path::Path;

use crate::error::shown;
use crate::puzzle::{Answer, Case};
use crate::settings::Settings;
use crate::suite::read_file;
use crate::verdict::Compare;

/// Why one case cannot be used: the file, the place if there is one, and the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub(super) String);

impl Fault {
    pub(super) fn new(path: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", shown(path)))
    }

    /// For a cause that starts with `LINE:COLUMN`.
    fn at(path: &Path, cause: impl Display) -> Self {
        Self(format!("{}:{cause}", shown(path)))
    }
}

/// A case, with the bytes and the file that it came from.
pub(super) struct Loaded<'a> {
    pub(super) path: &'a Path,
    pub(super) bytes: Vec<u8>,
    pub(super) case: Case,
}

impl<'a> Loaded<'a> {
    pub(super) fn read(path: &'a Path, settings: &Settings, strict: bool) -> Result<Self, Fault> {
        let bytes = read_file(path).map_err(|error| Fault::new(path, error))?;
        Self::parse(path, bytes, settings, strict)
    }

    pub(super) fn parse(
        path: &'a Path,
        bytes: Vec<u8>,
        settings: &Settings,
        strict: bool,
    ) -> Result<Self, Fault> {
        let case = settings
            .read_case(&bytes)
            .map_err(|error| Fault::at(path, error))?;
        if strict {
            case.check_strict(&bytes)
                .map_err(|error| Fault::at(path, error))?;
        }
        Ok(Self { path, bytes, case })
    }

    pub(super) fn answer(&self) -> Result<Answer, Fault> {
        self.case
            .answer()
            .map_err(|oversized| Fault::new(self.path, oversized))
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let located = |warning| format!("{}: {warning}", shown(self.path));
        self.case.warnings().iter().map(located).collect()
    }
}

/// The answer in an answer file, ready to be compared.
pub(super) fn read_answer(path: &Path, compare: Compare) -> Result<Vec<u8>, Fault> {
    let bytes = read_file(path).map_err(|error| Fault::new(path, error))?;
    compare
        .expected(bytes)
        .map_err(|error| Fault::at(path, error))
}
