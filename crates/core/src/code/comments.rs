//! Finds the comments of a source, so that nothing is concluded from what they say.

use std::ops::Range;

use memchr::memmem;

/// What opens a comment or a string, and what closes it. A comment that `\n` closes ends before it.
type Marks = &'static [(&'static str, &'static str)];

/// How a language writes its comments, and the strings in which those marks mean nothing.
#[derive(Debug)]
pub struct Syntax {
    comments: Marks,
    strings: Marks,
    has_escapes: bool,
}

impl Syntax {
    pub const UNKNOWN: Self = Self {
        comments: &[],
        strings: &[],
        has_escapes: false,
    };
    pub const LIKE_C: Self = Self {
        comments: &[("//", "\n"), ("/*", "*/")],
        strings: &[("\"\"\"", "\"\"\""), ("`", "`"), ("\"", "\""), ("'", "'")],
        has_escapes: true,
    };
    pub const PYTHON: Self = Self {
        comments: &[("#", "\n")],
        strings: &[
            ("\"\"\"", "\"\"\""),
            ("'''", "'''"),
            ("\"", "\""),
            ("'", "'"),
        ],
        has_escapes: true,
    };
    pub const PASCAL: Self = Self {
        comments: &[("//", "\n"), ("{", "}"), ("(*", "*)")],
        strings: &[("'", "'")],
        has_escapes: false,
    };

    /// The length of the comment that `rest` starts with, if it starts with one.
    pub fn comment_at(&self, rest: &[u8]) -> Option<usize> {
        let (open, close) = opened(self.comments, rest)?;
        let inside = &rest[open.len()..];
        let end = match close {
            "\n" => memchr::memchr2(b'\n', b'\r', inside),
            _ => memmem::find(inside, close.as_bytes()).map(|end| end + close.len()),
        };
        Some(open.len() + end.unwrap_or(inside.len()))
    }

    /// The same for a string.
    pub fn string_at(&self, rest: &[u8]) -> Option<usize> {
        let (open, close) = opened(self.strings, rest)?;
        Some((open.len() + self.string_length(&rest[open.len()..], close)).min(rest.len()))
    }

    /// Where the comments are, in order.
    pub fn comments_in(&self, source: &[u8]) -> Vec<Range<usize>> {
        let (mut comments, mut at) = (Vec::new(), 0);
        while at < source.len() {
            let comment = self.comment_at(&source[at..]);
            comments.extend(comment.map(|length| at..at + length));
            at += comment
                .or_else(|| self.string_at(&source[at..]))
                .unwrap_or(1);
        }
        comments
    }

    /// A string in plain quotes ends with its line at the latest, so that a quote that opens none,
    /// as in a Rust lifetime, does little harm.
    fn string_length(&self, inside: &[u8], close: &str) -> usize {
        let is_one_line = matches!(close, "\"" | "'");
        let mut at = 0;
        while let Some(&byte) = inside.get(at) {
            match byte {
                _ if inside[at..].starts_with(close.as_bytes()) => return at + close.len(),
                b'\n' if is_one_line => break,
                b'\\' if self.has_escapes => at += 2,
                _ => at += 1,
            }
        }
        at
    }

    /// `source` with spaces in place of its comments.
    pub fn blank_comments(&self, source: &[u8]) -> Vec<u8> {
        let mut code = source.to_vec();
        for comment in self.comments_in(source) {
            code[comment].fill(b' ');
        }
        code
    }

    /// What is looked at to tell which files a source names, and whether it starts a program.
    pub fn code_of(&self, source: &[u8]) -> String {
        String::from_utf8_lossy(&self.blank_comments(source)).into_owned()
    }
}

fn opened(marks: Marks, rest: &[u8]) -> Option<(&'static str, &'static str)> {
    let opens = |(open, _): &(&str, &str)| {
        rest.first() == open.as_bytes().first() && rest.starts_with(open.as_bytes())
    };
    marks.iter().copied().find(opens)
}

#[cfg(test)]
mod tests {
    use super::Syntax;

    #[test]
    fn comments_are_blanked_and_strings_are_not() {
        for (syntax, source, code) in [
            (Syntax::LIKE_C, "a/*/ b */c // d\ne", "a c e"),
            (
                Syntax::LIKE_C,
                r#"f("//", '"', "\"/*"); // g"#,
                r#"f("//", '"', "\"/*");"#,
            ),
            (
                Syntax::PYTHON,
                "x = '#' # ; import y\n'''\n# z'''",
                "x = '#' ''' # z'''",
            ),
            (Syntax::PASCAL, "{\nunit a;}b('\\')(* c *)d", "b('\\') d"),
            (Syntax::LIKE_C, "a /* never closed", "a"),
            (Syntax::LIKE_C, "\"\\", "\"\\"),
        ] {
            let found = syntax.code_of(source.as_bytes());
            assert_eq!(found.split_whitespace().collect::<Vec<_>>().join(" "), code);
        }
    }
}
