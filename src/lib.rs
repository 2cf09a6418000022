//! Solves, checks and generates test data for grid puzzles.

mod error;
mod interrupt;
mod program;
mod puzzle;
pub mod search;
mod settings;
mod suite;
mod text;
mod value;
mod verdict;
