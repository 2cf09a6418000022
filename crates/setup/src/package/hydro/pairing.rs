//! How Hydro finds cases when its settings list none.

use std::collections::HashSet;

pub(super) struct Pair {
    pub(super) input: String,
    pub(super) answer: String,
    /// The subtask in a name such as `a2-3.in`.
    pub(super) subtask: Option<u64>,
}

/// The cases among `names`, in their order.
pub(super) fn pairs(names: &[String]) -> Vec<Pair> {
    let present: HashSet<&String> = names.iter().collect();
    let pair = |input: &String| {
        let readings = [
            ending_in_a_number(input),
            with_a_numbered_extension(input),
            starting_with_a_number(input),
        ];
        readings
            .into_iter()
            .flatten()
            .find_map(|(answers, subtask)| {
                let answer = answers
                    .into_iter()
                    .find(|answer| answer != input && present.contains(answer))?;
                Some(Pair {
                    input: input.clone(),
                    answer,
                    subtask,
                })
            })
    };
    names.iter().filter_map(pair).collect()
}

/// The names that an input's answer may have, and its subtask.
type Reading = (Vec<String>, Option<u64>);

/// `a1.in`, `input1.txt` or `a2-3.in`.
fn ending_in_a_number(name: &str) -> Option<Reading> {
    let endings = [".in", ".IN", ".in.txt", ".IN.TXT", ".txt", ".TXT"];
    let stem = endings
        .iter()
        .find_map(|ending| name.strip_suffix(ending))?;
    let (before, number) = split_number(stem);
    let subtask = before
        .strip_suffix(['-', '_'])
        .and_then(|start| split_number(start).1.parse().ok());
    let is_plain = stem
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c));
    let endings = [
        "out", "OUT", "out.txt", "OUT.TXT", "ans", "ANS", "ans.txt", "ANS.TXT",
    ];
    let answers = endings.iter().flat_map(|&ending| {
        let same = format!("{stem}.{ending}");
        let renamed = same.replace("input", "output").replace("INPUT", "OUTPUT");
        [same, renamed]
    });
    let bare = stem
        .contains("input")
        .then(|| stem.replace("input", "output") + ".txt");
    let answers = answers.chain(bare);
    (!number.is_empty() && (is_plain || subtask.is_some())).then(|| (answers.collect(), subtask))
}

/// `a.in1`.
fn with_a_numbered_extension(name: &str) -> Option<Reading> {
    let (before, number) = split_number(name);
    let (stem, endings) = match before.rsplit_once('.')? {
        (stem, "in") => (stem, ["ou", "out"]),
        (stem, "IN") => (stem, ["OU", "OUT"]),
        _ => return None,
    };
    let answers = endings.map(|ending| format!("{stem}.{ending}{number}"));
    (!number.is_empty() && !stem.contains(is_digit)).then(|| (answers.to_vec(), None))
}

/// `1-name.in`.
fn starting_with_a_number(name: &str) -> Option<Reading> {
    let stem = name.strip_suffix(".in").or(name.strip_suffix(".IN"))?;
    let answers = ["out", "ans", "OUT", "ANS"].map(|ending| format!("{stem}.{ending}"));
    (stem.starts_with(is_digit) && stem.trim_start_matches(is_digit).starts_with(['-', '_']))
        .then(|| (answers.to_vec(), None))
}

/// Parts a text from the digits that it ends in.
fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(is_digit).len())
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}
