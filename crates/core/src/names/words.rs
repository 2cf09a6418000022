//! The rule of words: a case and its answer may differ only in words such as `in` and `out`,
//! wherever these stand in their paths and in any letter case.

use std::ffi::OsStr;
use std::path::Path;

/// In each list, a word comes before those that it begins with.
const OF_CASES: [&str; 3] = ["input", "inp", "in"];
const OF_ANSWERS: [&str; 8] = ["output", "outp", "out", "answer", "ans", "sol", "ok", "res"];

/// Words that mark an answer to people, but pair nothing.
const HINTS: [&str; 9] = [
    "expected", "expect", "exp", "result", "solution", "correct", "right", "key", "gold",
];

/// Stands for any of the words in a key. No path has this byte.
const WORD: u8 = 0;

/// Whether `part` is one of `words`, in any letter case.
pub fn is(part: &[u8], words: &[&str]) -> bool {
    words
        .iter()
        .any(|word| part.eq_ignore_ascii_case(word.as_bytes()))
}

fn bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

fn word_at(text: &[u8], words: &[&'static str]) -> Option<&'static str> {
    let begins = |word: &&str| {
        text.get(..word.len())
            .is_some_and(|it| it.eq_ignore_ascii_case(word.as_bytes()))
    };
    words.iter().copied().find(begins)
}

/// The words of a path and its other bytes, in order.
fn pieces(mut text: &[u8]) -> impl Iterator<Item = Result<&'static str, u8>> {
    std::iter::from_fn(move || {
        let piece = word_at(text, &OF_CASES).or_else(|| word_at(text, &OF_ANSWERS));
        let piece = piece.ok_or(text.first()?.to_ascii_lowercase());
        text = &text[piece.map_or(1, str::len)..];
        Some(piece)
    })
}

/// Equal for two paths that differ only in the words.
pub fn key(path: &Path) -> Vec<u8> {
    pieces(bytes(path))
        .map(|piece| piece.err().unwrap_or(WORD))
        .collect()
}

/// Whether the paths differ, and only where `case` has a case's word and `answer` an answer's.
pub fn is_answer_of(answer: &Path, case: &Path) -> bool {
    let pairs = pieces(bytes(answer)).zip(pieces(bytes(case)));
    let mut differences = pairs
        .filter(|(of_answer, of_case)| of_answer != of_case)
        .peekable();
    let fits = |pair| matches!(pair, (Ok(ours), Ok(theirs)) if OF_ANSWERS.contains(&ours) && OF_CASES.contains(&theirs));
    differences.peek().is_some() && differences.all(fits) && key(answer) == key(case)
}

pub fn has_answer_word(path: &Path) -> bool {
    pieces(bytes(path))
        .flatten()
        .any(|word| OF_ANSWERS.contains(&word))
}

/// Whether one of `words`, or its plural, stands in `name` with no letter next to it.
fn stands_alone(name: &[u8], words: &[&str]) -> bool {
    let mut runs = name.split(|byte| !byte.is_ascii_alphabetic());
    runs.any(|run| {
        [run, run.strip_suffix(b"s").unwrap_or(run)]
            .iter()
            .any(|it| is(it, words))
    })
}

pub fn names_input(name: &OsStr) -> bool {
    stands_alone(name.as_encoded_bytes(), &OF_CASES)
}

/// Whether a person would take a file or a folder of this name for one of answers.
pub fn hints_at_answer(name: &OsStr) -> bool {
    [&OF_ANSWERS[..], &HINTS]
        .iter()
        .any(|words| stands_alone(name.as_encoded_bytes(), words))
}

/// Whether a file with this extension could hold test data: so `in.cpp` and `sol.cpp` are no pair.
pub fn may_be_data(extension: &[u8]) -> bool {
    let letters = extension
        .split(u8::is_ascii_digit)
        .next()
        .unwrap_or_default();
    [
        &OF_CASES[..],
        &OF_ANSWERS,
        &HINTS,
        &["", "dat", "data", "a", "o", "ou"],
    ]
    .iter()
    .any(|words| is(letters, words))
}

/// A path's runs of digits, and what is between them.
fn runs(path: &Path) -> impl Iterator<Item = &[u8]> {
    bytes(path).chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
}

pub fn numbers(path: &Path) -> Vec<&[u8]> {
    runs(path).filter(|run| run[0].is_ascii_digit()).collect()
}

/// Equal for two paths that differ only in their numbers.
pub fn shape(path: &Path) -> Vec<u8> {
    runs(path)
        .flat_map(|run| if run[0].is_ascii_digit() { b"0" } else { run })
        .copied()
        .collect()
}

/// `model` with the numbers of `case`, if it has as many.
pub fn renumbered(model: &Path, case: &Path) -> Option<String> {
    let mut numbers = numbers(case).into_iter();
    let parts = runs(model).map(|run| {
        if run[0].is_ascii_digit() {
            numbers.next()
        } else {
            Some(run)
        }
    });
    let path = parts.collect::<Option<Vec<_>>>()?.concat();
    String::from_utf8(path)
        .ok()
        .filter(|_| numbers.next().is_none())
}
