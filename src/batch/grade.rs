//! From an answer that was given to its verdict, alike for `check` and `hack`.

use crate::program::Failure;
use crate::verdict::{Compare, Outcome, Verdict, first_line};

/// The verdict on an answer that was given, with the lines and the detail that go with it.
pub(super) fn grade(
    outcome: &mut Outcome,
    compare: Compare,
    expected: &[u8],
    actual: &[u8],
    failure: Option<Failure>,
) -> Verdict {
    if failure.is_none()
        && let Some(difference) = compare.difference(expected, actual)
    {
        outcome.detail = difference.to_string();
        (outcome.expected, outcome.actual) = (difference.expected, difference.actual);
        return Verdict::WrongAnswer;
    }
    (outcome.expected, outcome.actual) = (first_line(expected), first_line(actual));
    failure.map_or(Verdict::Accepted, |failure| {
        outcome.detail = failure.detail;
        failure.verdict
    })
}
