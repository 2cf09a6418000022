//! Builds: a [`Source`] becomes an [`Executable`], something to invoke.
//!
//! ```text
//! source ─ gather ─▶ its files ─ compile, or the cache ─▶ a folder ─▶ executable
//! ```

mod attempt;
mod builder;
mod bundle;
mod c_support;
mod companions;
mod crash;
mod diagnostics;
mod encoding;
mod entry;
mod error;
mod executable;
mod gather;
mod grader;
mod java;
mod jvm;
mod language;
mod listing;
mod own_folder;
mod precompiled;
mod project;
mod rules;
mod settings;
mod source;
mod standard;
mod stored;
mod table;
mod template;
mod toolchain;

pub use crate::code::scan::is_header;
pub use builder::Builder;
pub use crash::is_of_a_missing_library;
pub use diagnostics::headline;
pub(crate) use entry::{entry_points, entry_points_keeping};
pub use error::BuildError;
pub use executable::Executable;
pub(crate) use grader::{BUILD_SCRIPT, GraderUsage, python_starter};
pub use grader::{Grader, GraderFile};
pub use language::Languages;
pub(crate) use project::{OLD_ATTEMPTS, is_python_environment, is_small_enough_for_data};
pub(crate) use rules::{BuildRules, Constants, interpreter_of};
pub(crate) use settings::has_testlib;
pub use settings::{BuildSettings, testlib_advice};
pub(crate) use source::Reach;
pub use source::{Source, files_below, programs_below};
pub use standard::Standard;
pub use toolchain::stamp;
