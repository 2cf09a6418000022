//! Gives a compiler its source in an encoding that it takes. The comments never have a say in how
//! the code is read.

use encoding_rs::{Encoding, UTF_8};

use super::table::Dialect;
use crate::text::{self, Expect};

/// A source as its compiler should see it.
pub(super) struct SourceText {
    pub(super) bytes: Vec<u8>,
    /// What the code was converted from, if that had to be guessed.
    pub(super) guessed: Option<&'static Encoding>,
}

/// Undoes what an editor did to a source: a BOM, UTF-16, a final Ctrl-Z, or a legacy encoding.
pub(super) fn as_text(bytes: Vec<u8>, dialect: &Dialect) -> SourceText {
    let (mut bytes, guessed) = if Encoding::for_bom(&bytes).is_some() {
        (text::decode(&bytes).text.into_owned().into_bytes(), None)
    } else if str::from_utf8(&bytes).is_ok() || declares_encoding(&bytes, dialect) {
        (bytes, None)
    } else if dialect.takes_any_encoding {
        (without_false_splices(bytes, dialect), None)
    } else {
        let (text, encoding) = converted(&bytes, dialect);
        (text.into_bytes(), Some(encoding).filter(|&it| it != UTF_8))
    };
    if let Some(before) = bytes.trim_ascii_end().strip_suffix(b"\x1a") {
        bytes.truncate(before.len());
    }
    SourceText { bytes, guessed }
}

/// Python's `# coding: gbk` (PEP 263), which must stay true.
fn declares_encoding(bytes: &[u8], dialect: &Dialect) -> bool {
    let declares = |line: &[u8]| {
        let has = |mark: &[u8]| memchr::memmem::find(line, mark).is_some();
        line.trim_ascii_start().starts_with(b"#") && (has(b"coding:") || has(b"coding="))
    };
    dialect.name == "python" && bytes.split(|&byte| byte == b'\n').take(2).any(declares)
}

/// The text, and the encoding of its code. That of the comments is detected apart.
fn converted(bytes: &[u8], dialect: &Dialect) -> (String, &'static Encoding) {
    let comments = dialect.syntax.comments_in(bytes);
    let code = dialect.syntax.blank_comments(bytes);
    // Told to expect Chinese, the detector takes `é` and the letter after it for a rare character.
    let has_common_chinese = code
        .windows(2)
        .any(|pair| matches!(pair, [0xa1..=0xd7, 0xa1..=0xff]));
    let of_code = text::detect(
        &code,
        if has_common_chinese {
            Expect::Utf8OrChinese
        } else {
            Expect::Utf8OrAnything
        },
    );
    let all_comments: Vec<&[u8]> = comments.iter().map(|it| &bytes[it.clone()]).collect();
    let of_comments = text::detect(&all_comments.join(&b'\n'), Expect::Utf8OrChinese);
    let (mut text, mut done) = (String::new(), 0);
    for comment in comments {
        text += &of_code
            .decode_without_bom_handling(&bytes[done..comment.start])
            .0;
        done = comment.end;
        text += &of_comments.decode_without_bom_handling(&bytes[comment]).0;
    }
    text += &of_code.decode_without_bom_handling(&bytes[done..]).0;
    (text, of_code)
}

/// The second byte of some GBK characters is that of `\`. At the end of a `//` comment it would
/// swallow the next line, so a full stop goes after it.
fn without_false_splices(bytes: Vec<u8>, dialect: &Dialect) -> Vec<u8> {
    let (mut mended, mut done) = (Vec::with_capacity(bytes.len()), 0);
    for comment in dialect.syntax.comments_in(&bytes) {
        let line = bytes[comment.clone()].trim_ascii_end();
        if line.starts_with(b"//")
            && line.ends_with(b"\\")
            && !text::decode(line).text.ends_with('\\')
        {
            mended.extend_from_slice(&bytes[done..comment.end]);
            mended.push(b'.');
            done = comment.end;
        }
    }
    mended.extend_from_slice(&bytes[done..]);
    mended
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compile::table::DIALECTS;

    fn read(language: &str, source: &[u8]) -> Vec<u8> {
        let dialect = DIALECTS.iter().find(|it| it.name == language).unwrap();
        as_text(source.to_vec(), dialect).bytes
    }

    #[test]
    fn no_comment_changes_how_the_code_is_read() {
        let codes: [(&[u8], &str); 3] = [
            (b"print('r\xe9sultat')", "print('résultat')"),
            (b"print('\xca\xc7')", "print('是')"),
            ("print('是é')".as_bytes(), "print('是é')"),
        ];
        let comments: [&[u8]; 5] = [
            b"",
            b"# caf\xe9 ",
            b"# \xd7\xa2\xca\xcd",
            "# 注释".as_bytes(),
            b"# decoding \xff",
        ];
        for (code, text) in codes {
            for comment in comments {
                let source = String::from_utf8(read("python", &[comment, b"\n", code].concat()));
                assert_eq!(source.unwrap().lines().last(), Some(text), "{comment:?}");
            }
        }
    }

    #[test]
    fn a_gbk_comment_does_not_swallow_the_next_line() {
        assert_eq!(
            read("c", b"// \x81\x5c\r\nputs(\"\xca\xc7\"); // \xff"),
            b"// \x81\x5c.\r\nputs(\"\xca\xc7\"); // \xff"
        );
    }
}
