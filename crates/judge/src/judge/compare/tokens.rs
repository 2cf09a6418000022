//! Comparing by tokens. On a difference, the cursors are left at it.

use std::io::{self, Read};

use num_bigint::BigInt;

use super::cursor::{Cursor, SIGHT, common_prefix};
use crate::settings::{Spacing, TokenRule};

pub(super) fn agree(
    rule: TokenRule,
    expected: &mut Cursor<impl Read>,
    actual: &mut Cursor<impl Read>,
) -> io::Result<bool> {
    loop {
        // Here both cursors are outside any token.
        let (wanted, given) = (expected.ahead()?, actual.ahead()?);
        let same = &wanted[..common_prefix(wanted, given)];
        if let Some(last_space) = same.iter().rposition(is_space) {
            expected.advance(last_space + 1);
            actual.advance(last_space + 1);
            continue;
        }
        if rule.spacing == Spacing::Everything
            && [wanted, given]
                .iter()
                .any(|it| it.first().is_some_and(is_space))
        {
            return Ok(false);
        }
        let ((wanted_lines, wanted), (given_lines, given)) = (
            expected.skip(|it| is_space(&it))?,
            actual.skip(|it| is_space(&it))?,
        );
        if wanted.is_none() || given.is_none() {
            return Ok(wanted == given);
        }
        let is_misplaced = rule.spacing == Spacing::LineEnds && wanted_lines != given_lines;
        if is_misplaced || !next_tokens_agree(rule, expected, actual)? {
            return Ok(false);
        }
    }
}

/// As `isspace` in C, which the judges go by.
fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == b'\x0b'
}

fn next_tokens_agree(
    rule: TokenRule,
    expected: &mut Cursor<impl Read>,
    actual: &mut Cursor<impl Read>,
) -> io::Result<bool> {
    // A token too long to be seen whole is compared piece by piece, and is no number.
    let mut is_whole = true;
    loop {
        let (wanted, given) = (token(expected.ahead()?), token(actual.ahead()?));
        let lengths = (wanted.len(), given.len());
        let is_last_piece = lengths.0 < SIGHT && lengths.1 < SIGHT;
        is_whole &= is_last_piece;
        let is_same = wanted == given || (rule.ignores_case && wanted.eq_ignore_ascii_case(given));
        if !(is_same || is_whole && are_close(rule, wanted, given)) {
            return Ok(false);
        }
        expected.advance(lengths.0);
        actual.advance(lengths.1);
        if is_last_piece {
            return Ok(true);
        }
    }
}

/// The token that `text` begins with, up to [`SIGHT`] bytes of it.
fn token(text: &[u8]) -> &[u8] {
    let text = &text[..text.len().min(SIGHT)];
    &text[..text.iter().position(is_space).unwrap_or(text.len())]
}

fn are_close(rule: TokenRule, wanted: &[u8], given: &[u8]) -> bool {
    let number = |token| {
        str::from_utf8(token)
            .ok()?
            .parse::<f64>()
            .ok()
            .filter(|it| it.is_finite())
    };
    let (Some(value), Some(other)) = (number(wanted), number(given)) else {
        return false;
    };
    // A float cannot tell large integers apart.
    let exact = || {
        let gap = BigInt::parse_bytes(wanted, 10)? - BigInt::parse_bytes(given, 10)?;
        gap.magnitude().to_string().parse().ok()
    };
    let gap: f64 = (value.abs() >= 1e15)
        .then(exact)
        .flatten()
        .unwrap_or((value - other).abs());
    let allowed = [
        rule.absolute.map(|it| it.0),
        rule.relative.map(|it| it.0 * value.abs()),
    ];
    // Decimals are rounded on their way into floats, which must not put one outside the tolerance.
    let is_within = |&allowed: &f64| gap <= allowed * (1.0 + 1e-9);
    allowed.iter().flatten().any(is_within)
}
