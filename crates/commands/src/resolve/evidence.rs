//! Tells a folder of puzzles from one of another problem, where the settings do not.
//!
//! The shape of a case proves little: any text of 0s and 1s is a valid soldier grid, and other
//! problems have the boards of `eight` with another goal. The stored answers are the evidence.
//! Only the boards of `four` and `knights` are distinctive enough to need none, unless their
//! answers are drawings.

use std::ops::AddAssign;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::Purpose;
use crate::error::Error;
use crate::files::{Data, FileReader, read_file};
use crate::judge::{StoredAnswer, Test};
use crate::parallel;
use crate::problem::{CaseFile, Draft, Entry};
use crate::puzzle::Case;
use crate::settings::{CaseKind, CaseSettings, KindReason};

/// How much of a large file is enough to show that it is no puzzle's.
const SAMPLE: usize = 1 << 16;

/// What some cases show. One that reads as a puzzle and has no telling answer counts only in `cases`.
#[derive(Clone, Copy, Debug, Default)]
struct Votes {
    cases: usize,
    /// They are valid for no puzzle.
    unreadable: usize,
    /// They have a shape that hardly any other problem has, and no drawing for an answer.
    distinctive: usize,
    /// Their answer is the built-in solver's.
    agreeing: usize,
    /// They have an answer that the built-in solver does not give, whether or not it can read them.
    contradicting: usize,
}

impl AddAssign for Votes {
    fn add_assign(&mut self, other: Self) {
        self.cases += other.cases;
        self.unreadable += other.unreadable;
        self.distinctive += other.distinctive;
        self.agreeing += other.agreeing;
        self.contradicting += other.contradicting;
    }
}

impl Votes {
    fn of(file: &CaseFile, settings: &CaseSettings) -> Self {
        let one = Self {
            cases: 1,
            ..Self::default()
        };
        let Some(test) = read_as_puzzle(file, settings) else {
            let contradicting = usize::from(file.answers().next().is_some());
            return Self {
                unreadable: 1,
                contradicting,
                ..one
            };
        };
        let stored = StoredAnswer::of(file, &test, &mut FileReader::default());
        let has_drawn_answer = matches!(&stored, Ok(Some(answer)) if is_drawing(answer));
        if test.puzzle().is_distinctive() && !has_drawn_answer {
            return Self {
                distinctive: 1,
                ..one
            };
        }
        let (stored, own) = match stored {
            Ok(None) => return one,
            Ok(Some(stored)) => (stored, test.built_in_answer()),
            Err(_) => {
                return Self {
                    contradicting: 1,
                    ..one
                };
            }
        };
        let Ok(own) = own else { return one };
        match stored.difference_from_bytes(own.text.as_bytes()) {
            // Countless problems answer 0 or -1, so to agree on those shows nothing. Only the 0 of
            // `eight` does, since it means that the goal is the same.
            Ok(None) if matches!(own.text.trim(), "" | "-1") => one,
            Ok(None) if own.text.trim() == "0" && test.puzzle().has_answer_kinds() => one,
            Ok(None) => Self { agreeing: 1, ..one },
            _ => Self {
                contradicting: 1,
                ..one
            },
        }
    }

    /// The conclusion for a folder with these votes, in a task that has `all` of them.
    fn conclusion(self, all: Self) -> KindReason {
        let lead = |votes: Self| (votes.agreeing + votes.distinctive).cmp(&votes.contradicting);
        if 2 * self.unreadable > self.cases {
            KindReason::Unreadable
        } else if 2 * self.distinctive >= self.cases {
            KindReason::Distinctive
        } else if lead(self).is_gt() {
            KindReason::Confirmed
        } else if lead(self).is_lt() {
            KindReason::Contradicted
        } else if 2 * all.unreadable > all.cases {
            KindReason::Unreadable
        } else if lead(all).is_lt() {
            KindReason::Contradicted
        } else {
            KindReason::Unconfirmed
        }
    }
}

/// Whether it has lines that a puzzle's answer would lose as comments, and more than numbers besides.
fn is_drawing(answer: &StoredAnswer) -> bool {
    let [saved, kept] = [answer.saved.bytes(), answer.text()]
        .map(|it| String::from_utf8_lossy(it.unwrap_or_default()));
    saved.lines().any(|line| line.trim_start().starts_with('#'))
        && kept
            .split_whitespace()
            .any(|word| word.parse::<i64>().is_err())
}

fn read_as_puzzle<'a>(file: &CaseFile, settings: &'a CaseSettings) -> Option<Test<'a>> {
    let path = file.path();
    let bytes = match Data::of_file(&path).ok()? {
        Data::Bytes(bytes) => bytes,
        large => Case::may_be_case(&large.start(SAMPLE))
            .then(|| read_file(&path))?
            .ok()?,
    };
    Test::parse(path, bytes, settings).ok()
}

/// The final settings of each group of `draft`, in order.
pub(super) fn settings_of_groups(
    draft: &Draft,
    purpose: Purpose,
) -> Result<Vec<CaseSettings>, Error> {
    let mut all = Vec::new();
    for task in &draft.tasks {
        let resolved = task
            .groups
            .iter()
            .map(|it| it.settings.resolve(&it.folder.path));
        let mut settings = resolved.collect::<Result<Vec<_>, _>>()?;
        let by_program = |it: &CaseSettings| purpose == Purpose::Programs || it.reference.is_some();
        let needs_evidence = |it: &CaseSettings| match it.kind_reason {
            KindReason::Unexamined => by_program(it) || purpose == Purpose::BuiltInAnswers,
            KindReason::InPackage => !by_program(it) && purpose == Purpose::BuiltInAnswers,
            _ => false,
        };
        // How strictly a file is written says nothing about whose it is.
        let examined: Vec<Option<CaseSettings>> = settings
            .iter()
            .map(|it| {
                needs_evidence(it).then(|| CaseSettings {
                    strict: false,
                    ..it.clone()
                })
            })
            .collect();
        let has_voters = examined.iter().any(Option::is_some);
        let entries = task.all_entries().take_while(|_| has_voters);
        let (folders, whole) = count_votes(entries, &examined);
        for (group, settings) in task.groups.iter().zip(&mut settings) {
            if let Some(votes) = folders
                .get(group.folder.path.as_path())
                .filter(|_| needs_evidence(settings))
            {
                settings.kind_reason = votes.conclusion(whole);
            }
            let is_shown = matches!(
                settings.kind_reason,
                KindReason::Named | KindReason::Distinctive | KindReason::Confirmed
            );
            if by_program(settings) && !is_shown {
                settings.kind = CaseKind::Any;
            }
        }
        all.extend(settings);
    }
    Ok(all)
}

/// Whether most answers of the cases in `folder` contradict the built-in solver, or are of cases that it cannot read.
pub(crate) fn is_contradicted(draft: &Draft, folder: &Path) -> bool {
    let settings = settings_of_groups(draft, Purpose::BuiltInAnswers).unwrap_or_default();
    let mut groups = draft.groups().zip(settings);
    let mut files = draft.entries().filter_map(Entry::case);
    let has_answers = files.any(|it| it.folder.path == folder && it.answers().next().is_some());
    groups.any(|(group, it)| {
        group.folder.path == folder
            && (it.kind_reason == KindReason::Contradicted
                || (it.kind_reason == KindReason::Unreadable && has_answers))
    })
}

/// The votes of each folder, and of all together. `examined` has the settings of the groups that vote.
fn count_votes<'a>(
    entries: impl Iterator<Item = &'a Entry>,
    examined: &[Option<CaseSettings>],
) -> (FxHashMap<&'a Path, Votes>, Votes) {
    let files = entries.filter_map(Entry::case);
    let voters: Vec<_> = files
        .filter_map(|file| Some((file, examined[file.folder.group].as_ref()?)))
        .collect();
    let votes: Vec<Votes> = parallel::map(&voters, |(file, settings)| Votes::of(file, settings));
    let (mut folders, mut all) = (FxHashMap::<_, Votes>::default(), Votes::default());
    for ((file, _), vote) in voters.iter().zip(votes) {
        *folders.entry(file.folder.path.as_path()).or_default() += vote;
        all += vote;
    }
    (folders, all)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn votes(cases: usize, agreeing: usize, contradicting: usize) -> Votes {
        Votes {
            cases,
            agreeing,
            contradicting,
            ..Votes::default()
        }
    }

    #[test]
    fn most_answers_decide_and_a_shape_alone_does_not() {
        for (own, reason) in [
            (votes(3, 2, 1), KindReason::Confirmed),
            (votes(3, 1, 2), KindReason::Contradicted),
            (votes(2, 1, 1), KindReason::Unconfirmed),
            (votes(50, 0, 0), KindReason::Unconfirmed),
        ] {
            assert_eq!(own.conclusion(own), reason, "{own:?}");
        }
    }

    #[test]
    fn a_folder_with_no_answers_shares_the_doubt_about_its_neighbours_but_not_their_proof() {
        let unanswered = votes(2, 0, 0);
        assert_eq!(
            unanswered.conclusion(votes(9, 0, 7)),
            KindReason::Contradicted
        );
        assert_eq!(
            unanswered.conclusion(votes(9, 7, 0)),
            KindReason::Unconfirmed
        );
    }
}
