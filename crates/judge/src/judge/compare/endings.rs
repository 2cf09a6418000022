//! The comparisons of judges that count the blank lines at the end, each in its own way.

use std::io::{self, Read};

use super::difference::Difference;
use crate::settings::Comparison;

/// Passes a stream on, and counts its lines.
struct LineCounter<'a> {
    source: &'a mut dyn Read,
    line_ends: u64,
    /// The number of the last line that has any byte, and of the last that has one besides its line end.
    begun: u64,
    filled: u64,
}

impl Read for LineCounter<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let piece = &buffer[..count];
        let line_of = |index: usize| {
            self.line_ends + memchr::memchr_iter(b'\n', &piece[..index]).count() as u64 + 1
        };
        let last_filled = piece.iter().rposition(|byte| !b"\r\n".contains(byte));
        self.filled = last_filled.map_or(self.filled, line_of);
        self.begun = count.checked_sub(1).map_or(self.begun, line_of);
        self.line_ends = line_of(count) - 1;
        Ok(count)
    }
}

pub(super) fn difference<'a>(
    comparison: Comparison,
    expected: &'a mut dyn Read,
    actual: &'a mut dyn Read,
) -> io::Result<Option<Difference>> {
    let counting = |source| LineCounter {
        source,
        line_ends: 0,
        begun: 0,
        filled: 0,
    };
    let (mut expected, mut actual) = (counting(expected), counting(actual));
    let before_the_end = match comparison {
        Comparison::TrimmedLines => Comparison::Lines,
        _ => Comparison::WholeLines,
    };
    if let Some(difference) = super::of_streams(
        before_the_end,
        &mut expected as &mut dyn Read,
        &mut actual as &mut dyn Read,
    )? {
        return Ok(Some(difference));
    }
    let (counts, unit) = match comparison {
        Comparison::TrimmedLines => (
            [expected.filled, actual.filled],
            "as the number of lines, with those that hold only spaces",
        ),
        Comparison::EveryLine => (
            [expected.begun, actual.begun],
            "as the number of lines, with the blank ones",
        ),
        _ => (
            [expected.line_ends, actual.line_ends.min(expected.line_ends)],
            "as the number of line ends",
        ),
    };
    Ok((counts[0] != counts[1]).then(|| {
        let mut difference = Difference::new(None, None);
        difference.spot.line = counts[0].min(counts[1]) + 1;
        (difference.spot.wanted, difference.spot.given) =
            (format!("{} {unit}", counts[0]), counts[1].to_string());
        difference
    }))
}
