//! What is kept of a failure, to show to people.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::solution::Attempt;
use super::{Judge, Outcome, StoredAnswer, Test, Verdict, compare};
use crate::compile::{BuildSettings, Executable, Source};
use crate::puzzle::{Drawing, Mistake};
use crate::settings::Comparison;
use crate::text;
use crate::text::shown;

/// The start of a text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    pub text: String,
    pub is_cut: bool,
}

impl Excerpt {
    /// At most `most` of the bytes, in whole lines if there are any, and always whole characters.
    pub(crate) fn of(bytes: &[u8], most: usize) -> Self {
        let mut end = bytes.len().min(most);
        if end < bytes.len() {
            let is_start = |&index: &usize| bytes[index] & 0xc0 != 0x80;
            let character = (end.saturating_sub(3)..=end).rfind(is_start).unwrap_or(end);
            end = memchr::memrchr(b'\n', &bytes[..end])
                .filter(|&line_end| line_end > most / 2)
                .map_or(character, |line_end| line_end + 1);
        }
        Self {
            text: String::from_utf8_lossy(&bytes[..end]).into_owned(),
            is_cut: end < bytes.len(),
        }
    }
}

/// A case, as it is shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CaseView {
    pub input: Excerpt,
    /// `None` where there is nothing to compare, as with an interactor.
    pub answer: Option<Excerpt>,
    /// For a puzzle, a shortest solution of each board.
    pub drawings: Vec<Drawing>,
}

impl CaseView {
    /// With at most `most` bytes of each text. A case that is longer is not drawn.
    pub fn new(test: &Test, answer: Option<&StoredAnswer>, most: usize) -> Self {
        let input = Excerpt::of(&test.input.start(most + 1), most);
        let answer = answer.filter(|_| !test.settings.needs_no_answer());
        Self {
            answer: answer.map(|answer| Excerpt::of(&answer.start(most + 1), most)),
            drawings: test
                .case
                .iter()
                .filter(|_| !input.is_cut)
                .flat_map(|case| case.drawings())
                .collect(),
            input,
        }
    }
}

/// What a solution made of a case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    /// Empty unless the judge shows cases.
    pub case: CaseView,
    pub output: Excerpt,
    pub stderr: Excerpt,
    /// The first difference that counts, which may lie past the excerpts.
    pub difference: Option<compare::DifferenceSpot>,
    /// What an interactor and the solution said when they were run again.
    pub dialogue: Option<Excerpt>,
    /// Whether the program ended by itself, with whatever code.
    pub has_exited: bool,
    /// For a puzzle, the modelled mistakes that give this very output.
    pub suspects: Vec<Mistake>,
}

impl Evidence {
    /// The modelled mistakes that fit every wrong answer among `outcomes`.
    pub fn common_suspects<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Vec<Mistake> {
        let wrong = outcomes.filter(|outcome| outcome.verdict == Verdict::WrongAnswer);
        let suspects = wrong.map(|outcome| {
            outcome
                .evidence
                .as_ref()
                .map_or(Vec::new(), |it| it.suspects.clone())
        });
        let common = suspects.reduce(|mut common, others| {
            common.retain(|mistake| others.contains(mistake));
            common
        });
        common.unwrap_or_default()
    }
}

impl Judge {
    pub(super) fn evidence(
        &self,
        test: &Test,
        answer: Option<&StoredAnswer>,
        output: &[u8],
        attempt: Option<&Attempt>,
        verdict: Verdict,
    ) -> Evidence {
        let comparison = match test.settings.comparison {
            Comparison::AnyOrder => Comparison::Lines,
            comparison => comparison,
        };
        let modelled = if verdict == Verdict::WrongAnswer {
            test.wrong_answers()
        } else {
            &[]
        };
        let fitting = modelled.iter().filter(|wrong| {
            compare::between(comparison, wrong.answer.as_bytes(), output).is_none()
        });
        let mut suspects: Vec<Mistake> = fitting.map(|wrong| wrong.mistake).collect();
        suspects.dedup();
        let most = self.evidence_bytes;
        let stderr = attempt
            .map(|it| Executable::stderr_of(&it.termination))
            .unwrap_or_default();
        let mut case = if self.shows_cases {
            CaseView::new(test, answer, most)
        } else {
            CaseView::default()
        };
        if let Some(input) = attempt
            .and_then(|it| it.later_input.as_ref())
            .filter(|_| self.shows_cases)
        {
            case.input = Excerpt::of(&input.start(most + 1), most);
        }
        Evidence {
            case,
            output: Excerpt::of(output, most),
            stderr: Excerpt::of(stderr.as_bytes(), most),
            difference: None,
            dialogue: None,
            has_exited: attempt.is_some_and(|it| {
                matches!(it.termination.usage.status, crate::exec::Status::Exited(_))
            }),
            suspects,
        }
    }

    /// The text files of a program, each with its name and all together cut to about `most` bytes.
    pub fn sources_to_show(
        &self,
        source: &Source,
        settings: &BuildSettings,
        most: usize,
    ) -> Vec<(String, Excerpt)> {
        let mut files = self.builder.files_of(source, settings).unwrap_or_default();
        if let (Some((name, _)), true) = (files.first_mut(), source.path.is_file()) {
            *name = source.path.file_name().unwrap_or_default().into();
        }
        files.retain(|(_, bytes)| !bytes.contains(&0));
        let each = most / files.len().max(1);
        let show = |(name, bytes): (PathBuf, Vec<u8>)| {
            (
                shown(&name),
                Excerpt::of(text::decode(&bytes).text.as_bytes(), each),
            )
        };
        files.into_iter().map(show).collect()
    }
}
