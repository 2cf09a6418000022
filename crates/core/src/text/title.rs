//! What a title is: a short line above the first row that has a letter which no row has, and that
//! does not begin with values.
//!
//! That is all that can be told before the rows are read. [`Skipped`](super::Skipped) then makes
//! sure that no title was one of them.

use super::Alphabet;
use super::lines::Line;

pub(super) const MAX_TITLES: usize = 3;
pub(super) const MAX_TITLE_BYTES: usize = 600;

/// What spreadsheets and data tools write where a cell has no number.
const PLACEHOLDERS: [&str; 8] = ["nan", "na", "n/a", "null", "none", "inf", "true", "false"];

/// Whether `line` has the form of a title. `row_letters` are the letters that rows may have
/// besides those of `alphabet`.
pub(super) fn is_title(line: &Line, alphabet: &Alphabet, row_letters: &str) -> bool {
    let is_foreign = |c: char| c.is_alphabetic() && !alphabet.has(c) && !row_letters.contains(c);
    let is_value =
        |word: &String| word.parse::<f64>().is_ok() || PLACEHOLDERS.contains(&word.as_str());
    line.text.len() <= MAX_TITLE_BYTES
        && line.folded().any(is_foreign)
        && !line.folded().any(|c| c.is_control() && c != '\t')
        && !line.text.starts_with('#')
        && !line.words().iter().take(2).all(is_value)
}

/// Whether `line` has the form of a title, and too few cells to be a mistyped row.
pub(super) fn is_sentence(line: &Line, alphabet: &Alphabet, row_letters: &str) -> bool {
    is_title(line, alphabet, row_letters) && {
        let letters = line.words().concat();
        let foreign = letters.chars().filter(|&c| !alphabet.has(c)).count();
        foreign > 1 && foreign * 2 > letters.chars().count()
    }
}
