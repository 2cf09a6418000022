//! Finds what a contestant's `cin` could misread.

use super::error::quoted;
use super::{Place, ReadError, TextError};

/// Allows only ASCII white space and the characters in `symbols`, and on `header_line` also digits
/// and the letters of `none`.
pub(crate) fn check_strict(
    bytes: &[u8],
    symbols: &str,
    header_line: Option<u32>,
) -> Result<(), ReadError> {
    let text = String::from_utf8_lossy(bytes);
    for (line, content) in (1..).zip(super::lines::split(&text)) {
        let in_header =
            |c: char| header_line == Some(line) && (c.is_ascii_digit() || "none".contains(c));
        let allowed = |c: char| " \t\x0b\x0c".contains(c) || symbols.contains(c) || in_header(c);
        if let Some((column, character)) = (1..).zip(content.chars()).find(|&(_, c)| !allowed(c)) {
            let found = match character {
                '\u{feff}' => "a BOM".to_owned(),
                char::REPLACEMENT_CHARACTER => "bytes that are not ASCII".to_owned(),
                _ => quoted(character),
            };
            let symbols = symbols.to_owned();
            return Err(Place { line, column }.error(TextError::NotStrict { found, symbols }));
        }
    }
    Ok(())
}
