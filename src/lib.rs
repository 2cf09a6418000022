//! Solves, checks and generates test data for grid puzzles.

mod puzzle;
pub mod search;
mod text;
mod value;
