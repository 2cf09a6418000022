//! What gridjudge does for each file and each case: it pairs cases with answers, judges them, and
//! compares sources.
//!
//! It is a part of the crate `gridjudge`, which is the one to depend on. Only what that crate
//! exports stays the same from release to release.

pub mod folder;
pub mod judge;
pub mod similar;

use gridjudge_core::{
    error, exec, files, interrupt, names, parallel, puzzle, sorting, text, value,
};
use gridjudge_setup::{archive, compile, problem, settings};
