//! The solution that a run is given, and what stands ready to solve a case.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Judge, Outputs};
use crate::archive::is_zip;
use crate::compile::{BuildError, BuildSettings, Executable, Languages, Source};
use crate::error::{Error, ErrorKind};
use crate::exec::{Launcher, locate};
use crate::parallel;
use crate::problem::Task;
use crate::settings::CaseSettings;
use crate::text::os_text;
use crate::value::{Mebibytes, Seconds};

/// An outside program that reads a case and gives its answer.
#[derive(Debug)]
pub struct Program {
    pub(super) launcher: Launcher,
    form: ProgramForm,
    #[doc(hidden)]
    pub output_limit: Option<Mebibytes>,
}

#[derive(Debug)]
enum ProgramForm {
    /// The program, then its arguments.
    Command(Vec<OsString>),
    Source(Source),
}

impl Program {
    /// A command that is started directly, with no shell and unconfined. A bare name is looked up
    /// in `PATH`.
    pub fn new(
        launcher: Launcher,
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item = OsString>,
    ) -> Self {
        let form = ProgramForm::Command(std::iter::once(program.into()).chain(arguments).collect());
        Self {
            launcher,
            form,
            output_limit: None,
        }
    }

    /// A source file, or any other executable, that is built and run confined.
    pub fn source(launcher: Launcher, path: impl Into<PathBuf>) -> Self {
        let form = ProgramForm::Source(Source::named(path));
        Self {
            launcher,
            form,
            output_limit: None,
        }
    }

    /// Whether `path` has the extension of a language that needs no settings.
    pub fn is_source_name(path: &Path) -> bool {
        Languages::default().knows(path)
    }

    /// Limits what the program may print for one case. The default is 64 MiB, or twice the answer.
    #[must_use]
    pub fn with_output_limit(self, output_limit: Mebibytes) -> Self {
        Self {
            output_limit: Some(output_limit),
            ..self
        }
    }

    #[doc(hidden)]
    pub fn as_source(&self) -> Option<&Source> {
        match &self.form {
            ProgramForm::Source(source) => Some(source),
            ProgramForm::Command(_) => None,
        }
    }

    /// What to call it on a page.
    #[doc(hidden)]
    pub fn name(&self) -> String {
        match &self.form {
            ProgramForm::Source(source) => crate::text::shown(&source.path),
            ProgramForm::Command(words) => os_text(&words.join(" ".as_ref())).into_owned(),
        }
    }

    /// The paths that may be the program or a part of it.
    #[doc(hidden)]
    pub fn files(&self) -> Vec<PathBuf> {
        match &self.form {
            ProgramForm::Source(source) => vec![source.path.clone()],
            ProgramForm::Command(words) => {
                // The script of `sh -c` names files too.
                let inner = words
                    .iter()
                    .filter_map(|word| shlex::split(word.to_str()?))
                    .flatten();
                let named = words
                    .iter()
                    .map(Path::new)
                    .map(Path::to_owned)
                    .chain(inner.map(PathBuf::from));
                named.chain(locate(&words[0])).collect()
            }
        }
    }
}

/// What gives the output for a case.
#[derive(Clone, Debug)]
pub enum Solver {
    BuiltIn,
    Program(Arc<Executable>),
    /// The files that were handed in for an output-only task.
    Outputs(Arc<Outputs>),
    /// A source that does not build, with the compiler's first errors.
    Unbuilt(Arc<str>),
}

impl Solver {
    fn of(built: Result<Arc<Executable>, BuildError>) -> Result<Self, BuildError> {
        match built {
            Ok(executable) => Ok(Self::Program(executable)),
            Err(BuildError::Rejected(errors)) => Ok(Self::Unbuilt(errors.into())),
            Err(other) => Err(other),
        }
    }

    /// The CPU time that it gets on a case with these settings.
    pub fn time_limit(&self, settings: &CaseSettings) -> Seconds {
        match self {
            Self::Program(program) => {
                Seconds(super::solution::solution_limits(program, settings, 0).cpu)
            }
            _ => settings.time_limit,
        }
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self, Self::BuiltIn)
    }
}

impl Judge {
    /// Builds all that the cases of `task` need, and returns the solver of each group.
    pub fn solvers(&self, program: Option<&Program>, task: &Task) -> Result<Vec<Solver>, Error> {
        if let Some(source) = program.and_then(Program::as_source)
            && let Some(outputs) = self.handed_outputs(source, task)
        {
            self.build_jury(task)?;
            let outputs = outputs.map_err(|cause| Error::invalid(&source.path, cause))?;
            return Ok(vec![outputs; task.groups.len()]);
        }
        let solvers =
            || parallel::try_map(&task.groups, |group| self.solver(program, &group.settings));
        let (solvers, jury) = rayon::join(solvers, || self.build_jury(task));
        jury.and(solvers)
    }

    pub(super) fn build_jury(&self, task: &Task) -> Result<(), Error> {
        let mut programs = Vec::new();
        for settings in task.groups.iter().map(|group| &group.settings) {
            let roles = [
                ("checker", settings.checker.as_slice()),
                ("interactor", settings.interactor.as_slice()),
                ("validator", &settings.validators),
            ];
            for (role, jury) in roles {
                programs.extend(jury.iter().map(|it| (role, &it.source, &settings.build)));
            }
        }
        let graders = task.scorings.iter().flat_map(|it| it.method.programs());
        programs.extend(
            graders
                .zip(task.groups.first().into_iter().cycle())
                .map(|(it, group)| ("grader", &it.source, &group.settings.build)),
        );
        parallel::try_map(&programs, |&(role, source, build)| {
            self.own_program(role, source, &build.for_jury()).map(drop)
        })
        .map(drop)
    }

    /// `program`, or else the reference solution, or else the built-in solver.
    pub fn solver(
        &self,
        program: Option<&Program>,
        settings: &CaseSettings,
    ) -> Result<Solver, Error> {
        let source = match program.map(|program| &program.form) {
            Some(ProgramForm::Command(words)) => {
                let cannot_start =
                    |cause| Error::cannot(ErrorKind::Program, "start", words[0].as_ref(), cause);
                return Ok(Solver::Program(Arc::new(
                    Executable::command(words).map_err(cannot_start)?,
                )));
            }
            Some(ProgramForm::Source(source)) => Some(source),
            None => settings.reference.as_ref(),
        };
        source.map_or(Ok(Solver::BuiltIn), |source| {
            Solver::of(self.shared_build(source, &settings.build))
                .map_err(|error| error.ending_the_run(&source.path))
        })
    }

    /// The outputs at the path of `source`, if `task` takes outputs and that is no program. A setter
    /// may still name the program that makes them.
    fn handed_outputs(&self, source: &Source, task: &Task) -> Option<Result<Solver, BuildError>> {
        let settings = &task.first_settings().filter(|it| it.is_output_only)?.build;
        match self.outputs_at(&source.path, task) {
            Err(_) if self.builder.files_of(source, settings).is_ok() && !is_zip(&source.path) => {
                None
            }
            outputs => Some(outputs.map(|it| Solver::Outputs(Arc::new(it)))),
        }
    }

    /// As [`Self::build_solver`], for a solution to `task`.
    pub fn solver_for(&self, source: &Source, task: &Task) -> Result<Solver, BuildError> {
        self.handed_outputs(source, task)
            .unwrap_or_else(|| self.build_solver(source, &task.build_settings()))
    }

    /// Builds one of many solutions. Fails if it is not the source's fault that there is no build.
    pub fn build_solver(
        &self,
        source: &Source,
        settings: &BuildSettings,
    ) -> Result<Solver, BuildError> {
        Solver::of(self.builder.build(source, settings).map(Arc::new))
    }
}
