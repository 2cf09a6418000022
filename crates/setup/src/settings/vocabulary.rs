//! Which words of a task's answers are values, and which only labels.

use std::collections::{BTreeMap, BTreeSet};

use crate::text::values::{OpenPrompts, Piece, PieceKind, pieces};

/// A word or a sign that every answer has equally often is a label. Any other is a value.
#[derive(Debug, Default, PartialEq)]
pub struct Vocabulary {
    labels: BTreeSet<String>,
    values: BTreeSet<String>,
    /// Only what all answers have alike is dropped from them.
    pub open_prompts: OpenPrompts,
}

impl Vocabulary {
    /// That of a task about which nothing is known, so that every word of an answer counts.
    pub(crate) const UNKNOWN: &'static Self = &Self {
        labels: BTreeSet::new(),
        values: BTreeSet::new(),
        open_prompts: OpenPrompts::DropAmount,
    };

    /// `inputs` are the task's cases. If answers repeat words of theirs, those are all values.
    pub fn of(answers: &[String], inputs: &[String]) -> Self {
        let vary = answers.iter().any(|it| it.trim() != answers[0].trim());
        let open_prompts = open_prompts_of(answers, vary);
        let texts = |text: &String| {
            pieces(text, open_prompts)
                .into_iter()
                .filter(|it| it.kind != PieceKind::Number)
                .map(|it| it.text)
        };
        let counts_of = |answer| {
            let mut counts: BTreeMap<String, usize> = BTreeMap::new();
            texts(answer).for_each(|it| *counts.entry(it).or_default() += 1);
            counts
        };
        let counts: Vec<_> = answers.iter().map(counts_of).collect();
        let is_label =
            |text: &String| vary && counts.iter().all(|it| it.get(text) == counts[0].get(text));
        let all: BTreeSet<&String> = counts.iter().flat_map(BTreeMap::keys).collect();
        let (labels, mut values): (BTreeSet<String>, BTreeSet<String>) =
            all.into_iter().cloned().partition(is_label);
        // One line of a picture may be in every answer by chance.
        let is_drawn = |it: &&String| !it.contains(char::is_alphanumeric);
        let drawn: BTreeSet<char> = values
            .iter()
            .filter(is_drawn)
            .flat_map(|it| it.trim().chars())
            .collect();
        let (lines, labels): (BTreeSet<String>, BTreeSet<String>) =
            labels.into_iter().partition(|it| {
                is_drawn(&it)
                    && it.contains(|sign: char| !sign.is_whitespace() && drawn.contains(&sign))
            });
        values.extend(lines);
        let is_long_word =
            |it: &&String| it.chars().nth(1).is_some() && it.starts_with(char::is_alphabetic);
        let repeats = |(input, counts): (&String, &BTreeMap<String, usize>)| {
            texts(input)
                .any(|it| is_long_word(&&it) && counts.contains_key(&it) && values.contains(&it))
        };
        if 2 * inputs.iter().zip(&counts).filter(|&it| repeats(it)).count() > inputs.len() {
            values.extend(
                inputs
                    .iter()
                    .flat_map(texts)
                    .filter(|it| it.starts_with(char::is_alphabetic) && !labels.contains(it)),
            );
        }
        Self {
            labels,
            values,
            open_prompts,
        }
    }

    pub fn is_label(&self, piece: &Piece) -> bool {
        piece.kind != PieceKind::Number && !piece.is_verdict() && self.labels.contains(&piece.text)
    }

    pub fn has_value(&self, text: &str) -> bool {
        self.values.contains(text)
    }

    /// Whether some answers are known to differ.
    pub fn has_labels(&self) -> bool {
        !self.labels.is_empty()
    }
}

/// `vary` tells whether the answers differ at all. If not, nothing shows which part is a prompt.
fn open_prompts_of(answers: &[String], vary: bool) -> OpenPrompts {
    let (mut amounts, mut words) = (BTreeSet::new(), BTreeSet::new());
    for answer in answers {
        let mut kept = pieces(answer, OpenPrompts::Drop).into_iter().peekable();
        let all = pieces(answer, OpenPrompts::Keep).into_iter();
        let dropped = all.filter(|it| kept.next_if_eq(it).is_none());
        let (numbers, others): (Vec<_>, Vec<_>) =
            dropped.partition(|it| it.kind == PieceKind::Number);
        let texts = |pieces: Vec<Piece>| {
            pieces
                .into_iter()
                .map(|it| it.text)
                .collect::<BTreeSet<_>>()
        };
        amounts.insert(texts(numbers));
        words.insert(texts(others));
    }
    let has_amounts = amounts.iter().any(|it| !it.is_empty());
    if has_amounts && (!vary || amounts.len() > 1) {
        OpenPrompts::Keep
    } else if vary && words.len() == 1 {
        OpenPrompts::Drop
    } else {
        OpenPrompts::DropAmount
    }
}
