//! Shows users' text as text, whatever it holds.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt::Write;

/// At most `most` characters, and a mark if there were more.
pub fn cut(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Replaces control and invisible characters with escapes such as `\r`, `\x1b` and `\u{feff}`, so
/// that `text` can be read, stays on one line, and cannot drive a terminal.
pub fn visible(text: &str) -> Cow<'_, str> {
    escape(text, |c| is_hidden(c) || c == FULL_WIDTH_SPACE)
}

/// The same for a name or a source, in which a full-width space is an ordinary one.
pub fn readable(text: &str) -> Cow<'_, str> {
    escape(text, is_hidden)
}

const FULL_WIDTH_SPACE: char = '\u{3000}';

fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{a0}' | '\u{ad}' | '\u{61c}' | '\u{feff}')
        || matches!(c, '\u{2000}'..='\u{200f}' | '\u{2028}'..='\u{202f}')
        || matches!(c, '\u{205f}'..='\u{206f}' | '\u{fffe}' | '\u{ffff}')
}

/// Replaces the characters that `hidden` picks with escapes. It must pick no printable ASCII.
pub fn escape(text: &str, hidden: impl Fn(char) -> bool) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.chars().any(&hidden) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            c if !hidden(c) => shown.push(c),
            '\n' | '\r' | '\t' => shown.extend(character.escape_default()),
            c if c.is_ascii() => _ = write!(shown, "\\x{:02x}", c as u32),
            c => shown.extend(c.escape_unicode()),
        }
    }
    Cow::Owned(shown)
}

/// A file name as text. Bytes that are not UTF-8 become `\xNN`, so that names stay distinct.
pub fn os_text(name: &OsStr) -> Cow<'_, str> {
    if let Some(text) = name.to_str() {
        return Cow::Borrowed(text);
    }
    let chunks = name.as_encoded_bytes().utf8_chunks();
    chunks
        .map(|c| format!("{}{}", c.valid(), c.invalid().escape_ascii()))
        .collect()
}
