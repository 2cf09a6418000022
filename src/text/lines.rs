//! From text to lines, each told apart as content or as something around it.

use super::Place;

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
}

/// The lines of a text, numbered from 1.
pub(super) struct Lines<'a> {
    rest: Option<&'a str>,
    number: u32,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let rest = Some(text);
        Self { rest, number: 0 }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        self.number += 1;
        Some(Line::new(self.number, take_line(&mut self.rest)?))
    }
}

pub(super) fn content(text: &str) -> impl Iterator<Item = Line<'_>> {
    Lines::new(text).filter(|line| line.kind == Kind::Content)
}

/// Splits at LF, CRLF and CR. A final line end is followed by one empty line.
pub(super) fn split(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || take_line(&mut rest))
}

fn take_line<'a>(rest: &mut Option<&'a str>) -> Option<&'a str> {
    let text = rest.take()?;
    let Some(end) = text.bytes().position(|b| b == b'\n' || b == b'\r') else {
        return Some(text);
    };
    let (line, after) = text.split_at(end);
    *rest = Some(after.strip_prefix("\r\n").unwrap_or(&after[1..]));
    Some(line)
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

/// Three or more backticks or tildes, and at most the name of a language. A row that is glued to
/// its fence is no such name.
fn is_fence(text: &str) -> bool {
    let language = text.trim_start_matches(['`', '~']);
    let marks = text.len() - language.len();
    let language = language.trim_start();
    let is_name = language.starts_with(|c: char| c.is_ascii_alphabetic())
        && !language.contains([' ', ',', '`'])
        && language.contains(|c| !super::title::is_row_like(c));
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
