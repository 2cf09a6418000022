//! The commands, as calls that return values and print nothing. They work in parallel on the
//! current rayon pool.

mod advice;
mod against;
mod bless;
mod bless_plan;
mod check;
mod export;
mod fingerprint;
mod generate;
mod grader_doubt;
mod hack;
mod idle_flags;
mod likeness;
mod maker;
mod mark;
mod marker;
mod marks;
mod merge;
mod open;
mod out_folder;
mod plan_draws;
mod progress;
mod reference_check;
mod register;
mod released;
mod replace;
mod report_file;
mod set;
mod solve;
mod supply;
mod verify;

pub use crate::error::CaseError;
pub use against::TriedSolution;
pub use bless::{Action, Blessed, Blessing};
pub use check::Checked;
pub use export::Exported;
pub use generate::{Generated, NewCase};
pub use hack::{Effort, Finding, Hacked};
pub use maker::CaseMaker;
pub use mark::{MarkOptions, mark};
pub use marks::{Marked, MarkedRun, MarkedTask};
pub use merge::merge;
pub use open::Batch;
pub use progress::Progress;
pub use released::{Fault, Rival, generate, hack, solve};
pub use report_file::ReportFile;
pub use set::UnfinishedProblem;
pub use solve::{Solved, View, solve_with};
pub use verify::{Diagnostic, DiagnosticKind, SolutionRow, Verified};

// For the reports only.
#[doc(hidden)]
pub use {
    check::Doubt,
    likeness::{SharedParts, SimilarPair},
    marks::{CaseSheet, RunRecord, StudentMarks, Subject, TaskMarks, TaskSheet},
    register::Attendance,
};
