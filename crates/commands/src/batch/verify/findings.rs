//! What `verify` finds.

use std::time::Duration;

use crate::batch::UnfinishedProblem;
use crate::batch::marks::Marked;
use crate::judge::{Score, Verdict};
use crate::problem::Conclusion;
use crate::value::Seconds;

/// The results of [`Batch::verify`](crate::batch::Batch::verify).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verified {
    /// All that is wrong, weak or doubtful.
    pub diagnostics: Vec<Diagnostic>,
    /// The messages of the diagnostics that are errors.
    pub errors: Vec<String>,
    /// The messages of the others.
    pub warnings: Vec<String>,
    /// What was decided about the problem, and why.
    pub conclusions: Vec<Conclusion>,
    /// The number of cases.
    pub cases: usize,
    /// What the slowest accepted run suggests, if there was one.
    pub suggested_time_limit: Option<Seconds>,
    /// The solutions' results as those of a class, if all their cases were to be run.
    pub marks: Option<Marked>,
    /// The names of the subtasks, or else of the folders of cases.
    pub groups: Vec<String>,
    /// One for each solution that was run, the accepted ones first.
    pub solutions: Vec<SolutionRow>,
    /// For a set of problems, the name and the results of each. Those above are then of all together, with no solutions.
    pub problems: Vec<(String, Verified)>,
    /// For a set of problems, why each of the others could not be run.
    pub unfinished: Vec<UnfinishedProblem>,
    /// How many runs were not repeated, as nothing about them has changed. Their times are the earlier ones.
    pub reused_runs: usize,
    /// The slowest accepted run, and the limit that the others were held to.
    #[doc(hidden)]
    pub timing: Option<(Duration, Seconds)>,
}

/// How one solution did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolutionRow {
    /// Such as `accepted/a.cpp`.
    pub name: String,
    /// Whether it got what its folder says.
    pub is_as_expected: bool,
    /// For each of [`Verified::groups`] its first failure, or `AC`, or `None` if the solution was
    /// stopped before either was known.
    pub groups: Vec<Option<Verdict>>,
    /// For a problem with subtasks, if every case could be judged.
    pub score: Option<Score>,
    /// The first case that could not be judged, as when it is invalid.
    pub unjudged_case: Option<String>,
    /// The CPU time of its slowest run.
    pub slowest: Duration,
}

/// One thing that is wrong, weak or doubtful.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What sort of thing it is.
    pub kind: DiagnosticKind,
    /// The name of the case, solution, task or file that it is about. Empty if it is about the run.
    pub subject: String,
    /// The whole finding, as it is printed.
    pub message: String,
}

/// The checks that `verify` makes. Those up to [`UnjudgedRun`](Self::UnjudgedRun) find errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum DiagnosticKind {
    /// A case is unreadable, is refused by a validator, or has no answer.
    UnusableCase,
    /// A puzzle's case is not what its statement promises.
    OffStatement,
    /// The checker, the reference or the built-in solver rejects an answer.
    RejectedAnswer,
    /// An input is meant to be invalid, but no validator refuses it.
    UnrefusedInput,
    /// A solution does not get what its folder says.
    UnexpectedResult,
    /// A solution cannot be judged on a case, as when the checker crashes.
    UnjudgedRun,
    /// No solution confirms the answers.
    UnconfirmedAnswers,
    /// The checker accepts an empty output or junk, or fails on one.
    LenientChecker,
    /// No case catches one of a puzzle's modelled mistakes.
    UncaughtMistake,
    /// Two cases are the same.
    EqualCases,
    /// A solution could not be built for a reason that is not its own, and was not run.
    SkippedSolution,
    /// Only one case catches a wrong solution.
    CaughtOnce,
    /// An accepted solution does not get all points.
    LosesPoints,
    /// An accepted solution takes over half of the time limit.
    CloseToTheLimit,
    /// A doubt about the files, the flags or the machine, as any command has them.
    Other,
}

impl DiagnosticKind {
    /// Whether it fails the run. Otherwise it is a warning.
    pub fn is_error(self) -> bool {
        self <= Self::UnjudgedRun
    }

    pub(in crate::batch) fn about(self, subject: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            kind: self,
            subject: subject.to_owned(),
            message: message.into(),
        }
    }
}

impl Verified {
    /// Whether there are no errors.
    pub fn passed(&self) -> bool {
        self.errors.is_empty() && self.unfinished.is_empty()
    }

    pub(in crate::batch) fn add(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for diagnostic in diagnostics {
            let list = if diagnostic.kind.is_error() {
                &mut self.errors
            } else {
                &mut self.warnings
            };
            list.push(diagnostic.message.clone());
            self.diagnostics.push(diagnostic);
        }
    }
}
