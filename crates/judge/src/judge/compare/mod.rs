//! Compares an output with its answer, as two streams, in a fixed amount of memory.
//!
//! Each way of comparing runs over the bytes that both have in common as fast as `memcmp`, and
//! looks closer only where they part.

mod any_order;
mod cursor;
mod difference;
mod endings;
mod lenient;
mod lines;
mod tokens;

use std::io::{self, Read};

pub(crate) use difference::Difference;
pub use difference::{DifferenceSpot, first_line};

use crate::settings::{Compare, Comparison, Tolerance, Vocabulary};
use cursor::Cursor;

/// The first difference that counts. Streams are always compared in order.
pub(crate) fn of_streams(
    comparison: Comparison,
    mut expected: impl Read,
    mut actual: impl Read,
) -> io::Result<Option<Difference>> {
    of_any_streams(comparison, &mut expected, &mut actual)
}

/// One copy of the comparisons serves every kind of stream.
fn of_any_streams(
    comparison: Comparison,
    expected: &mut dyn Read,
    actual: &mut dyn Read,
) -> io::Result<Option<Difference>> {
    let (mut expected, mut actual) = (Cursor::new(expected), Cursor::new(actual));
    let agree = match comparison {
        Comparison::Lenient(vocabulary, tolerance) => {
            return leniently(
                vocabulary,
                tolerance,
                expected.into_source(),
                actual.into_source(),
            );
        }
        Comparison::Exact => lines::exactly(&mut expected, &mut actual)?,
        Comparison::WholeLines => {
            lines::but_for_line_ends(&mut expected, &mut actual, |byte| byte == b'\r')?
        }
        Comparison::NoFewerLines | Comparison::EveryLine | Comparison::TrimmedLines => {
            return endings::difference(comparison, expected.into_source(), actual.into_source());
        }
        Comparison::Lines | Comparison::AnyOrder | Comparison::AnyShortest => {
            lines::but_for_line_ends(&mut expected, &mut actual, |byte| {
                byte.is_ascii_whitespace() && byte != b'\n'
            })?
        }
        Comparison::Tokens(rule) => tokens::agree(rule, &mut expected, &mut actual)?,
    };
    if agree {
        return Ok(None);
    }
    let shows_ends = matches!(comparison, Comparison::Exact | Comparison::WholeLines);
    let mut difference = Difference::new(
        expected.line_here(shows_ends)?,
        actual.line_here(shows_ends)?,
    );
    difference.spot.is_by_tokens = matches!(comparison, Comparison::Tokens(_));
    Ok(Some(difference))
}

fn leniently(
    vocabulary: &Vocabulary,
    tolerance: Option<Tolerance>,
    expected: &mut dyn Read,
    actual: &mut dyn Read,
) -> io::Result<Option<Difference>> {
    let (mut wanted, mut given) = (Vec::new(), Vec::new());
    let most = lenient::LONGEST as u64;
    if expected
        .take(most)
        .read_to_end(&mut wanted)?
        .max(actual.take(most).read_to_end(&mut given)?)
        < lenient::LONGEST
    {
        return Ok(lenient::difference(vocabulary, tolerance, &wanted, &given));
    }
    let by_tokens = Comparison::from(Compare::Icpc);
    let (expected, actual): (&mut dyn Read, &mut dyn Read) =
        (&mut wanted.chain(expected), &mut given.chain(actual));
    of_streams(
        tolerance.map_or(by_tokens, |it| by_tokens.with_tolerance(it)),
        expected,
        actual,
    )
}

/// The first difference that counts, between texts in memory.
pub fn between(comparison: Comparison, expected: &[u8], actual: &[u8]) -> Option<Difference> {
    match comparison {
        _ if expected == actual => None,
        Comparison::AnyOrder => any_order::difference(expected, actual),
        _ => of_streams(comparison, expected, actual).expect("memory can always be read"),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::settings::Compare::{AnyOrder, Exact, Lines, Tokens};
    use crate::settings::{Spacing, TokenRule};

    fn accepting(expected: &str, actual: &str) -> Vec<Compare> {
        let accepts = |&mode: &Compare| {
            between(mode.into(), expected.as_bytes(), actual.as_bytes()).is_none()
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
    fn the_judges_differ_in_what_may_follow_the_last_line() {
        use Comparison::{EveryLine, NoFewerLines, TrimmedLines, WholeLines};
        for (expected, actual, accepted) in [
            ("5\n6\n", "5\r\n6\r\n", [true, true, true, true]),
            ("5\n", "5", [true, false, true, true]),
            ("5\n", "5\n\n", [true, true, false, true]),
            ("5\n\n", "5\n", [true, false, false, true]),
            ("5", "5\n\n", [true, true, false, true]),
            ("5\n", "5 \n", [false, false, false, true]),
            ("5\n", "5\n \n", [false; 4]),
            ("5\n", "5\n ", [false; 4]),
            ("5\n \n", "5\n\t\n\n", [false, false, false, true]),
            ("5\n", "6\n", [false; 4]),
        ] {
            let accepts = |mode| between(mode, expected.as_bytes(), actual.as_bytes()).is_none();
            assert_eq!(
                [WholeLines, NoFewerLines, EveryLine, TrimmedLines].map(accepts),
                accepted,
                "{expected:?} {actual:?}"
            );
        }
    }

    #[test]
    fn no_mode_accepts_another_answer() {
        for (expected, actual) in [
            ("5\n", ""),
            ("5\n", "05\n"),
            ("5\n", "5\n5\n"),
            ("12\n", "1 2\n"),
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

    /// Gives its bytes in small pieces, so that every boundary of a buffer is met.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let most = buffer.len().min(1 + self.0.len() % 4099);
            self.0.read(&mut buffer[..most])
        }
    }

    /// What each comparison means, said plainly and in memory.
    fn plainly(comparison: Comparison, text: &str) -> Vec<String> {
        let lines = || text.trim_ascii_end().split('\n');
        let words = |line: &str| {
            line.split_ascii_whitespace()
                .map(str::to_owned)
                .collect::<Vec<_>>()
        };
        let pieces = match comparison {
            Comparison::WholeLines => text
                .trim_end_matches(['\r', '\n'])
                .split('\n')
                .map(|line| line.trim_end_matches('\r').to_owned())
                .collect(),
            Comparison::Lines => lines()
                .map(|line| line.trim_ascii_end().to_owned())
                .collect(),
            Comparison::Tokens(rule) if rule.spacing == Spacing::Nothing => words(text),
            Comparison::Tokens(rule) if rule.spacing == Spacing::LineEnds => {
                lines().map(|line| words(line).join(" ")).collect()
            }
            _ => vec![text.to_owned()],
        };
        let folds = matches!(comparison, Comparison::Tokens(rule) if rule.ignores_case);
        pieces
            .into_iter()
            .map(|piece| if folds { piece.to_lowercase() } else { piece })
            .collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 1500,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1004),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn streams_compare_as_whole_texts_do(
            pieces in prop::collection::vec(("[aA1 \r\n]", "[aA1 \r\n]?", 0..12usize, 0..6usize), 0..8),
        ) {
            let (mut expected, mut actual) = (String::new(), String::new());
            for (piece, other, size, change) in pieces {
                let times = if size == 0 { 70_000 } else { 1 };
                expected += &piece.repeat(times);
                actual += &[piece.repeat(times - usize::from(change == 0)), if change < 2 { other } else { String::new() }].concat();
            }
            let rules = [Spacing::Nothing, Spacing::LineEnds, Spacing::Everything].into_iter().flat_map(|spacing| {
                [false, true].map(|ignores_case| Comparison::Tokens(TokenRule { ignores_case, spacing, ..TokenRule::default() }))
            });
            for comparison in rules.chain([Comparison::Exact, Comparison::WholeLines, Comparison::Lines]) {
                let found = of_streams(comparison, Trickle(expected.as_bytes()), Trickle(actual.as_bytes())).unwrap();
                prop_assert_eq!(found.is_none(), plainly(comparison, &expected) == plainly(comparison, &actual), "{:?}", comparison);
            }
        }
    }

    #[test]
    fn numbers_may_differ_by_the_tolerance_and_nothing_else_may() {
        let comparison = Comparison::Lines.with_tolerance(Tolerance(0.1));
        let accepts = |expected: &str, actual: &str| {
            between(comparison, expected.as_bytes(), actual.as_bytes()).is_none()
        };
        for (expected, actual) in [
            ("0.2", "0.3"),
            ("1000", "1.099e3"),
            ("0", "-0.0"),
            ("x nan 1", "x\nnan +1."),
        ] {
            assert!(accepts(expected, actual), "{expected} {actual}");
        }
        for (expected, actual) in [
            ("0.2", "0.31"),
            ("1000", "1101"),
            ("1", "nan"),
            ("nan", "1"),
            ("1e308", "inf"),
            ("1", "1x"),
            ("x", "X"),
            ("1", "1 1"),
        ] {
            assert!(!accepts(expected, actual), "{expected} {actual}");
        }
    }

    #[test]
    fn a_difference_far_into_a_stream_has_its_line_and_whole_characters() {
        let same = format!("{}{}", "1\n".repeat(100_000), "界".repeat(50_000));
        let [expected, actual] =
            ["甲", "乙"].map(|last| format!("{same}{last}{}\n", "界".repeat(99)));
        let difference =
            between(Comparison::Lines, expected.as_bytes(), actual.as_bytes()).unwrap();
        let shown = difference.to_string();
        assert!(
            shown.starts_with("line 100001: expected \"…界") && shown.contains("界乙界"),
            "{shown}"
        );
        assert!(!shown.contains(char::REPLACEMENT_CHARACTER), "{shown}");
        assert_eq!(difference.expected, "界".repeat(200));
    }
}
