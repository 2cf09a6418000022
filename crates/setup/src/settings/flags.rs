//! All that a command line, or a caller of the library, can say about a problem.

use std::path::PathBuf;

use super::comparison::{Compare, Tolerance};
use super::programs::{FileName, IoName, Protocol};
use crate::compile::Standard;
use crate::exec::Launcher;
use crate::files::TableCache;
use crate::puzzle::{AnswerKind, Case, DepthLimit, Options, Puzzle};
use crate::text::ReadError;
use crate::value::{Mebibytes, Seconds, as_flag};

/// What wins over every `gridjudge.toml` and over a package's own settings. `None` leaves the
/// choice to those.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Flags {
    /// The puzzle, the comparison, and the limits on time and memory.
    pub settings: Settings,
    /// A rule file that describes the puzzle.
    pub rules: Option<PathBuf>,
    /// The most that a solution may print. By default it is 64 MiB, or twice the answer.
    pub output_limit: Option<Mebibytes>,
    /// How far the numbers in an output may differ from the answer's.
    pub tolerance: Option<Tolerance>,
    /// The program that decides whether an output is right.
    pub checker: Option<PathBuf>,
    /// The program that talks with the solution.
    pub interactor: Option<PathBuf>,
    /// The program that must accept each case.
    pub validator: Option<PathBuf>,
    /// The arguments and exit codes of the checker, the interactor and the validator.
    pub protocol: Option<Protocol>,
    /// The name of the files that a solution reads and writes, if not its standard streams.
    pub io: Option<IoName>,
    /// The file that a solution reads. It wins over `io`.
    pub input_file: Option<FileName>,
    /// The file that a solution writes. It wins over `io`.
    pub output_file: Option<FileName>,
    /// Files to put into the working folder of each run.
    pub files: Option<Vec<PathBuf>>,
    /// The standard that solutions in C or C++ are built under. By default several are tried.
    pub std: Option<Standard>,
    /// Whether a solution that exits with any code is judged by its output.
    pub ignore_exit_code: bool,
    /// Whether solutions in C and C++ are built with sanitizers, and run under looser limits.
    pub sanitize: bool,
    /// The files that are built with a solution in their language, and hold its entry point.
    pub grader: Option<Vec<PathBuf>>,
    /// Whether a submission is a folder or a zip of outputs, and no program.
    pub output_only: bool,
    /// How often a solution may run on one case, each time on the `nextpass.in` of the checker.
    pub passes: Option<std::num::NonZeroU16>,
    /// The solution that takes the place of the built-in solver.
    pub reference: Option<PathBuf>,
    /// The program that prints a case for a number.
    pub generator: Option<PathBuf>,
    /// The subfolders that `mark` takes as tasks. With an empty list, all
    /// cases are one task.
    pub tasks: Option<Vec<String>>,
    /// Whether sources are built and run with all of the user's rights.
    pub unconfined: bool,
    /// Needed to run any of these programs, unless a `Program` brings one.
    pub launcher: Option<Launcher>,
}

impl From<Settings> for Flags {
    fn from(settings: Settings) -> Self {
        Self {
            settings,
            ..Self::default()
        }
    }
}

/// The [`Flags`] that name no file. `None` leaves the choice to the settings files, and in the end
/// to the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Settings {
    /// The puzzle of every case. By default each is told from its content.
    pub puzzle: Option<Puzzle>,
    /// What a soldier grid's answer says.
    pub answer: Option<AnswerKind>,
    /// The limit of a soldier grid whose header has none. By default it is 5.
    #[serde(deserialize_with = "as_flag")]
    pub depth_limit: Option<DepthLimit>,
    /// How answers are compared.
    pub compare: Option<Compare>,
    /// An outside program's CPU time. By default it is 1 second.
    #[serde(deserialize_with = "as_flag")]
    pub time_limit: Option<Seconds>,
    /// An outside program's resident memory. By default it is 256 MiB.
    #[serde(deserialize_with = "as_flag")]
    pub memory_limit: Option<Mebibytes>,
}

impl Settings {
    /// Reads a case file's bytes under these settings.
    ///
    /// # Errors
    ///
    /// If the bytes are no valid case.
    pub fn read_case(&self, bytes: &[u8]) -> Result<Case, ReadError> {
        let options = Options {
            puzzle: self.puzzle,
            rules: None,
            tables: &TableCache,
            answer: self.answer.unwrap_or_default(),
            depth_limit: self.depth_limit,
        };
        Case::read(bytes, options)
    }
}
