//! A case that has been read and found valid.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use crate::error::CaseError;
use crate::files::{Data, FileReader, WorkFolder};
use crate::problem::CaseFile;
use crate::puzzle::{Answer, Case, Puzzle, WrongAnswer};
use crate::settings::{CaseKind, CaseSettings};

/// A case that is ready for any number of solutions.
pub struct Test<'a> {
    /// The case's file, or for a new case what to call it.
    pub path: PathBuf,
    pub settings: &'a CaseSettings,
    pub input: Data,
    /// `None` for a case of `any`.
    pub case: Option<Case>,
    pub warnings: Vec<String>,
    /// Which pass this is the input of, if the case has several.
    pub(super) pass: Option<Pass>,
    wrong_answers: OnceLock<Vec<WrongAnswer>>,
}

/// One of several runs on a case.
pub(super) struct Pass {
    /// From 1.
    pub(super) number: u16,
    /// Where the checker or the interactor works in all passes.
    pub(super) folder: Arc<WorkFolder>,
    /// The file that Hydro hands from the jury to the solution's next pass.
    pub(super) state: Option<PathBuf>,
}

impl<'a> Test<'a> {
    /// A case of `any`.
    pub fn of_bytes(path: PathBuf, input: Data, settings: &'a CaseSettings) -> Self {
        Self {
            path,
            settings,
            input,
            case: None,
            warnings: Vec::new(),
            pass: None,
            wrong_answers: OnceLock::new(),
        }
    }

    /// A case that was just made.
    pub fn of_case(path: PathBuf, case: Case, settings: &'a CaseSettings) -> Self {
        let input = case.to_string().into();
        Self {
            case: Some(case),
            ..Self::of_bytes(path, input, settings)
        }
    }

    /// Reads `bytes` as a puzzle.
    pub fn parse(
        path: PathBuf,
        bytes: Vec<u8>,
        settings: &'a CaseSettings,
    ) -> Result<Self, CaseError> {
        let located = |error| CaseError::in_text(&path, error);
        let case = Case::read(&bytes, settings.options).map_err(located)?;
        let warnings = case
            .warnings()
            .iter()
            .map(|warning| CaseError::new(&path, warning));
        let mut warnings: Vec<String> = warnings.map(|it| it.to_string()).collect();
        if settings.strict {
            case.check_strict(&bytes).map_err(located)?;
            warnings.extend(case.off_statement().map(|cause| located(cause).to_string()));
        }
        Ok(Self {
            case: Some(case),
            warnings,
            ..Self::of_bytes(path, Data::Bytes(bytes), settings)
        })
    }

    /// Reads a case's file. No validator is asked.
    pub fn read(
        file: &CaseFile,
        settings: &'a CaseSettings,
        reader: &mut FileReader,
    ) -> Result<Self, CaseError> {
        let path = file.path();
        let unreadable = |cause| CaseError::new(&path, cause);
        match settings.kind {
            CaseKind::Any => {
                let input = Data::of_file(&path).map_err(unreadable)?;
                Ok(Self::of_bytes(path, input, settings))
            }
            CaseKind::Puzzle => {
                let bytes = reader.read(&path).map_err(unreadable)?;
                Self::parse(path, bytes, settings)
            }
        }
    }

    pub fn puzzle(&self) -> Puzzle {
        self.case.as_ref().map_or(Puzzle::Any, Case::puzzle)
    }

    pub fn puzzle_name(&self) -> &'static str {
        self.case
            .as_ref()
            .map_or(Puzzle::Any.name(), Case::puzzle_name)
    }

    /// What the modelled mistakes answer. Two threads may both compute it, since waiting could deadlock.
    pub(super) fn wrong_answers(&self) -> &[WrongAnswer] {
        self.wrong_answers.get().unwrap_or_else(|| {
            let found = self
                .case
                .as_ref()
                .map(Case::wrong_answers)
                .unwrap_or_default();
            self.wrong_answers.get_or_init(|| found)
        })
    }

    /// How a puzzle's case departs from what its statement promises, if it does.
    pub fn departure_from_statement(&self) -> Option<CaseError> {
        let case = self.case.as_ref()?;
        let unsolvable = || {
            case.breaks_promise().then(|| {
                CaseError::new(
                    &self.path,
                    "the statement promises that there is a solution",
                )
            })
        };
        let departure = || {
            case.off_statement()
                .map(|cause| CaseError::in_text(&self.path, cause))
        };
        self.pitfall().or_else(departure).or_else(unsolvable)
    }

    /// The answer of the built-in solver.
    pub fn built_in_answer(&self) -> Result<Answer, CaseError> {
        let case = self
            .case
            .as_ref()
            .ok_or_else(|| CaseError::new(&self.path, "no built-in solver answers this"))?;
        case.answer()
            .map_err(|oversized| CaseError::new(&self.path, oversized))
    }

    /// Where a contestant's `cin` could misread the case, if anywhere.
    pub(crate) fn pitfall(&self) -> Option<CaseError> {
        let error = self
            .case
            .as_ref()?
            .check_strict(self.input.bytes()?)
            .err()?;
        Some(CaseError::in_text(&self.path, error))
    }
}
