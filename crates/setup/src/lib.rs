//! What gridjudge does once before it judges: it reads settings, packages, zips, classes and rosters,
//! and builds programs.
//!
//! This crate is compiled without optimisation, which keeps the first build short. Code that runs
//! for each byte of a case belongs elsewhere, and what `check` calls for each case is marked `#[inline]`, so
//! that its caller optimises it.
//!
//! It is a part of the crate `gridjudge`, which is the one to depend on. Only what that crate
//! exports stays the same from release to release.

pub mod archive;
pub mod class;
pub mod compile;
pub mod gradebook;
pub mod package;
pub mod problem;
pub mod settings;

use gridjudge_core::{
    code, error, exec, files, interrupt, names, parallel, puzzle, sorting, text, value,
};
