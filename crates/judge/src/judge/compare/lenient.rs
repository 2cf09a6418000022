//! Compares only the values of an output, for programs that also print prompts and labels.

use std::collections::BTreeSet;

use super::difference::{Difference, Line};
use crate::settings::{Tolerance, Vocabulary};
use crate::text::decode;
use crate::text::values::{OpenPrompts, Piece, PieceKind, pieces};

/// A longer text is no beginner's, and is compared by its tokens.
pub(super) const LONGEST: usize = 1 << 20;

pub(super) fn difference(
    vocabulary: &Vocabulary,
    tolerance: Option<Tolerance>,
    expected: &[u8],
    actual: &[u8],
) -> Option<Difference> {
    let [expected, actual] = [expected, actual].map(|it| decode(it).text);
    let rule = ValueRule::of(vocabulary, pieces(&expected, vocabulary.open_prompts));
    let rule = rule.unwrap_or(ValueRule {
        vocabulary,
        wanted: Vec::new(),
        extra: None,
        drawn: BTreeSet::new(),
        own: BTreeSet::new(),
    });
    let first_difference = |open_prompts| {
        let mut given = pieces(&actual, open_prompts)
            .into_iter()
            .filter(|it| rule.is_value(it));
        let mut pairs = rule
            .wanted
            .iter()
            .map(Some)
            .chain([None])
            .map(|wanted| (wanted, given.next()));
        pairs.find(|(wanted, given)| match (wanted, given) {
            (Some(wanted), Some(given)) => !are_equal(wanted, given, tolerance),
            _ => wanted.is_some() || given.is_some(),
        })
    };
    let (wanted, given) = match vocabulary.open_prompts {
        OpenPrompts::Keep => first_difference(OpenPrompts::Keep)?,
        _ => first_difference(OpenPrompts::Drop).and(first_difference(OpenPrompts::DropAmount))?,
    };
    let shown = |it: &Piece| Line::whole((it.line, it.text.as_bytes()));
    let mut difference = Difference::new(wanted.map(shown), given.as_ref().map(shown));
    difference.spot.is_by_tokens = true;
    Some(difference)
}

/// What counts in the outputs for one answer.
struct ValueRule<'a> {
    vocabulary: &'a Vocabulary,
    wanted: Vec<Piece>,
    /// The kind of piece of which all count, for an answer that has no ordinary value.
    extra: Option<PieceKind>,
    /// The signs that the answer draws with, and the texts of its values.
    drawn: BTreeSet<char>,
    own: BTreeSet<String>,
}

impl<'a> ValueRule<'a> {
    /// `None` if the answer has nothing that could count.
    fn of(vocabulary: &'a Vocabulary, answer: Vec<Piece>) -> Option<Self> {
        let those = |counts: &dyn Fn(&Piece) -> bool| {
            answer
                .iter()
                .filter(|it| counts(it))
                .cloned()
                .collect::<Vec<_>>()
        };
        let is_punctuation = |it: &Piece| it.kind == PieceKind::Punctuation;
        let choices = [
            (
                None,
                those(&|it| !is_punctuation(it) && !vocabulary.is_label(it)),
            ),
            (
                Some(PieceKind::Punctuation),
                those(&|it| vocabulary.has_labels() && !vocabulary.is_label(it)),
            ),
            (
                Some(PieceKind::Word),
                those(&|it| it.kind == PieceKind::Word),
            ),
        ];
        let (extra, wanted) = choices.into_iter().find(|(_, wanted)| !wanted.is_empty())?;
        let drawings = wanted.iter().filter(|it| it.kind == PieceKind::Drawing);
        let drawn = drawings
            .flat_map(|it| it.text.chars())
            .filter(|it| !it.is_whitespace())
            .collect();
        Some(Self {
            vocabulary,
            own: wanted.iter().map(|it| it.text.clone()).collect(),
            wanted,
            extra,
            drawn,
        })
    }

    fn is_value(&self, piece: &Piece) -> bool {
        let is_known = self.own.contains(&piece.text)
            || self.vocabulary.has_value(&piece.text)
            || piece.is_verdict();
        match piece.kind {
            PieceKind::Number => true,
            PieceKind::Word if self.extra == Some(PieceKind::Word) => is_known,
            _ if self.vocabulary.is_label(piece) => false,
            PieceKind::Punctuation => self.extra == Some(PieceKind::Punctuation),
            PieceKind::Drawing => is_known || piece.text.contains(|it| self.drawn.contains(&it)),
            PieceKind::Word | PieceKind::Article | PieceKind::Sign => is_known,
        }
    }
}

/// Zeros at the end of a fraction do not count. Those at a number's start do, as in binary.
fn are_equal(wanted: &Piece, given: &Piece, tolerance: Option<Tolerance>) -> bool {
    fn short(number: &str) -> &str {
        match number.contains('.') && !number.contains('e') {
            true => number.trim_end_matches('0').trim_end_matches('.'),
            false => number,
        }
    }
    let is_close = |Tolerance(most)| {
        let both = wanted
            .text
            .parse::<f64>()
            .ok()
            .zip(given.text.parse::<f64>().ok());
        both.is_some_and(|(wanted, given)| {
            wanted.is_finite() && (wanted - given).abs() <= most * wanted.abs().max(1.0)
        })
    };
    match (wanted.kind, given.kind) {
        (PieceKind::Number, PieceKind::Number) => {
            short(&wanted.text) == short(&given.text) || tolerance.is_some_and(is_close)
        }
        _ => wanted.text == given.text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// They look like prompts, but their numbers are the values.
    const COINS: [&str; 2] = ["Give 2 coins\n", "Give 3 coins\n"];

    /// The first of the task's `answers` is the one that is expected.
    fn accepts(answers: &[&str], output: &str) -> bool {
        let all: Vec<String> = answers.iter().map(|&it| it.to_owned()).collect();
        difference(
            &Vocabulary::of(&all, &[]),
            None,
            answers[0].as_bytes(),
            output.as_bytes(),
        )
        .is_none()
    }

    #[test]
    fn prompts_labels_punctuation_and_letter_case_are_forgiven() {
        let median = [
            "Please enter 3 numbers > 6 is the median\n",
            "Please enter 3 numbers > 9 is the median\n",
        ];
        for (answers, output) in [
            (&["6\n"][..], "Enter 3 numbers: The median is 6.\n"),
            (&["6\n"], "Enter number 1: Enter number 2: 6.00"),
            (&["6\n"], "Enter 3 numbers\n-----\nResult = 6!\n"),
            (&["6\n"], "请输入3个数：中位数是6。"),
            (&["6\n"], "Which are your 3 numbers? 6"),
            (&["1 -2 3\n"], "[1, -2, 3]"),
            (&["YES\n", "NO\n"], "Input a year: yes, it is a leap year"),
            (&["Hello World\n"], "hello, world!"),
            (&["*\n**\n", "*\n"], "Enter the height: *\n**\n"),
            (&["Leap year\n", "Not a leap year\n"], "It's a leap year"),
            (
                &["Not a leap year\n", "Leap year\n"],
                "It isn't a leap year",
            ),
            (&["B\n", "A\n"], "You got a B"),
            (&["2\n"], "The input has 2 vowels"),
            (&COINS, "2"),
            (&COINS, "Enter the price: give 2 coins"),
            (&median, "6"),
            (&median, "enter three numbers: Median: 6"),
        ] {
            assert!(accepts(answers, output), "{answers:?} {output:?}");
        }
    }

    #[test]
    fn a_wrong_missing_or_extra_value_is_not() {
        for (answers, output) in [
            (&["6\n"][..], "The median is 7"),
            (&["6\n"], "The median is -6"),
            (&["6\n"], "The median is 6.5"),
            (&["6\n"], "The median is 66"),
            (&["6\n"], "6 is the median\n2 is the median"),
            (&["6\n"], "Enter 6 numbers: "),
            (&["6\n"], "Enter numbers 7\n6"),
            (&["6\n"], "7 Enter more: 6"),
            (&["6\n"], ""),
            (&COINS, "Give 9 coins"),
            (&COINS, ""),
            (&COINS[..1], "Give 9 coins"),
            (
                &["The input has 2 vowels\n", "The input has 3 vowels\n"],
                "The input has 9 vowels",
            ),
            (&["0101\n"], "101"),
            (&["1 2\n"], "2 1"),
            (&["YES\n"], "YES\nNO"),
            (&["NO\n"], "Enter a year YES\nNO"),
            (&["NO\n"], "NOTHING"),
            (&["5 is prime\n", "7 is prime\n"], "5 is not prime"),
            (&["5 is red\n", "7 is blue\n"], "5 is blue"),
            (&["5 is red\n", "7 is blue\n"], "5 is red or blue"),
            (&["5 is red\n"], "5 is blue"),
            (&["Type 3: 5\n"], "Type 4: 5"),
            (&["3 < 5\n", "5 > 3\n"], "3 > 5"),
            (&["*\n**\n", "*\n"], "**\n*\n"),
            (&["*\n**\n", "*\n"], "*\n**\n***\n"),
            (&["Sum is ,\n", "Sum is a\n"], "Sum is ;"),
            (&["\n"], "0"),
            (&["A\n", "B\n"], "This is a test"),
            (&["Leap year\n", "Common year\n"], "It isn't a leap year"),
            (&["5\n"], "Result: −5"),
            (&["5\n"], "5 nan"),
            (&["AN GO\n", "GO\n"], "GO"),
            (
                &["Enter n 5 is red\n", "Enter n 7 is blue\n"],
                "Enter n 5 is blue",
            ),
            (
                &["red Enter more: 1\n", "blue Enter more: 1\n"],
                "blue Enter more: 1",
            ),
            (
                &[
                    "Ready > Enter a score >Grade B\n",
                    "Ready > Enter a score >Grade C\n",
                ],
                "Ready > Enter a score >Grade C",
            ),
        ] {
            assert!(!accepts(answers, output), "{answers:?} {output:?}");
        }
    }
}
