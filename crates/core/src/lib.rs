//! The lowest layer of gridjudge: the search, the puzzles, text, files and running programs.
//!
//! It is a part of the crate `gridjudge`, which is the one to depend on. Only what that crate
//! exports stays the same from release to release.

pub mod code;
pub mod error;
pub mod exec;
pub mod files;
pub mod interrupt;
pub mod names;
#[cfg(test)]
#[path = "../../../tests/oracle/mod.rs"]
mod oracle;
pub mod parallel;
pub mod puzzle;
pub mod search;
pub mod sorting;
pub mod text;
pub mod value;
