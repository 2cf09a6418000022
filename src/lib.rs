//! Judges programs against test data, and solves, checks and generates that data for grid puzzles.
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
//!
//! ```
//! use gridjudge::Flags;
//! use gridjudge::batch::Batch;
//!
//! let batch = Batch::open("cases".as_ref(), None, Flags::default())?;
//! let checked = batch.check(None, &())?;
//! assert!(checked.passed());
//! # Ok::<(), gridjudge::Error>(())
//! ```

#![warn(missing_docs)]

pub mod report;

use gridjudge_core::{error, exec, files, interrupt, parallel, puzzle, sorting, text, value};
use gridjudge_judge::{folder, judge};
use gridjudge_setup::{archive, compile, gradebook, package, problem, settings};

pub use compile::Standard;
pub use error::{Error, ErrorKind};
pub use exec::Launcher;
pub use exec::system::{exit_on_interrupt, wait_if_interrupted};
pub use files::watch_tables;
pub use gridjudge_commands::batch;
pub use gridjudge_core::search;
pub use interrupt::wind_down;
pub use judge::{Outcome, Program, Score, SubtaskScore, Verdict};
pub use package::Format;
pub use problem::{Conclusion, Topic};
pub use puzzle::{Answer, AnswerKind, Case, DepthLimit, Mistake, Oversized, Puzzle};
pub use puzzle::{Density, MoveRange, Recipe, Side};
pub use settings::{Compare, FileName, Flags, IoName, Protocol, Settings, Tolerance};
pub use text::ReadError;
pub use value::{BadValue, Mebibytes, Points, Seconds, Shard, Share};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
