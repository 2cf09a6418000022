//! From bytes to rows of cells with positions. All tolerance for how people save files lives here.
//!
//! ```text
//! bytes ─ decode ─▶ text ─ lines ─▶ content lines ─ rows ─▶ rows of cells
//!                                        ├─ title: what may be skipped above the first row
//!                                        ╰─ skipped: whether a title or a comment was data
//! ```

mod alphabet;
mod answer;
mod decode;
mod error;
mod forgiving;
mod lexer;
mod limit;
mod lines;
pub mod natural;
mod path;
mod row;
mod rows;
mod skipped;
mod strict;
mod title;
pub mod values;
mod visible;

pub(crate) use alphabet::Alphabet;
pub use answer::clean_answer;
pub use decode::{Expect, decode, detect};
pub use decode::{decode_expecting, decode_strictly};
pub use error::Place;
pub use error::ReadError;
pub(crate) use error::TextError;
pub use forgiving::Forgiving;
pub(crate) use lines::{before_last_word, from_first_content, with_blank_line};
pub use path::{place_to_unpack, shown};
pub(crate) use row::Row;
pub use row::{Gap, Word};
pub(crate) use rows::Rows;
pub(crate) use skipped::Skipped;
pub(crate) use strict::check_strict;
pub use visible::{cut, escape, os_text, readable, visible};

/// The largest case or answer, in bytes.
pub const MAX_BYTES: usize = 64 << 20;

/// The most rows or columns in a grid.
pub(crate) const MAX_SIDE: usize = 4096;

/// Whether `word` is among the space-separated `words`, in any letter case.
pub fn is_one_of(word: &str, words: &str) -> bool {
    words.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}
