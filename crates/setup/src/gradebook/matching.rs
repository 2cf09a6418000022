//! Finds each submission's row in the roster: by an ID, or else by a name that fits only one.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::roster::{Roster, RosterRow};
use crate::class::{CourseSystem, Student};

/// A shorter number within a file's name may be that of a week or a task.
const SHORTEST_ID_IN_A_NAME: usize = 4;

/// In one name.
const MOST_WORDS: usize = 8;

/// The rows that have each key.
#[derive(Default)]
struct Index(FxHashMap<String, BTreeSet<usize>>);

impl Index {
    fn of<K: IntoIterator<Item = String>>(
        rows: &[RosterRow],
        keys: impl Fn(&RosterRow) -> K,
    ) -> Self {
        let mut index = Self::default();
        for (number, row) in rows.iter().enumerate() {
            for key in keys(row).into_iter().filter(|it| !it.is_empty()) {
                index.0.entry(key).or_default().insert(number);
            }
        }
        index
    }

    fn rows(&self, keys: impl IntoIterator<Item = String>) -> BTreeSet<usize> {
        keys.into_iter()
            .filter_map(|key| self.0.get(&key))
            .flatten()
            .copied()
            .collect()
    }
}

/// In lower case. Digits stand apart from a script that has no spaces.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name
        .nfc()
        .filter(|it| !matches!(it, '\'' | '’'))
        .flat_map(char::to_lowercase)
        .collect();
    let is_one_word = |a: &char, b: &char| {
        a.is_alphanumeric()
            && b.is_alphanumeric()
            && (a.is_ascii_digit() == b.is_ascii_digit() || a.is_ascii() == b.is_ascii())
    };
    letters
        .chunk_by(is_one_word)
        .filter(|it| it[0].is_alphanumeric())
        .map(String::from_iter)
        .collect()
}

/// A name run together, starting from each of its words in turn, since systems put either name first.
fn spellings(name: &str) -> Vec<String> {
    let words: Vec<String> = words(name).into_iter().take(MOST_WORDS).collect();
    (0..words.len())
        .map(|start| [&words[start..], &words[..start]].concat().concat())
        .collect()
}

/// A spreadsheet may have dropped the zeros.
fn without_zeros(id: &str) -> String {
    id.trim_start_matches('0').to_lowercase()
}

/// Whether two names are one but for order, spaces or a part that is left out.
fn agree(one: &str, other: &str) -> bool {
    let (ones, others) = (words(one), words(other));
    let holds = |whole: &[String], part: &[String]| {
        part.len() > 1 && part.iter().all(|it| whole.contains(it))
    };
    spellings(one).contains(&others.concat()) || holds(&ones, &others) || holds(&others, &ones)
}

struct Matcher<'a> {
    roster: &'a Roster,
    main_ids: Index,
    ids: Index,
    unpadded_ids: Index,
    names: Index,
    groups: Index,
}

/// What a match rests on, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MatchedBy {
    Group,
    Id,
    Name,
}

impl<'a> Matcher<'a> {
    fn new(roster: &'a Roster) -> Self {
        let rows = &roster.rows;
        // Moodle's and Canvas's own numbers are no student's, so only their own downloads can hold them.
        let skipped = usize::from(roster.system.is_some());
        let ids = |row: &RosterRow| {
            row.ids[skipped..]
                .iter()
                .flat_map(|id| [id.as_str(), id.split('@').next().unwrap_or(id)])
                .map(str::to_lowercase)
                .collect::<Vec<_>>()
        };
        Self {
            roster,
            main_ids: Index::of(rows, |row| row.ids.first().cloned()),
            ids: Index::of(rows, ids),
            unpadded_ids: Index::of(rows, |row| {
                ids(row)
                    .into_iter()
                    .map(|it| without_zeros(&it))
                    .collect::<Vec<_>>()
            }),
            names: Index::of(rows, |row| spellings(&row.name)),
            groups: Index::of(rows, |row| [words(&row.group).join(" ")]),
        }
    }

    /// A download drops some signs from a group's name, but `C++` and `C#` may both be groups.
    fn rows_of_group(&self, name: &str) -> Result<BTreeSet<usize>, String> {
        let group_of = |row: &usize| self.roster.rows[*row].group.as_str();
        let mut rows = self.groups.rows([words(name).join(" ")]);
        if rows.iter().any(|row| group_of(row) == name) {
            rows.retain(|row| group_of(row) == name);
        }
        let groups: BTreeSet<String> = rows
            .iter()
            .map(|row| group_of(row).to_lowercase())
            .collect();
        match groups.len() {
            0 | 1 => Ok(rows),
            count => Err(format!("{count} groups of the roster fit")),
        }
    }

    /// The rows that fit, by the surest way that gives any, or else why there are none.
    fn rows_of(&self, student: &Student) -> Result<(MatchedBy, BTreeSet<usize>), String> {
        let owner = &student.owner;
        let name = if owner.system.is_some() {
            &owner.name
        } else {
            &student.name
        };
        let by_id = |ids: Vec<String>| {
            Some(self.ids.rows(ids.clone()))
                .filter(|it| !it.is_empty())
                .unwrap_or_else(|| {
                    self.unpadded_ids
                        .rows(ids.iter().map(|it| without_zeros(it)))
                })
        };
        let (ids, rest): (Vec<String>, Vec<String>) = words(name)
            .into_iter()
            .partition(|it| it.bytes().filter(u8::is_ascii_digit).count() >= SHORTEST_ID_IN_A_NAME);
        let own_number = match (owner.system, self.roster.system) {
            (Some(CourseSystem::Canvas | CourseSystem::CanvasQuiz), Some(CourseSystem::Canvas)) => {
                self.main_ids.rows([owner.id.clone()])
            }
            (Some(CourseSystem::Blackboard), _) => {
                let whole = format!("{}{}", owner.before_id, owner.id).to_lowercase();
                let longer = whole.match_indices('_').map(|(at, _)| &whole[at + 1..]);
                let longer = longer
                    .filter(|it| it.len() > owner.id.len())
                    .map(str::to_owned);
                by_id(longer.chain([owner.id.to_lowercase()]).collect())
            }
            // The number may be a group's, or another kind of number than the roster's, so the names have to agree.
            (Some(CourseSystem::Moodle), Some(CourseSystem::Moodle)) | (Some(_), None) => {
                let is_blind =
                    |row: &RosterRow| self.roster.system.is_some() && row.name.is_empty();
                let mut rows = self.main_ids.rows([owner.id.clone()]);
                rows.retain(|&row| {
                    is_blind(&self.roster.rows[row]) || agree(&self.roster.rows[row].name, name)
                });
                rows
            }
            _ => BTreeSet::new(),
        };
        let group = self.rows_of_group(name)?;
        let is_same_system = matches!(
            (owner.system, self.roster.system),
            (
                Some(CourseSystem::Canvas | CourseSystem::CanvasQuiz),
                Some(CourseSystem::Canvas)
            ) | (Some(CourseSystem::Moodle), Some(CourseSystem::Moodle))
        );
        // A row with that name and another number is a namesake's.
        if is_same_system && !owner.id.is_empty() && own_number.is_empty() && group.is_empty() {
            return Err(format!(
                "no row of the roster has this name with the number {}",
                owner.id
            ));
        }
        let found = [
            (MatchedBy::Group, group),
            (MatchedBy::Id, own_number),
            (MatchedBy::Id, by_id(vec![name.to_lowercase()])),
            (MatchedBy::Id, by_id(ids)),
            (MatchedBy::Name, self.names.rows([words(name).concat()])),
            // With an ID in the name that is not on the roster, the rest only counts for a roster without IDs.
            (
                MatchedBy::Name,
                self.names
                    .rows(self.main_ids.0.is_empty().then(|| rest.concat())),
            ),
        ];
        let (matched_by, rows) = found
            .into_iter()
            .find(|(_, rows)| !rows.is_empty())
            .ok_or("no ID or name on the roster fits")?;
        // The name may stand between other words, as in `2024001_NAME_lab1`.
        let lengths = 1..=rest.len().min(MOST_WORDS);
        let named = self
            .names
            .rows(lengths.flat_map(|length| rest.windows(length).map(<[String]>::concat)));
        match rows
            .first()
            .zip(named.first())
            .filter(|_| matched_by == MatchedBy::Id && rows.is_disjoint(&named))
        {
            Some((&by_id, &by_name)) => Err(format!(
                "its ID is that of {}, but its name that of {}",
                self.roster.rows[by_id].label(),
                self.roster.rows[by_name].label()
            )),
            None => Ok((matched_by, rows)),
        }
    }
}

impl Roster {
    /// Gives the rows their submissions. Returns a warning for each student who gets no row.
    pub fn take_in(&mut self, students: &[Student]) -> Vec<String> {
        let matcher = Matcher::new(self);
        let mut claims: Vec<Vec<(MatchedBy, &str)>> = vec![Vec::new(); self.rows.len()];
        let mut warnings = Vec::new();
        let mut left_out = |name: &str, reason: String| {
            warnings.push(format!("{name} gets no row of the gradebook: {reason}"))
        };
        for student in students {
            match matcher.rows_of(student) {
                Ok((matched_by, rows)) if rows.len() == 1 || matched_by == MatchedBy::Group => rows
                    .into_iter()
                    .for_each(|row| claims[row].push((matched_by, &student.name))),
                Ok((_, rows)) => left_out(
                    &student.name,
                    format!("{} rows of the roster fit", rows.len()),
                ),
                Err(reason) => left_out(&student.name, reason),
            }
        }
        for (row, claims) in self.rows.iter_mut().zip(claims) {
            let surest: Vec<_> = claims
                .iter()
                .filter(|it| claims.iter().all(|other| it.0 <= other.0))
                .collect();
            row.submission = (surest.len() == 1).then(|| surest[0].1.to_owned());
            for (_, name) in claims
                .iter()
                .filter(|it| Some(it.1) != row.submission.as_deref())
            {
                left_out(name, format!("another submission fits {} too", row.label()));
            }
        }
        warnings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_spelled_with_either_part_first() {
        assert_eq!(
            spellings("O'Row, Seven B"),
            ["orowsevenb", "sevenborow", "borowseven"]
        );
        assert_eq!(words("2024001甲乙_lab3"), ["2024001", "甲乙", "lab3"]);
        assert_eq!(words("Cafe\u{301}"), words("Café"));
        assert!(agree("Row Seven", "sevenrow") && agree("Row B. Seven", "Seven, Row"));
        assert!(
            !agree("Row Seven", "Row Eight")
                && !agree("Row Seven", "Ro Even")
                && !agree("", "Team A")
        );
    }
}
