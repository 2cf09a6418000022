//! Solves, checks and generates test data for grid puzzles.

pub mod search;
mod text;
