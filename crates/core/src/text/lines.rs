//! From text to lines, each told apart as content or as something around it.

use super::lexer::is_punctuation;
use super::{Alphabet, Place, ReadError, TextError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// White space only, or a Markdown code fence.
    Blank,
    /// A line that starts with `#`, or Excel's `sep=;`.
    Comment,
    Content,
}

/// A line without the white space around it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) place: Place,
    pub(super) kind: Kind,
}

impl<'a> Line<'a> {
    fn new(number: u32, whole: &'a str) -> Self {
        // Joining files leaves a BOM at the start of a line.
        let unindented = whole.trim_start_matches(|c| is_blank(c) || c == '\u{feff}');
        let indent = whole[..whole.len() - unindented.len()].chars().count();
        let text = unindented.trim_end_matches(is_blank);
        let kind = match text.chars().next().map(fold) {
            None => Kind::Blank,
            Some('`' | '~') if is_fence(text) => Kind::Blank,
            Some('#') if !is_spreadsheet_error(text) => Kind::Comment,
            Some('s' | 'S' | '"') if is_separator_hint(text) => Kind::Comment,
            Some(_) => Kind::Content,
        };
        let place = Place {
            line: number,
            column: indent as u32 + 1,
        };
        Self { text, place, kind }
    }

    pub(super) fn folded(&self) -> impl Iterator<Item = char> + Clone + use<'a> {
        self.text.chars().map(fold)
    }

    /// The words, in lower case.
    pub(super) fn words(&self) -> Vec<String> {
        let text: String = self.folded().map(|c| c.to_ascii_lowercase()).collect();
        let words = text.split(|c| is_punctuation(c) || matches!(c, ':' | '='));
        words.filter(|w| !w.is_empty()).map(str::to_owned).collect()
    }
}

/// The lines of a text, numbered from 1.
pub(super) struct Lines<'a> {
    split: Split<'a>,
    number: u32,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let split = split(text);
        Self { split, number: 0 }
    }

    /// The text still to come, or `None` after the last line.
    pub(super) fn rest(&self) -> Option<&'a str> {
        self.split.rest
    }
}

/// `text` with nothing but a space on the line `number`, so that all others keep their numbers.
pub(crate) fn with_blank_line(text: &str, number: u32) -> String {
    let mut lines = Lines::new(text);
    lines.by_ref().take(number as usize - 1).for_each(drop);
    let rest = lines.rest().unwrap_or_default();
    let content = lines.next().map_or("", |it| it.text);
    text[..text.len() - rest.len()].to_owned() + &rest.replacen(content, " ", 1)
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        self.number += 1;
        Some(Line::new(self.number, self.split.next()?))
    }
}

pub(super) fn content(text: &str) -> impl Iterator<Item = Line<'_>> {
    Lines::new(text).filter(|line| line.kind == Kind::Content)
}

/// `text` without the blank lines and comments at its start. It is an error if that is all.
pub(crate) fn from_first_content(text: &str) -> Result<&str, ReadError> {
    let mut lines = Lines::new(text.trim_ascii_start());
    while let Some(rest) = lines.rest() {
        if lines.next().is_some_and(|line| line.kind == Kind::Content) {
            return Ok(rest);
        }
    }
    Err(Place::START.error(TextError::Empty))
}

/// `text` up to its last word, if that is `word`. Comments, code fences and a spreadsheet's quotes
/// and empty cells may follow it.
pub(crate) fn before_last_word<'a>(
    text: &'a str,
    word: &str,
    alphabet: &Alphabet,
) -> Option<&'a str> {
    let is_own = |c: char| alphabet.has(c) || word.contains(c);
    let is_around = |c: char| !is_own(fold(c)) && (alphabet.is_gap(c) || ",;\"".contains(fold(c)));
    let has_word = |line: &Line| {
        (line.kind == Kind::Content || line.text.starts_with(is_own))
            && !line.text.chars().all(is_around)
    };
    let last = Lines::new(text).filter(has_word).last()?.text;
    let line = last.trim_end_matches(is_around);
    let (before, found) = line.split_at(line.trim_end_matches(|c| !is_around(c)).len());
    let is_word = found
        .chars()
        .map(fold)
        .collect::<String>()
        .eq_ignore_ascii_case(word);
    let start = last.as_ptr().addr() - text.as_ptr().addr();
    is_word.then(|| {
        &text[..start
            + before
                .strip_suffix(|c| c == '"' && is_around(c))
                .unwrap_or(before)
                .len()]
    })
}

/// Splits at LF with all the CRs before it, and at any other CR. A final line end is followed by
/// one empty line.
pub(super) fn split(text: &str) -> Split<'_> {
    Split {
        rest: Some(text),
        empty_lines: 0,
    }
}

pub(super) struct Split<'a> {
    rest: Option<&'a str>,
    /// The lines left in a run of CRs that no LF ends. Counting them saves measuring it again.
    empty_lines: usize,
}

impl<'a> Iterator for Split<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        if self.empty_lines > 0 {
            self.empty_lines -= 1;
            return Some("");
        }
        let text = self.rest.take()?;
        let Some(end) = text.bytes().position(|b| b == b'\n' || b == b'\r') else {
            return Some(text);
        };
        let (line, ending) = text.split_at(end);
        let returns = ending.bytes().take_while(|&b| b == b'\r').count();
        let after = &ending[returns..];
        self.rest = after.strip_prefix('\n');
        if self.rest.is_none() {
            self.rest = Some(after);
            self.empty_lines = returns - 1;
        }
        Some(line)
    }
}

/// The ASCII character that an input method or a word processor replaced with `character`.
pub(super) fn fold(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '\0'..='\x7f' => character,
        '！'..='～' => char::from((character as u32 - FULL_WIDTH_OFFSET) as u8),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => ' ',
        '、' => ',',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        _ => character,
    }
}

fn is_blank(character: char) -> bool {
    matches!(fold(character), ' ' | '\t' | '\x0b' | '\x0c')
}

/// Three or more backticks or tildes, and at most the name of a language.
fn is_fence(text: &str) -> bool {
    let language = text.trim_start_matches(['`', '~']);
    let marks = text.len() - language.len();
    let language = language.trim_start();
    let is_name = language.starts_with(|c: char| c.is_ascii_alphabetic())
        && !language.contains([' ', ',', '`']);
    marks >= 3 && (language.is_empty() || is_name)
}

/// A first cell such as `#DIV/0!`, which starts as a comment does.
fn is_spreadsheet_error(text: &str) -> bool {
    let errors = [
        "#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!", "#ERROR!",
    ];
    errors.iter().any(|error| text.starts_with(error))
}

fn is_separator_hint(text: &str) -> bool {
    let Some((key, separator)) = text.trim_matches('"').split_once('=') else {
        return false;
    };
    key.eq_ignore_ascii_case("sep") && matches!(separator, "," | ";" | "\t" | "")
}
