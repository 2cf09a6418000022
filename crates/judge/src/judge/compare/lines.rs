//! Comparing by bytes and by lines. On a difference, the cursors are left at it.

use std::io::{self, Read};

use super::cursor::{Cursor, common_prefix};

pub(super) fn exactly(
    expected: &mut Cursor<impl Read>,
    actual: &mut Cursor<impl Read>,
) -> io::Result<bool> {
    loop {
        let (wanted, given) = (expected.ahead()?, actual.ahead()?);
        let (same, are_over) = (
            common_prefix(wanted, given),
            wanted.is_empty() && given.is_empty(),
        );
        if same == 0 {
            return Ok(are_over);
        }
        expected.advance(same);
        actual.advance(same);
    }
}

/// Where the bytes part, both lines must be over but for bytes that `is_blank` picks. A text that has
/// ended counts as going on with empty lines.
pub(super) fn but_for_line_ends(
    expected: &mut Cursor<impl Read>,
    actual: &mut Cursor<impl Read>,
    is_blank: impl Fn(u8) -> bool + Copy,
) -> io::Result<bool> {
    let is_space = |byte| is_blank(byte) || byte == b'\n';
    while !exactly(expected, actual)? {
        match (expected.skip(is_blank)?.1, actual.skip(is_blank)?.1) {
            (Some(b'\n'), Some(b'\n')) => {}
            (None, Some(b'\n') | None) => {
                expected.leave_line();
                return Ok(actual.skip(is_space)?.1.is_none());
            }
            (Some(b'\n'), None) => {
                actual.leave_line();
                return Ok(expected.skip(is_space)?.1.is_none());
            }
            _ => return Ok(false),
        }
    }
    Ok(true)
}
