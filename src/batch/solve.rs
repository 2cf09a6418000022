//! Answers one file, or standard input.

use std::io::{self, ErrorKind};
use std::path::Path;

use super::load::{Fault, Loaded};
use crate::error::Error;
use crate::settings::Settings;
use crate::suite::{Configs, Layout, read_file, read_limited};

/// What [`solve`] gives for a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// Its answer.
    Answer,
    /// A drawing of its solution.
    Drawing,
}

/// The result of [`solve`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solved {
    /// The text that was asked for, or why the case is unreadable or oversized.
    pub output: Result<String, Fault>,
    /// Doubts about the case.
    pub warnings: Vec<String>,
}

/// Solves `file` under `flags` and its folder's settings, or standard input under `flags` alone.
///
/// # Errors
///
/// If there is no such file, or a settings file is bad.
pub fn solve(file: Option<&Path>, flags: Settings, view: View) -> Result<Solved, Error> {
    let (path, settings, bytes) = match file {
        None => (
            Path::new("<stdin>"),
            flags,
            read_limited(io::stdin().lock()),
        ),
        Some(path) if path.is_dir() => {
            return Err(Error::reading(path)(ErrorKind::IsADirectory.into()));
        }
        Some(path) => {
            let layout = Layout::new(path, None)?;
            (
                path,
                flags.or(Configs::new(&layout).of(layout.root())?),
                read_file(path),
            )
        }
    };
    let mut warnings = Vec::new();
    let output = bytes
        .map_err(|error| Fault::new(path, error))
        .and_then(|bytes| {
            let loaded = Loaded::parse(path, bytes, &settings, false)?;
            warnings = loaded.warnings();
            match view {
                View::Answer => loaded.answer().map(|answer| answer.text),
                View::Drawing => Ok(loaded.case.drawing()),
            }
        });
    Ok(Solved { output, warnings })
}
