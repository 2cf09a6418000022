//! Solves, checks and generates test data for grid puzzles, and judges programs against it.
//!
//! | To | Start at |
//! |---|---|
//! | Answer one case | [`Settings::read_case`] |
//! | Check or bless a folder, generate cases, or hack a program | [`batch`] |
//! | Write the results out | [`report`] |
//! | Solve a puzzle of your own | [`search`] |
//!
//! ```
//! let case = gridjudge::Settings::default().read_case(b"BWBO\nWBWB\nBWBW\nWBWO\n")?;
//! assert_eq!(case.puzzle(), gridjudge::Puzzle::Four);
//! assert_eq!(case.answer()?.text, "5\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod batch;
mod error;
mod interrupt;
#[cfg(test)]
#[path = "../tests/oracle/mod.rs"]
mod oracle;
mod program;
mod puzzle;
pub mod report;
pub mod search;
mod settings;
mod suite;
mod text;
mod value;
mod verdict;

pub use error::Error;
pub use interrupt::wind_down;
pub use program::{Launcher, Program};
pub use puzzle::{Answer, AnswerKind, Case, DepthLimit, Mistake, Oversized, Puzzle};
pub use puzzle::{Density, MoveRange, Recipe, Side};
pub use settings::{Mebibytes, Seconds, Settings};
pub use suite::Shard;
pub use text::ReadError;
pub use value::BadValue;
pub use verdict::{Compare, Outcome, Verdict};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
