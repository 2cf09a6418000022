//! The one way from a case to its outcome, whichever command sent it:
//!
//! ```text
//! case ─ read, validate ─▶ test ─ solve ─▶ output ─ compare, or check ─▶ outcome ─▶ score
//! ```

mod all_cases;
mod answer;
mod compare;
mod dialogue;
mod evidence;
mod groups;
mod interaction;
mod jury;
mod memory;
mod outputs;
mod passes;
mod program;
mod protocol;
mod ready;
mod run;
mod scales;
mod score;
mod secrets;
mod solution;
mod test;
mod validation;
mod verdict;
mod workplace;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

pub use all_cases::{all_passed, cases_per_job};
pub use answer::StoredAnswer;
pub use compare::DifferenceSpot;
pub use compare::{between, first_line};
pub use evidence::{CaseView, Evidence, Excerpt};
pub use jury::{JURY_MEMORY, JURY_OUTPUT, contents};
pub use memory::RunMemory;
pub use outputs::Outputs;
pub use program::Program;
pub use program::Solver;
pub use ready::{ReadyCase, ReadyTask};
pub use score::{Score, SubtaskScore};
pub use secrets::Secrets;
pub use test::Test;
pub use verdict::{Outcome, Verdict};

use crate::compile::{BuildError, BuildSettings, Builder, Executable, Source, testlib_advice};
use crate::error::{CaseError, Error, ErrorKind};
use crate::exec::{Runner, is_confinement_off};
use crate::files::Scratch;
use crate::parallel::locked;
use crate::settings::Flags;
use crate::text::shown;

/// Why a case got no verdict: a fault of its own, or one that ends the run.
#[derive(Debug)]
pub enum JudgeError {
    Case(CaseError),
    Run(Error),
}

impl From<CaseError> for JudgeError {
    fn from(error: CaseError) -> Self {
        Self::Case(error)
    }
}

impl From<Error> for JudgeError {
    fn from(error: Error) -> Self {
        Self::Run(error)
    }
}

impl From<JudgeError> for Error {
    fn from(error: JudgeError) -> Self {
        match error {
            JudgeError::Case(error) => error.into(),
            JudgeError::Run(error) => error,
        }
    }
}

/// Sets a case's own fault apart from one that ends the run.
pub fn per_case<T>(result: Result<T, JudgeError>) -> Result<Result<T, CaseError>, Error> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(JudgeError::Case(error)) => Ok(Err(error)),
        Err(JudgeError::Run(error)) => Err(error),
    }
}

type Built = Result<Arc<Executable>, BuildError>;

/// The first thread that needs a program builds it, and the others wait.
type BuiltOnce = Arc<OnceLock<Built>>;

/// Judges cases, from any number of threads. Dropping it ends its launchers and clears up.
pub struct Judge {
    /// The problem's own programs, and a solution that serves many cases, each built once.
    built: Mutex<FxHashMap<(Source, BuildSettings), BuiltOnce>>,
    pub builder: Builder,
    runner: Arc<Runner>,
    scratch: Arc<Scratch>,
    /// The names of the cases and answers that lie in the current folder.
    data_here: FxHashSet<OsString>,
    /// The folder that mirrors the current folder's parent, once a command has needed it.
    parent_mirror: Mutex<Option<PathBuf>>,
    /// How much of each text to keep as [`Evidence`] of a failure. With 0, none is kept.
    evidence_bytes: usize,
    /// Whether that evidence also shows the case.
    shows_cases: bool,
    /// The checkers that have been tried on an empty output. `None` if none is to be.
    probed_checkers: Option<Mutex<FxHashSet<Source>>>,
    /// The runs that need not be repeated, if any are kept.
    pub memory: Option<RunMemory>,
    warnings: Mutex<BTreeSet<String>>,
}

impl Judge {
    pub fn new(flags: &Flags, program: Option<&Program>, secrets: Secrets) -> Self {
        let launcher = program.map(|it| &it.launcher).or(flags.launcher.as_ref());
        let scratch = Arc::new(Scratch::default());
        let runner = Arc::new(Runner::new(launcher.cloned(), Arc::clone(&scratch)));
        let private = (!flags.unconfined && !is_confinement_off()).then(|| secrets.private_paths());
        Self {
            built: Mutex::default(),
            builder: Builder::new(
                Arc::clone(&runner),
                Arc::clone(&scratch),
                private,
                secrets.sources,
            ),
            runner,
            scratch,
            data_here: secrets.here,
            parent_mirror: Mutex::default(),
            evidence_bytes: 0,
            shows_cases: false,
            probed_checkers: Some(Mutex::default()),
            memory: None,
            warnings: Mutex::default(),
        }
    }

    /// Keeps so many bytes of the output and of standard error for each failure.
    pub fn keeping_evidence(self, evidence_bytes: usize) -> Self {
        Self {
            evidence_bytes,
            ..self
        }
    }

    /// Adds the input, the answer and a drawing to that evidence.
    pub fn showing_cases(self) -> Self {
        Self {
            shows_cases: true,
            ..self
        }
    }

    /// Takes from `memory` each run of a [`ReadyTask`] that it has, and adds the others to it.
    pub fn remembering(self, memory: RunMemory) -> Self {
        Self {
            memory: Some(memory),
            ..self
        }
    }

    /// For a caller that tries bad outputs on the checker itself.
    pub fn without_probing_checkers(self) -> Self {
        Self {
            probed_checkers: None,
            ..self
        }
    }

    /// Doubts about the machine and the checkers, each once.
    pub fn warnings(&self) -> Vec<String> {
        let warnings = locked(&self.warnings).clone();
        warnings.into_iter().chain(self.builder.warning()).collect()
    }

    pub fn warn(&self, warning: String) {
        locked(&self.warnings).insert(warning);
    }

    /// Builds `source`, unless that has been done. Other threads that need it wait.
    fn shared_build(&self, source: &Source, settings: &BuildSettings) -> Built {
        let key = (source.clone(), settings.clone());
        let slot = Arc::clone(locked(&self.built).entry(key).or_default());
        slot.get_or_init(|| self.builder.build(source, settings).map(Arc::new))
            .clone()
    }

    /// One of the problem's own programs, without which the run cannot be made.
    pub fn own_program(
        &self,
        role: &str,
        source: &Source,
        settings: &BuildSettings,
    ) -> Result<Arc<Executable>, Error> {
        self.shared_build(source, settings)
            .map_err(|error| match error {
                BuildError::Rejected(errors) => {
                    let errors = testlib_advice(&errors).unwrap_or(errors);
                    let errors: Vec<&str> = errors
                        .lines()
                        .filter(|line| !line.starts_with(' '))
                        .collect();
                    let (name, errors) = (shown(&source.path), errors.join(" "));
                    Error::new(
                        ErrorKind::Build,
                        format!("the {role} {name} does not build: {errors}"),
                    )
                }
                other => other.ending_the_run(&source.path),
            })
    }
}
