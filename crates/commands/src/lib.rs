//! The commands of gridjudge, which decide what a problem is and have it judged, and their flags.
//!
//! This crate is compiled without optimisation, which keeps the first build short. What `check`
//! does for each case belongs in `gridjudge-judge`.
//!
//! It is a part of the crate `gridjudge`, which is the one to depend on. Only what that crate
//! exports stays the same from release to release.

pub mod arguments;
pub mod batch;
mod plan;
mod resolve;

use gridjudge_core::{error, exec, files, interrupt, parallel, puzzle, sorting, text, value};
use gridjudge_judge::{folder, judge, similar};
use gridjudge_setup::{archive, class, compile, gradebook, package, problem, settings};
