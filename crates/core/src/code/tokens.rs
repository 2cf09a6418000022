//! Splits a source into its words and marks.

/// The words and marks of a source in a C-like language, without its comments and literals.
pub fn tokens(text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$');
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let past = |start: usize, end: &str| {
            rest[start..]
                .find(end)
                .map_or(rest.len(), |at| start + at + end.len())
        };
        let (length, is_code) = match first {
            '/' if rest.starts_with("//") => (past(2, "\n"), false),
            '/' if rest.starts_with("/*") => (past(2, "*/"), false),
            '"' if rest.starts_with("\"\"\"") => (past(3, "\"\"\""), false),
            '"' | '\'' => (literal_length(rest, first), false),
            _ if is_word(first) => (rest.find(|c| !is_word(c)).unwrap_or(rest.len()), true),
            _ => (first.len_utf8(), true),
        };
        tokens.extend(is_code.then(|| &rest[..length]));
        rest = rest[length..].trim_start();
    }
    tokens
}

/// A `'` that is not closed soon, such as a Rust lifetime's, stands alone. A `"` that is not closed
/// takes the rest of its line, so that no text is read twice.
fn literal_length(text: &str, quote: char) -> usize {
    const LONGEST_CHARACTER: usize = 12;
    let mut characters = text.char_indices().skip(1);
    while let Some((index, character)) = characters.next() {
        match character {
            '\\' if quote == '"' || index <= LONGEST_CHARACTER => _ = characters.next(),
            '\n' if quote == '"' => return index,
            '\n' => break,
            _ if quote == '\'' && index > LONGEST_CHARACTER => break,
            _ if character == quote => return index + 1,
            _ => {}
        }
    }
    if quote == '"' { text.len() } else { 1 }
}
