//! How a case is judged, and where that is said.
//!
//! ```text
//! flags ──────────╮
//! gridjudge.toml ─┼─▶ a Layer each ─▶ Layers ─ resolve ─▶ CaseSettings
//! a package ──────╯
//! ```
//!
//! A [`Layer`] says only what its source says. In [`CaseSettings`] every default is applied.

mod comparison;
mod file;
mod flags;
mod grading;
mod layer;
mod plan;
mod programs;
mod resolved;
mod subtasks;
mod vocabulary;

pub use crate::names::SETTINGS_FILE;
pub use comparison::{Compare, Tolerance};
pub use comparison::{Comparison, Spacing, TokenRule};
pub use file::{LARGEST_SETTINGS, NewKeys, read_settings_file};
pub use flags::{Flags, Settings};
pub use grading::{
    GradedGroup, GradedItem, GraderFlags, GroupGrader, ScoringMethod, Total, VerdictChoice,
};
pub(crate) use layer::CaseRules;
pub use layer::{Layer, Layers, Origin, PuzzleChoice};
pub use plan::{LOCK_FILE, Method, Naming, Pinning, Plan};
pub(crate) use plan::{MOST_PLANNED, PlanEntry};
pub use programs::PointScale;
pub use programs::{CheckerFile, FileName, IoName, Protocol};
pub use programs::{FileIo, JuryProgram};
pub(crate) use resolved::USUAL_JURY_TIME;
pub use resolved::{CaseKind, CaseSettings, KindReason};
pub(crate) use subtasks::in_a_circle;
pub use subtasks::{Promise, Rule, Subtask, SubtaskFile};
pub use vocabulary::Vocabulary;
