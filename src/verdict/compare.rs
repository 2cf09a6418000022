//! The ways to compare an answer with the expected one.

use rustc_hash::FxHashMap;

use super::Difference;
use crate::text::{ReadError, clean_answer};

/// Which differences between two answers do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Compare {
    /// Ignore white space at line ends, and blank lines at the end
    #[default]
    Lines,
    /// Ignore all differences of white space
    Tokens,
    /// Compare bytes
    Exact,
    /// As lines, with a soldier's routes in any order
    AnyOrder,
}

/// A line or a token, and the number of its line.
pub(super) type Piece<'a> = (usize, &'a [u8]);

impl Compare {
    /// The answer in an answer file. How the file was saved counts only for [`Compare::Exact`].
    pub(crate) fn expected(self, file: Vec<u8>) -> Result<Vec<u8>, ReadError> {
        let is_plain = |line: &[u8]| !line.is_empty() && line.iter().all(u8::is_ascii_digit);
        if self == Self::Exact || file.strip_suffix(b"\n").is_some_and(is_plain) {
            return Ok(file);
        }
        clean_answer(&file).map(String::into_bytes)
    }

    /// The first difference that counts.
    pub(crate) fn difference(self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        match self {
            _ if expected == actual => None,
            Self::AnyOrder if lists_routes(expected) => in_any_order(expected, actual),
            Self::Lines | Self::AnyOrder => in_order(lines(expected), lines(actual)),
            Self::Exact => in_order(raw_lines(expected), raw_lines(actual)),
            Self::Tokens => {
                let (wanted, given) = first_mismatch(tokens(expected), tokens(actual))?;
                let line_of = |text, token: Option<Piece>| lines(text).nth(token?.0 - 1);
                Some(Difference::new(
                    line_of(expected, wanted),
                    line_of(actual, given),
                ))
            }
        }
    }
}

fn raw_lines(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    (1..).zip(text.split_inclusive(|&byte| byte == b'\n'))
}

fn lines(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    raw_lines(text.trim_ascii_end()).map(|(number, line)| (number, line.trim_ascii_end()))
}

fn tokens(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    lines(text).flat_map(|(number, line)| {
        let tokens = line
            .split(u8::is_ascii_whitespace)
            .filter(|token| !token.is_empty());
        tokens.map(move |token| (number, token))
    })
}

fn first_mismatch<'a>(
    mut expected: impl Iterator<Item = Piece<'a>>,
    mut actual: impl Iterator<Item = Piece<'a>>,
) -> Option<(Option<Piece<'a>>, Option<Piece<'a>>)> {
    loop {
        match (expected.next(), actual.next()) {
            (None, None) => return None,
            (Some((_, wanted)), Some((_, given))) if wanted == given => {}
            mismatch => return Some(mismatch),
        }
    }
}

fn in_order<'a>(
    expected: impl Iterator<Item = Piece<'a>>,
    actual: impl Iterator<Item = Piece<'a>>,
) -> Option<Difference> {
    first_mismatch(expected, actual).map(|(wanted, given)| Difference::new(wanted, given))
}

/// Only routes may change places. The answers to several boards must stay in their order.
fn lists_routes(answer: &[u8]) -> bool {
    lines(answer)
        .skip(1)
        .all(|(_, line)| line.starts_with(b"<"))
}

fn in_any_order(expected: &[u8], actual: &[u8]) -> Option<Difference> {
    if let Some(in_count) = in_order(lines(expected).take(1), lines(actual).take(1)) {
        return Some(in_count);
    }
    let mut owed: FxHashMap<&[u8], usize> = FxHashMap::default();
    for (_, route) in lines(expected).skip(1) {
        *owed.entry(route).or_default() += 1;
    }
    let mut surplus = None;
    for piece @ (_, route) in lines(actual).skip(1) {
        match owed.get_mut(route) {
            Some(count @ 1..) => *count -= 1,
            _ => surplus = surplus.or(Some(piece)),
        }
    }
    let lacking = lines(expected).skip(1).find(|(_, route)| owed[route] > 0);
    (lacking.is_some() || surplus.is_some()).then(|| Difference::new(lacking, surplus))
}

#[cfg(test)]
mod tests {
    use super::Compare::{self, AnyOrder, Exact, Lines, Tokens};

    fn accepting(expected: &str, actual: &str) -> Vec<Compare> {
        let accepts = |mode: &Compare| {
            mode.difference(expected.as_bytes(), actual.as_bytes())
                .is_none()
        };
        [Exact, Lines, AnyOrder, Tokens]
            .into_iter()
            .filter(accepts)
            .collect()
    }

    #[test]
    fn each_mode_ignores_only_its_own_differences() {
        assert_eq!(accepting("5\n", "5\n"), [Exact, Lines, AnyOrder, Tokens]);
        assert_eq!(accepting("5\n", "5"), [Lines, AnyOrder, Tokens]);
        assert_eq!(accepting("5\n", "5 \r\n\n"), [Lines, AnyOrder, Tokens]);
        assert_eq!(accepting("5\n", "\n5\n"), [Tokens]);
        assert_eq!(accepting("5\n", " 5\n"), [Tokens]);
        assert_eq!(accepting("1\n2\n", "1 2\n"), [Tokens]);
        assert_eq!(
            accepting("2\n<0,0>\n<0,1>\n", "2\n<0,1>\n<0,0>\n"),
            [AnyOrder]
        );
    }

    #[test]
    fn no_mode_accepts_another_answer() {
        for (expected, actual) in [
            ("5\n", ""),
            ("5\n", "05\n"),
            ("5\n", "5\n5\n"),
            ("12\n", "1 2\n"),
            ("1\n2\n3\n", "1\n3\n2\n"),
            ("2\n<0,0>\n<0,1>\n", "2\n<0,0>\n<0,0>\n"),
            ("2\n<0,0>\n<0,1>\n", "2\n<0,0>\n"),
            ("2\n<0,0>\n<0,1>\n", "<0,0>\n2\n<0,1>\n"),
        ] {
            assert_eq!(
                accepting(expected, actual),
                [],
                "{expected:?} and {actual:?}"
            );
        }
    }
}
