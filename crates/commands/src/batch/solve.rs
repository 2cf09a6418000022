//! Answers one file, or standard input.

use std::io::{self, ErrorKind};
use std::path::Path;

use crate::error::{CaseError, Error};
use crate::files::{read_file, read_limited};
use crate::folder::{Layout, SettingsFiles};
use crate::judge::Test;
use crate::puzzle::Drawing;
use crate::settings::{CaseSettings, Flags, Layer, Layers};

/// What [`solve_with`] gives for a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// Its answer.
    Answer,
    /// A drawing of its solution.
    Drawing,
}

/// The result of [`solve_with`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solved {
    /// The text that was asked for, or why the case is unreadable or oversized.
    pub output: Result<String, CaseError>,
    /// Doubts about the case.
    pub warnings: Vec<String>,
    #[doc(hidden)]
    pub drawings: Vec<Drawing>,
}

/// Solves `file` under `flags` and its folder's settings, or standard input under `flags` alone.
///
/// # Errors
///
/// If there is no such file, or a settings file or a rule file is bad.
pub fn solve_with(file: Option<&Path>, flags: &Flags, view: View) -> Result<Solved, Error> {
    let mut layers = Layers::from(Layer::of_flags(flags)?);
    let (path, bytes) = match file {
        None => (Path::new("<stdin>"), read_limited(io::stdin().lock())),
        Some(path) if path.is_dir() => {
            return Err(Error::reading(path)(ErrorKind::IsADirectory.into()));
        }
        Some(path) => {
            layers = layers.over(&SettingsFiles::of_root(&Layout::new(path, None)?)?);
            (path, read_file(path))
        }
    };
    // Only a folder of test data is held to `strict`.
    let settings = CaseSettings {
        strict: false,
        ..layers.resolve(path)?
    };
    let (mut warnings, mut drawings) = (Vec::new(), Vec::new());
    let output = bytes
        .map_err(|error| CaseError::new(path, error))
        .and_then(|bytes| {
            let mut test = Test::parse(path.to_owned(), bytes, &settings)?;
            warnings = std::mem::take(&mut test.warnings);
            match (view, &test.case) {
                (View::Drawing, Some(case)) => {
                    drawings = case.drawings();
                    Ok(Drawing::in_a_column(&drawings))
                }
                _ => test.built_in_answer().map(|answer| answer.text),
            }
        });
    Ok(Solved {
        output,
        warnings,
        drawings,
    })
}
